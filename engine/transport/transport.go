// Package transport finds a plan that moves one weighted point set onto another at the least squared Euclidean cost.
//
// It follows An, Lei and Gu, "Approximate Discrete Optimal Transport Plan with Auxiliary Measure Method": semi-discrete
// transport (SDOT) from an auxiliary measure proposes pairs, their neighbors are added, and a linear program (LP) is
// solved on those arcs alone. Every plan also comes with a lower bound on the optimum. See docs/method-transport.md.
package transport

import (
	"cmp"
	"context"
	"fmt"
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
	K     int     // neighbors added at each end of SDOT's arcs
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
	if err := cmp.Or(problem.check(), settings.check()); err != nil {
		return nil, err
	}
	sides := newSides(problem.Source, problem.Target)
	source, target := sides[0], sides[1]
	finest, err := newLevel(ctx, source.cloud, target.cloud)
	if err != nil {
		return nil, err
	}

	plan, gap := &Plan{Converged: true}, 0.0
	settings = settings.filled()
	if forced := source.len() == 1 || target.len() == 1; settings.Exact || forced {
		err = finest.solveExactly(ctx, settings.Progress)
	} else {
		p := proposal{Settings: settings, level: finest, source: source, target: target}
		gap, err = p.solve(ctx, problem.Auxiliary)
		plan.MassError, plan.Converged = p.massError, p.massError < settings.Theta
	}
	if err != nil {
		return nil, err
	}
	plan.fill(source, target, finest.lp.Flows())

	// The frames shift every plan's cost alike and scale the differences, so a gap carries over to the caller's units.
	// The allowances cover the integer costs, and the rounding in the searches, the frames and the sum.
	gap = (gap + 4*finest.tolerance()) * source.frame.scale * target.frame.scale
	plan.LowerBound = max(0, plan.Cost*(1-1e-13)-gap)
	return plan, nil
}

func (p Problem) check() error {
	if err := p.Source.Check(); err != nil {
		return fmt.Errorf("source: %w", err)
	}
	if err := p.Target.Check(); err != nil {
		return fmt.Errorf("target: %w", err)
	}
	if p.Source.Dim != p.Target.Dim {
		return fmt.Errorf("row 1 of the source has %d coordinates, but row 1 of the target has %d", p.Source.Dim, p.Target.Dim)
	}
	return nil
}

func (s Settings) check() error {
	if !(s.Sigma >= 0 && s.Sigma <= maxSigma && s.Theta >= 0 && s.K >= 0) {
		return fmt.Errorf("σ must be from 0 to %g, and k and θ at least 0, not %g, %d and %g", maxSigma, s.Sigma, s.K, s.Theta)
	}
	return nil
}

const maxSigma = 1e6

func (s Settings) filled() Settings {
	s.Sigma, s.Theta = cmp.Or(s.Sigma, 0.1), cmp.Or(s.Theta, 0.5)
	if s.Progress == nil {
		s.Progress = func(float64) {}
	}
	return s
}
