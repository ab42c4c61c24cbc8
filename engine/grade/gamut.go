package grade

import (
	"math"

	"monge/engine/colorspace"
)

// gamut brings colors into an RGB space. It works in Oklab, where a hue stays the same as its chroma falls: in CIELAB, a
// paler blue turns purple.
type gamut struct {
	space       *colorspace.Space
	rgbFromCone colorspace.Matrix
}

func newGamut(space *colorspace.Space) *gamut {
	return &gamut{space, space.RGBFromXYZ.Mul(colorspace.XYZFromCone)}
}

// rollOff encodes a color. Margin is how far inside the gamut it starts to ease toward the border, as a fraction;
// with a margin of 0, a color inside the gamut stays exactly as it is.
func (g *gamut) rollOff(lab colorspace.Lab, margin float64) [3]float32 {
	lab[0] = 100 * ease(lab[0]/100, margin/2)
	lab[0] = 100 * (1 - ease(1-lab[0]/100, margin/4))
	xyz := colorspace.XYZFromLab(lab)
	light := g.space.RGBFromXYZ.Apply(xyz)
	if low, high := min(light[0], light[1], light[2]), max(light[0], light[1], light[2]); low > 3*margin*high && high < 1-margin {
		return g.space.Encoded(light)
	}
	ok := colorspace.OklabFromXYZ(xyz)
	ok[0] = min(max(ok[0], 0), 1)
	withChroma := func(scale float64) [3]float64 {
		return g.rgbFromCone.Apply(colorspace.ConeFromOklab([3]float64{ok[0], scale * ok[1], scale * ok[2]}))
	}
	inside := func(scale float64) bool {
		const tolerance = 2e-4
		light := withChroma(scale)
		return light[0] > -tolerance && light[1] > -tolerance && light[2] > -tolerance &&
			light[0] < 1+tolerance && light[1] < 1+tolerance && light[2] < 1+tolerance
	}
	border, step := 0.0, 1/(1-margin)
	if inside(step) {
		return g.space.Encoded(light)
	}
	for range 11 {
		if step /= 2; inside(border + step) {
			border += step
		}
	}
	border += step / 2
	return g.space.Encoded(withChroma(border * ease(1/border, margin)))
}

// ease is v up to 1 - margin, and approaches 1 smoothly from there.
func ease(v, margin float64) float64 {
	over := v - (1 - margin)
	if over <= 0 {
		return v
	}
	return 1 - margin + margin*over/math.Sqrt(over*over+margin*margin)
}
