package transport

import (
	"context"

	"monge/engine/parallel"
	"monge/engine/simplex"
)

const (
	coarsening = 3 // points to a cluster, on average
	seedArcs   = 5 // that each point starts with on the exact route
	pricedArcs = 8 // that each source may add in a round
)

// level is the problem at one resolution, and its solution so far.
type level struct {
	source, target *cloud
	quantum        float64 // the cost that one of the LP's integer units stands for
	lp             *simplex.Solver
	u, v           []float64 // the duals of the sources and the targets
}

// newLevel starts a level from the exact solution of a coarser one: its flow is feasible, and its duals are estimates.
func newLevel(ctx context.Context, source, target *cloud) (*level, error) {
	// A quantum stays well above the rounding of a tree search, so that the search and the LP agree on what is violated.
	reach := source.radius() + target.radius() + 1
	l := &level{source: source, target: target}
	l.quantum = reach * reach / float64(min(1<<46, simplex.MaxCost(source.len(), target.len())))
	if source.len() == 1 && target.len() == 1 {
		l.lp = simplex.New(1, 1, []simplex.Flow{{Arc: l.arc(0, 0), Amount: totalMass}})
		return l, l.solveOn(ctx, newSupport(1, 1))
	}

	size := max(1, max(source.len(), target.len())/coarsening)
	var clouds [2]*cloud
	var groups [2]grouping
	if err := parallel.Try(ctx, 2, func(_, k int) (err error) {
		clouds[k], groups[k], err = []*cloud{source, target}[k].coarsen(ctx, size)
		return err
	}); err != nil {
		return nil, err
	}
	coarse, err := newLevel(ctx, clouds[0], clouds[1])
	if err != nil {
		return nil, err
	}
	if err := coarse.solveExactly(ctx, func(float64) {}); err != nil {
		return nil, err
	}
	flows := refine(coarse.lp.Flows(), groups[0], groups[1])
	for k, f := range flows {
		flows[k].Arc = l.arc(f.Source, f.Target)
	}
	l.lp = simplex.New(source.len(), target.len(), flows)
	if l.v, err = coarse.source.transform(ctx, coarse.u, target); err != nil {
		return nil, err
	}
	l.u, err = coarse.target.transform(ctx, coarse.v, source)
	return l, err
}

func (l *level) cost(i, j int32) float64 {
	return squaredDistance(l.source.point(int(i)), l.target.point(int(j)))
}

func (l *level) arc(i, j int32) simplex.Arc {
	return simplex.Arc{Source: i, Target: j, Cost: int64(l.cost(i, j) / l.quantum)}
}

// solveOn adds arcs to the LP, solves it and takes its duals.
func (l *level) solveOn(ctx context.Context, pairs support) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	arcs := make([]simplex.Arc, 0, pairs.len())
	pairs.each(func(i, j int32) { arcs = append(arcs, l.arc(i, j)) })
	if err := l.lp.Solve(ctx, arcs); err != nil {
		return err
	}
	u, v := l.lp.Duals()
	l.u, l.v = scaled(u, l.quantum), scaled(v, l.quantum)
	return nil
}

func scaled(values []int64, by float64) []float64 {
	out := make([]float64, len(values))
	for k, v := range values {
		out[k] = float64(v) * by
	}
	return out
}

// solveExactly starts from each point's cheapest arcs under the estimated duals. Then it adds the arcs that the LP's duals
// violate, and solves again, until there are none.
func (l *level) solveExactly(ctx context.Context, progress func(fraction float64)) error {
	rows, err := l.target.cheapest(ctx, l.v, l.source, nil, seedArcs)
	if err != nil {
		return err
	}
	columns, err := l.source.cheapest(ctx, l.u, l.target, nil, seedArcs)
	if err != nil {
		return err
	}
	pairs := rows.with(columns.eachTurned)
	for left := 0.25; pairs.len() > 0; left /= 2 {
		if err := l.solveOn(ctx, pairs); err != nil {
			return err
		}
		progress(1 - left)
		limits := make([]float64, len(l.u))
		for i, u := range l.u {
			limits[i] = u - l.tolerance()
		}
		if pairs, err = l.target.cheapest(ctx, l.v, l.source, limits, pricedArcs); err != nil {
			return err
		}
	}
	return nil
}

// tolerance is the violation that an exact solution may leave.
func (l *level) tolerance() float64 { return 4 * l.quantum }

// gap bounds how far the flow's cost is above the optimum, by the duality gap to feasible duals made from the LP's.
func (l *level) gap(ctx context.Context) (float64, error) {
	u, err := l.target.transform(ctx, l.v, l.source)
	if err != nil {
		return 0, err
	}
	v, err := l.source.transform(ctx, u, l.target)
	if err != nil {
		return 0, err
	}
	gap := 0.0
	for _, f := range l.lp.Flows() {
		gap += float64(f.Amount) / totalMass * (l.cost(f.Source, f.Target) - u[f.Source] - v[f.Target])
	}
	return gap, nil
}
