package grade

import (
	"slices"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

// withGamut appends colors from all over the gamut to a patch's own, with a tenth of its mass.
// The patch says nothing of them, so balance gives them their targets.
func withGamut(patch measure.Measure) measure.Measure {
	all := measure.Measure{Dim: 3, Points: slices.Clone(patch.Points), Mass: slices.Clone(patch.Mass)}
	colors := gamutPairs().colors
	for _, lab := range colors {
		all.Add(0.1/float64(len(colors)), lab[:]...)
	}
	return all
}

// balance changes colors as a new exposure and white balance would: by the gain for each primary that makes the mean
// light of two patches agree. Black stays black, which it would not under a shift in Lab.
func balance(colors []float64, patch, reference measure.Measure) {
	const flare = 1e-3 // keeps the gain of a black patch finite
	space := colorspace.DisplayP3()
	lightOf := func(lab []float64) [3]float64 {
		return space.RGBFromXYZ.Apply(colorspace.XYZFromLab(colorspace.Lab(lab)))
	}
	meanLight := func(colors measure.Measure) (sum [3]float64) {
		for i, mass := range colors.Mass {
			sum = plus(sum, times(lightOf(colors.Point(i)), mass))
		}
		return sum
	}
	from, to := meanLight(patch), meanLight(reference)
	for color := range slices.Chunk(colors, 3) {
		light := lightOf(color)
		for c := range light {
			light[c] *= (max(to[c], 0) + flare) / (max(from[c], 0) + flare)
		}
		lab := colorspace.LabFromXYZ(space.XYZFromRGB.Apply(light))
		copy(color, lab[:])
	}
}
