// Package simplex solves sparse transportation problems by the primal network simplex method.
//
// Flows and costs are integers, so the arithmetic is exact and the method always ends. Arcs can be added between
// solves, and each solve resumes from the last one's tree.
package simplex

import (
	"context"
	"math/bits"
	"slices"
)

// blockSize is how many arcs compete for each pivot. Larger blocks save no pivots here, and pick costlier ones.
const blockSize = 32

// Arc is a route that flow may take, at a cost for each unit.
type Arc struct {
	Source, Target int32
	Cost           int64
}

// Flow is an amount on an arc.
type Flow struct {
	Arc
	Amount int64
}

// MaxCost is the largest cost, of either sign, for which no sum along a path can overflow.
func MaxCost(sources, targets int) int64 { return 1 << (62 - bits.Len(uint(sources+targets))) }

// Solver holds a feasible flow and improves it. Its nodes are the sources, then the targets, then a root.
// The root's arcs all point into it, so they never carry flow and only hold the tree together.
type Solver struct {
	tour
	nodes   []node
	sources int32
	arcs    []Arc // those outside the tree, with targets numbered as nodes
}

// New starts from a flow, which also says what each source supplies and each target takes.
// The amounts must be positive, and the arcs must reach every target and form no cycle.
func New(sources, targets int, start []Flow) *Solver {
	count := sources + targets + 1
	s := &Solver{tour: newTour(count), nodes: make([]node, count), sources: int32(sources)}

	// Flow k is in its source's list as 2k+2 and in its target's as 2k+3; 0 ends a list.
	first, following := make([]int32, count), make([]int32, 2*len(start)+2)
	for k, f := range start {
		for side, v := range [2]int32{f.Source, f.Target + s.sources} {
			entry := int32(2*k + 2 + side)
			following[entry], first[v] = first[v], entry
		}
	}
	place := int32(1) // the root's is 0
	var hang func(v, parent int32, flow, potential int64)
	hang = func(v, parent int32, flow, potential int64) {
		down := place
		s.stops[v] = stop{potential, down + 1}
		place += 2
		for entry := first[v]; entry != 0; entry = following[entry] {
			f := &start[entry/2-1]
			other, step := f.Target+s.sources, -f.Cost
			if v >= s.sources {
				other, step = f.Source, f.Cost
			}
			if other != parent {
				hang(other, v, f.Amount, potential+step)
			}
		}
		s.gates[v] = gate{down, place}
		place++
		s.nodes[v] = node{parent, (place - down) / 3, flow}
	}
	for v := range s.sources {
		if s.nodes[v].size == 0 {
			hang(v, s.root(), 0, 0)
		}
	}
	s.nodes[s.root()].size = int32(count)
	return s
}

func (s *Solver) root() int32 { return int32(len(s.nodes) - 1) }

// Solve adds arcs, and pivots until the flow is optimal on all that it has had.
// It is fastest when arcs that are near each other in space are near each other in the list.
func (s *Solver) Solve(ctx context.Context, more []Arc) error {
	s.arcs = slices.Grow(s.arcs, len(more))
	for _, a := range more {
		s.arcs = append(s.arcs, Arc{a.Source, a.Target + s.sources, a.Cost})
	}
	for lo, clean, blocks := 0, 0, 0; clean < len(s.arcs); blocks++ {
		if blocks%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		block := s.arcs[lo:min(lo+blockSize, len(s.arcs))]
		clean += len(block)
		if entering := s.price(block); entering != nil {
			s.pivot(entering)
			clean = 0
		}
		if lo += len(block); lo == len(s.arcs) {
			lo = 0
		}
	}
	return nil
}

// price returns the arc with the most negative reduced cost, if there is one.
func (s *Solver) price(block []Arc) *Arc {
	stops, runAt, runs := s.stops, s.runAt, s.runs
	best, least := 0, int64(0)
	for k, a := range block {
		from, to := &stops[a.Source], &stops[a.Target]
		if r := a.Cost - from.base - runs[runAt[from.place]].offset + to.base + runs[runAt[to.place]].offset; r < least {
			best, least = k, r
		}
	}
	if least == 0 {
		return nil
	}
	return &block[best]
}

func (s *Solver) reduced(a Arc) int64 { return a.Cost - s.potential(a.Source) + s.potential(a.Target) }

// treeArc is the arc between a node and its parent. Its reduced cost is 0, which gives its cost.
func (s *Solver) treeArc(v int32) Arc {
	parent := s.nodes[v].parent
	source, target := min(v, parent), max(v, parent)
	return Arc{source, target, s.potential(source) - s.potential(target)}
}

// Flows lists the arcs that carry something. They form no cycle.
func (s *Solver) Flows() []Flow {
	flows := make([]Flow, 0, len(s.nodes))
	for v, n := range s.nodes {
		if n.flow > 0 {
			arc := s.treeArc(int32(v))
			arc.Target -= s.sources
			flows = append(flows, Flow{arc, n.flow})
		}
	}
	return flows
}

// Duals returns u and v with u[0] = 0. After Solve, u[i] + v[j] is at most the cost of each arc, and equals it where there is flow.
func (s *Solver) Duals() (u, v []int64) {
	duals, origin := make([]int64, s.root()), s.potential(0)
	for k := range s.root() {
		duals[k] = s.potential(k) - origin
		if k >= s.sources {
			duals[k] = -duals[k]
		}
	}
	return duals[:s.sources], duals[s.sources:]
}
