package grade

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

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
