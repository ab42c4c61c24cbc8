package grade

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"monge/engine/colorspace"
	"monge/engine/measure"
	"monge/engine/sliced"
	"monge/engine/transport"
)

const trialColors = 128

// bearableProportions says how strictly the reference's proportions can be matched. Where even a trial that insists on them
// ends far from the reference, insisting gives neither its look nor a natural picture: a large sky would turn as green as its ground.
func bearableProportions(ctx context.Context, problem Problem, settings Settings) (float64, error) {
	const near, far, least = 13.0, 17.0, 0.1 // the trial's distance in ΔE, and the strictness that is left at the far one
	if problem.Paired || problem.Patch || problem.Image.partners != nil || spread(problem.Image.palette(trialColors).Measure) < near/2 {
		return 1, nil
	}
	trial, err := run(ctx, problem, Settings{
		Colors: trialColors, Smoothness: settings.Smoothness, Proportions: 1, Solver: transport.Settings{Exact: true}, Draft: true,
	}, func(float64, func() *Map) {})
	if err != nil {
		return 0, err
	}
	return min(max((far-sliced.Distance(trial.current(), trial.reference))/(far-near), least), 1), nil
}

// relax reweights the reference toward the image's own proportions: with a strictness of 0, each reference color gets as
// much mass as the image has near it, once their means agree. A reference with little sky then still suits an image with much.
func relax(reference, image measure.Measure, strictness float64) measure.Measure {
	const groups, rounds, width = 64, 4, 12.0
	if strictness >= 1 {
		return reference
	}
	here, there := newPalette(image, groups), newPalette(reference, 2*groups)
	imageMean := meanOf(image)
	referenceMean := meanOf(reference)
	// Exposure differs freely between photos, but much of a difference in mean hue comes from the proportions themselves.
	shift := colorspace.Lab{referenceMean[0] - imageMean[0]}
	wanted, affinity := make([]float64, there.Len()), make([]float64, there.Len())
	for range rounds {
		clear(wanted)
		for i, mass := range here.Mass {
			color := plus(colorspace.Lab(here.Point(i)), shift)
			for j := range affinity {
				d := minus(colorspace.Lab(there.Point(j)), color)
				affinity[j] = there.Mass[j] * math.Pow(1+dot(d, d)/(width*width), -3)
			}
			floats.AddScaled(wanted, mass/floats.Sum(affinity), affinity)
		}
		referenceMean = meanOf(measure.Measure{Dim: 3, Points: there.Points, Mass: wanted})
		shift = minus(referenceMean, imageMean)
	}
	relaxed := measure.Measure{Dim: 3, Points: reference.Points, Mass: make([]float64, reference.Len())}
	for i, group := range there.entry {
		relaxed.Mass[i] = reference.Mass[i] * (strictness + (1-strictness)*wanted[group]/there.Mass[group])
	}
	return relaxed
}
