// Package simplex solves sparse transportation problems by the primal network simplex method.
package simplex

import (
	"context"
	"math"
	"math/bits"
)

var Stats struct{ Pivots, Shift, Cycle, Priced int }
var Block = 64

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

// MaxCost is the largest cost for which no sum along a path can overflow.
func MaxCost(sources, targets int) int64 { return 1 << (62 - bits.Len(uint(sources+targets))) }

// Solver holds a feasible flow and improves it.
type Solver struct {
	tree
	sources int32
	arcs    []Arc // those outside the tree, with targets numbered as nodes
	cursor  int
}

// New starts from a feasible flow.
func New(sources, targets int, start []Flow) *Solver {
	n := sources + targets + 1
	root := int32(n - 1)
	s := &Solver{sources: int32(sources), tree: tree{
		nodes: make([]node, n), potential: make([]int64, n),
		next: make([]int32, n), prev: make([]int32, n), last: make([]int32, n),
	}}
	first, following := make([]int32, n), make([]int32, 2*len(start)+2)
	for k, f := range start {
		for side, v := range [2]int32{f.Source, f.Target + s.sources} {
			end := int32(2*k + 2 + side)
			following[end], first[v] = first[v], end
		}
	}
	tail := root
	var visit func(v, parent int32, flow, potential int64) int32
	visit = func(v, parent int32, flow, potential int64) int32 {
		s.link(tail, v)
		tail, s.potential[v] = v, potential
		size := int32(1)
		for end := first[v]; end != 0; end = following[end] {
			f := start[end/2-1]
			other, step := f.Target+s.sources, -f.Cost
			if v >= s.sources {
				other, step = f.Source, f.Cost
			}
			if other != parent {
				size += visit(other, v, f.Amount, potential+step)
			}
		}
		s.nodes[v], s.last[v] = node{parent, size, flow}, tail
		return size
	}
	for v := range s.sources {
		if s.nodes[v].size == 0 {
			visit(v, root, 0, 0)
		}
	}
	s.link(tail, root)
	s.nodes[root], s.last[root] = node{parent: none, size: int32(n)}, tail
	return s
}

// Add offers more arcs.
func (s *Solver) Add(arcs []Arc) {
	for _, a := range arcs {
		s.arcs = append(s.arcs, Arc{a.Source, a.Target + s.sources, a.Cost})
	}
}

func (s *Solver) Len() int { return len(s.arcs) }

// Prune forgets the arcs whose reduced cost is above the limit.
func (s *Solver) Prune(limit int64) {
	kept := s.arcs[:0]
	for _, a := range s.arcs {
		if s.reduced(a) <= limit {
			kept = append(kept, a)
		}
	}
	s.arcs, s.cursor = kept, 0
}

func (s *Solver) reduced(a Arc) int64 { return a.Cost - s.potential[a.Source] + s.potential[a.Target] }

// Solve pivots until the flow is optimal on the arcs offered so far.
func (s *Solver) Solve(ctx context.Context) error {
	for pivots := 0; ; pivots++ {
		if pivots%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		entering := s.price()
		if entering == none {
			return nil
		}
		s.pivot(entering)
	}
}

func (s *Solver) price() int {
	for seen := 0; seen < len(s.arcs); {
		lo := s.cursor
		hi := min(lo+Block, len(s.arcs))
		s.cursor = hi % len(s.arcs)
		seen += hi - lo
		Stats.Priced += hi - lo
		best, least := none, int64(0)
		potential := s.potential
		for k, a := range s.arcs[lo:hi] {
			if r := a.Cost - potential[a.Source] + potential[a.Target]; r < least {
				best, least = k, r
			}
		}
		if best != none {
			return lo + best
		}
	}
	return none
}

func (s *Solver) pivot(entering int) {
	Stats.Pivots++
	arc := s.arcs[entering]
	nodes := s.nodes
	a, b := arc.Source, arc.Target
	outA, outB, roomA, roomB := int32(none), int32(none), int64(math.MaxInt64), int64(math.MaxInt64)
	for a != b {
		Stats.Cycle++
		if na, nb := &nodes[a], &nodes[b]; na.size < nb.size {
			if a < s.sources && na.flow < roomA {
				outA, roomA = a, na.flow
			}
			a = na.parent
		} else {
			if b >= s.sources && nb.flow <= roomB {
				outB, roomB = b, nb.flow
			}
			b = nb.parent
		}
	}
	join := a
	top, low, high, amount, by := outB, arc.Target, arc.Source, roomB, -s.reduced(arc)
	push := amount
	if roomA < roomB {
		top, low, high, amount, by = outA, arc.Source, arc.Target, roomA, -by
		push = roomA
	}
	size := nodes[top].size
	v := low
	for ; v != top; v = nodes[v].parent {
		push = -push
		nodes[v].flow += push
	}
	push = -push
	for v = nodes[top].parent; v != join; v = nodes[v].parent {
		push = -push
		nodes[v].flow += push
		nodes[v].size -= size
	}
	push = amount
	for v = high; v != join; v = nodes[v].parent {
		push = -push
		nodes[v].flow += push
		nodes[v].size += size
	}
	if up := nodes[top].parent; int(up) != len(nodes)-1 {
		s.arcs[entering] = s.between(top, up)
	}
	s.rehang(top, low, high, amount)
	s.shift(low, by)
}

func (s *Solver) between(a, b int32) Arc {
	source, target := min(a, b), max(a, b)
	return Arc{source, target, s.potential[source] - s.potential[target]}
}

// Flows lists the arcs that carry something. They form a forest.
func (s *Solver) Flows() []Flow {
	flows := make([]Flow, 0, len(s.nodes))
	for v, n := range s.nodes {
		if n.flow > 0 {
			arc := s.between(int32(v), n.parent)
			arc.Target -= s.sources
			flows = append(flows, Flow{arc, n.flow})
		}
	}
	return flows
}

// Duals returns u and v such that, after Solve, u[i] + v[j] is at most the cost of each arc offered, and equals it where there is flow.
func (s *Solver) Duals() (u, v []int64) {
	duals := make([]int64, len(s.nodes)-1)
	for k := range duals {
		duals[k] = s.potential[k] - s.potential[0]
		if k >= int(s.sources) {
			duals[k] = -duals[k]
		}
	}
	return duals[:s.sources], duals[s.sources:]
}
