package transport

import (
	"context"
	"math"
	"os"
	"slices"
	"strconv"
	"time"

	"monge/engine/kdtree"
	"monge/engine/parallel"
	"monge/engine/simplex"
)

func knob(name string, v float64) float64 {
	if f, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return f
	}
	return v
}

var (
	ratio  = int(knob("RATIO", 4))
	seedK  = int(knob("SEEDK", 8))
	priceK = int(knob("PRICEK", 4))
	rounds = int(knob("ROUNDS", 100))
	trace  func(string, ...any)
)

// level is the problem at one resolution, and its solution so far.
type level struct {
	source, target *cloud
	quantum        float64 // the cost that one integer unit stands for
	flows          []simplex.Flow
	u, v           []float64 // the duals of the sources and the targets
}

func newLevel(source, target *cloud) *level {
	reach := source.radius() + target.radius() + 1
	steps := min(1<<46, simplex.MaxCost(source.len(), target.len()))
	return &level{source: source, target: target, quantum: reach * reach / float64(steps)}
}

func (l *level) arc(i, j int32) simplex.Arc {
	return simplex.Arc{Source: i, Target: j, Cost: int64(squaredDistance(l.source.point(int(i)), l.target.point(int(j))) / l.quantum)}
}

func (l *level) start(ctx context.Context) error {
	if l.source.len() == 1 && l.target.len() == 1 {
		l.flows, l.u, l.v = []simplex.Flow{{Arc: l.arc(0, 0), Amount: totalMass}}, []float64{0}, []float64{0}
		return nil
	}
	source, sources := l.source.coarsen(ratio)
	target, targets := l.target.coarsen(ratio)
	coarse := newLevel(source, target)
	if err := coarse.solveExactly(ctx, false); err != nil {
		return err
	}
	l.flows = refine(coarse.flows, sources, targets)
	for k, f := range l.flows {
		l.flows[k].Arc = l.arc(f.Source, f.Target)
	}
	var err error
	if l.v, err = transform(ctx, l.target, source, coarse.u); err != nil {
		return err
	}
	l.u, err = transform(ctx, l.source, target, coarse.v)
	return err
}

func search(ctx context.Context, from, to *cloud, duals, limits []float64, k int, found func(i int, hits []kdtree.Hit)) error {
	to.tree.Weigh(duals)
	return parallel.TryChunks(ctx, from.len(), 128, func(_, lo, hi int) {
		hits := make([]kdtree.Hit, k)
		for i := lo; i < hi; i++ {
			limit := math.Inf(1)
			if limits != nil {
				limit = limits[i]
			}
			found(i, to.tree.Nearest(from.point(i), limit, hits))
		}
	})
}

func transform(ctx context.Context, from, to *cloud, duals []float64) ([]float64, error) {
	out := make([]float64, from.len())
	return out, search(ctx, from, to, duals, nil, 1, func(i int, hits []kdtree.Hit) { out[i] = hits[0].Power })
}

func (l *level) cheapest(ctx context.Context, k int, violated bool) ([]simplex.Arc, error) {
	var lu, lv []float64
	if violated {
		lu, lv = slices.Clone(l.u), slices.Clone(l.v)
		for i := range lu {
			lu[i] -= 4 * l.quantum
		}
		for i := range lv {
			lv[i] -= 4 * l.quantum
		}
	}
	pairs := make([]uint64, 0)
	rows, cols := make([]uint64, k*l.source.len()), make([]uint64, k*l.target.len())
	search(ctx, l.source, l.target, l.v, lu, k, func(i int, hits []kdtree.Hit) {
		for n, h := range hits {
			rows[i*k+n] = uint64(i)<<32 | uint64(h.Index) + 1
		}
	})
	err := search(ctx, l.target, l.source, l.u, lv, k, func(j int, hits []kdtree.Hit) {
		for n, h := range hits {
			cols[j*k+n] = uint64(h.Index)<<32 | uint64(j) + 1
		}
	})
	for _, p := range append(rows, cols...) {
		if p != 0 {
			pairs = append(pairs, p-1)
		}
	}
	slices.Sort(pairs)
	var arcs []simplex.Arc
	for _, p := range slices.Compact(pairs) {
		arcs = append(arcs, l.arc(int32(p>>32), int32(p)))
	}
	return arcs, err
}

func (l *level) solveExactly(ctx context.Context, finest bool) error {
	if err := l.start(ctx); err != nil {
		return err
	}
	lp := simplex.New(l.source.len(), l.target.len(), l.flows)
	t0 := time.Now()
	arcs, err := l.cheapest(ctx, seedK, false)
	for round := 0; err == nil && len(arcs) > 0; round++ {
		t1 := time.Now()
		lp.Add(arcs)
		s0 := simplex.Stats
		if err := lp.Solve(ctx); err != nil {
			return err
		}
		if s, p := simplex.Stats, simplex.Stats.Pivots-s0.Pivots+1; trace != nil {
			trace("n %d new %d arcs %d search %v lp %v pivots %d shift %d cycle %d priced %d\n", l.source.len(), len(arcs), lp.Len(), t1.Sub(t0), time.Since(t1), p, (s.Shift-s0.Shift)/p, (s.Cycle-s0.Cycle)/p, (s.Priced-s0.Priced)/p)
		}
		t0 = time.Now()
		u, v := lp.Duals()
		for i := range u {
			l.u[i] = float64(u[i]) * l.quantum
		}
		for j := range v {
			l.v[j] = float64(v[j]) * l.quantum
		}
		if !finest && round+1 >= rounds {
			break
		}
		arcs, err = l.cheapest(ctx, priceK, true)
	}
	l.flows = lp.Flows()
	return err
}
