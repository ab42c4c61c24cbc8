package grade

import (
	"context"
	"math"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
	"monge/engine/transport"
)

// roughColors is the size of the palettes in every plan but the last.
const roughColors = 192

// resolution is what the last plan's colors are rounded to, in ΔE. σ counts in the least distance between two of them,
// so two that a map has brought nearly together would make every Gaussian too narrow to divide.
const resolution = 0.125

// plan fits the map to a transport plan. The limits keep it from following a plan everywhere, so it plans again from where
// the colors really went, which lets other colors fill what is missing. Only the last plan needs the whole palettes.
func (j *job) plan(ctx context.Context) error {
	const steps = 10
	rough := 7
	switch {
	case j.report.SameScene:
		rough = 0
	case j.Draft:
		rough = 1
	}
	roughReference := newPalette(j.reference, roughColors).Measure
	for round := range rough {
		j.progress(0.2*float64(round)/float64(rough), nil)
		groups := newPalette(j.current(), roughColors)
		plan, err := transport.Solve(ctx, transport.Problem{Source: groups.Measure, Target: roughReference}, transport.Settings{Exact: true})
		if err != nil {
			return err
		}
		targets := barycenters(plan, groups.Len(), roughReference)
		for i, v := range j.current().Points {
			group := 3*groups.entry[i/3] + i%3
			j.targets[i] = v + targets[group] - groups.Points[group]
		}
		if err := j.settle(ctx, steps); err != nil {
			return err
		}
	}
	problem, settings := transport.Problem{Source: j.current(), Target: j.reference}, j.Solver
	if !j.report.SameScene { // there, rounding would be most of the plan's cost
		for i, v := range problem.Source.Points {
			problem.Source.Points[i] = math.Round(v/resolution) * resolution
		}
	}
	if j.Pixels {
		problem.Auxiliary = j.ditheredPixels(problem.Source)
	}
	settings.Progress = func(fraction float64) { j.progress(0.2+0.7*fraction, nil) }
	plan, err := transport.Solve(ctx, problem, settings)
	if err != nil {
		return err
	}
	j.report.Planned, j.report.Gap, j.report.Converged = true, plan.Gap(), plan.Converged
	copy(j.targets, barycenters(plan, j.palette.Len(), j.reference))
	return j.settle(ctx, 2*steps)
}

// barycenters gives, for each color, the mean of where the plan sends it.
func barycenters(plan *transport.Plan, colors int, reference measure.Measure) []float64 {
	targets, sent := make([]float64, 3*colors), make([]float64, colors)
	for _, arc := range plan.Arcs {
		sent[arc.I] += arc.Mass
		floats.AddScaled(targets[3*arc.I:][:3], arc.Mass, reference.Point(arc.J))
	}
	for i := range targets {
		targets[i] /= sent[i/3]
	}
	return targets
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
