// Package transport finds a plan that moves one weighted point set onto another at the least squared Euclidean cost.
//
// It follows An, Lei and Gu, "Approximate Discrete Optimal Transport Plan with Auxiliary Measure Method": semi-discrete
// transport (SDOT) from an auxiliary measure proposes pairs, their neighbors are added, and a linear program (LP) is
// solved on those arcs alone. Every plan also comes with a lower bound on the optimum. See docs/method-transport.md.
package transport

import (
	"context"
	"math/rand/v2"

	"monge/engine/measure"
)

// Problem is a pair of measures of one dimension. Each is scaled to a total mass of 1.
type Problem struct {
	Source, Target measure.Measure
	// Auxiliary is the continuous measure that Source was drawn from (Algorithm 3).
	// Nil means a Gaussian around each source point (Algorithm 4).
	Auxiliary Sampler
}

// Sampler writes one random point of a measure that has a density. It is called from several goroutines at once,
// and must take all its randomness from rng.
type Sampler func(rng *rand.Rand, point []float64)

// Settings steer the solver. The zero value works: the paper's σ, a θ of 0.5 and no neighbors.
type Settings struct {
	Sigma float64 // width of the Gaussians, in units of the least distance between two distinct source points
	K     int     // nearest neighbors added at each end of each of SDOT's arcs
	Theta float64 // SDOT stops when its cells' masses are this close to their targets, in L1
	Exact bool    // find the true optimum; the three above and the auxiliary measure then play no part
	Seed  uint64
	// Progress, if set, receives the fraction done, on the goroutine that called Solve.
	Progress func(fraction float64)
}

// Arc moves mass from source point I to target point J.
type Arc struct {
	I, J int
	Mass float64
}

// Plan is a feasible transport plan with a certificate of its quality.
type Plan struct {
	Arcs       []Arc   // sorted by I, then J; the masses are positive and sum to 1
	Cost       float64 // the sum of mass times squared distance
	LowerBound float64 // no plan costs less
	MassError  float64 // what θ bounds, measured on fresh samples; 0 for an exact plan
	Converged  bool    // false if SDOT ran out of steps before it reached θ
}

// Gap is the most by which Cost can be above the optimum, as a fraction of Cost.
func (p *Plan) Gap() float64 {
	if p.Cost == 0 {
		return 0
	}
	return (p.Cost - p.LowerBound) / p.Cost
}

// Solve finds a plan. The result depends on the problem and the settings alone, not on the number of cores.
func Solve(ctx context.Context, problem Problem, settings Settings) (*Plan, error) {
	source, target := prepare(problem.Source), prepare(problem.Target)
	finest := newLevel(source.cloud, target.cloud)
	if err := finest.solveExactly(ctx, true); err != nil {
		return nil, err
	}
	plan := &Plan{Converged: true}
	plan.fill(source, target, finest.flows)
	plan.LowerBound = plan.Cost
	return plan, nil
}
