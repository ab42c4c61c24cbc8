package grade

import (
	"context"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
	"monge/engine/transport"
)

// plan fits the map to a transport plan. The limits keep it from following the plan everywhere, so it then plans again
// from where the colors really went, which lets other colors fill what is missing.
func (j *job) plan(ctx context.Context) error {
	rounds, steps := int(tune("rounds", 2)), int(tune("steps", 20))
	from := j.palette.Measure
	if j.Start != nil {
		from, rounds = j.Start.Apply(from), 1
	}
	if j.Draft {
		rounds = 1
	}
	for round := range rounds {
		problem, settings := transport.Problem{Source: from, Target: j.reference}, j.Solver
		if j.Pixels {
			problem.Auxiliary = j.ditheredPixels(from)
		}
		settings.Progress = func(fraction float64) { j.progress((float64(round)+fraction)/float64(rounds), nil) }
		plan, err := transport.Solve(ctx, problem, settings)
		if err != nil {
			return err
		}
		j.report.Planned, j.report.Gap, j.report.Converged = true, plan.Gap(), plan.Converged
		barycenters(j.targets[:len(from.Points)], plan, j.reference)
		if err := j.settle(ctx, steps); err != nil {
			return err
		}
		from = j.current()
	}
	return nil
}

// barycenters sets each target to the mean of where the plan sends its color.
func barycenters(targets []float64, plan *transport.Plan, reference measure.Measure) {
	sent := make([]float64, len(targets)/3)
	for _, arc := range plan.Arcs {
		sent[arc.I] += arc.Mass
		target := targets[3*arc.I:][:3]
		floats.Scale(1-arc.Mass/sent[arc.I], target)
		floats.AddScaled(target, arc.Mass/sent[arc.I], reference.Point(arc.J))
	}
}

// ditheredPixels is the continuous measure behind a palette whose colors have moved: each pixel goes along with its
// palette color, and is spread over one step of 8-bit rounding.
func (j *job) ditheredPixels(moved measure.Measure) transport.Sampler {
	const rounding = 100.0 / 255
	samples := j.Image.samples
	passed := floats.CumSum(make([]float64, samples.Len()), samples.Mass)
	return func(rng *rand.Rand, point []float64) {
		i := sort.SearchFloat64s(passed, rng.Float64()*passed[len(passed)-1])
		entry := j.palette.entry[i]
		for c, v := range samples.Point(i) {
			point[c] = v + moved.Point(entry)[c] - j.palette.Point(entry)[c] + rounding*(rng.Float64()-0.5)
		}
	}
}
