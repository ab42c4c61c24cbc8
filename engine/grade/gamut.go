package grade

import (
	"math"

	"monge/engine/colorspace"
)

// gamut brings colors into an RGB space by lowering their chroma, at constant lightness and hue.
//
// A color that is too vivid moves in CIELAB, because it may not exist at all, and then has no hue in Oklab. One that is too
// bright moves in Oklab, because it may lose much of its chroma, and in CIELAB a paler blue turns purple.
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
	withChroma := func(scale float64) [3]float64 {
		return colorspace.XYZFromLab(colorspace.Lab{lab[0], scale * lab[1], scale * lab[2]})
	}
	xyz := withChroma(fitChroma(margin, func(scale float64) bool {
		light := g.space.RGBFromXYZ.Apply(withChroma(scale))
		return light[0] > -tolerance && light[1] > -tolerance && light[2] > -tolerance
	}))
	light := g.space.RGBFromXYZ.Apply(xyz)
	if max(light[0], light[1], light[2]) > 1-2*margin+tolerance {
		ray := g.rayTo(colorspace.OklabFromXYZ(xyz))
		light = ray.at(fitChroma(margin, ray.belowWhite))
	}
	return g.space.Encoded(light)
}

// tolerance covers rounding, and the fourth digit in which the spaces' whites and Oklab's differ.
const tolerance = 2e-4

// fitChroma is the factor that eases a color's chroma into where inside holds, which it must for gray.
func fitChroma(margin float64, inside func(scale float64) bool) float64 {
	border, step := 0.0, 1/(1-margin)
	if inside(step) {
		return 1
	}
	for range 9 {
		if step /= 2; inside(border + step) {
			border += step
		}
	}
	border += step / 2
	return border * ease(1/border, margin)
}

// ray holds the colors of one lightness and hue, from gray at 0 to a given color at 1. The light of each primary is a
// cubic along it; these are its coefficients, from the constant up.
type ray [4][3]float64

func (g *gamut) rayTo(oklab [3]float64) (r ray) {
	gray, hue := min(max(oklab[0], 0), 1), colorspace.RootsFromOklab.Apply([3]float64{0, oklab[1], oklab[2]})
	for cone, h := range hue {
		r[0][cone], r[1][cone], r[2][cone], r[3][cone] = gray*gray*gray, 3*gray*gray*h, 3*gray*h*h, h*h*h
	}
	for power := range r {
		r[power] = g.rgbFromCone.Apply(r[power])
	}
	return r
}

func (r *ray) primary(c int, t float64) float64 { return r[0][c] + t*(r[1][c]+t*(r[2][c]+t*r[3][c])) }

func (r *ray) at(t float64) [3]float64 {
	return [3]float64{r.primary(0, t), r.primary(1, t), r.primary(2, t)}
}

func (r *ray) belowWhite(t float64) bool {
	return r.primary(0, t) < 1+tolerance && r.primary(1, t) < 1+tolerance && r.primary(2, t) < 1+tolerance
}

// ease is v up to 1 - margin, and approaches 1 smoothly from there.
func ease(v, margin float64) float64 {
	over := v - (1 - margin)
	if over <= 0 {
		return v
	}
	return 1 - margin + margin*over/math.Sqrt(over*over+margin*margin)
}
