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
	ray := g.rayTo(colorspace.OklabFromXYZ(xyz))
	step := 1 / (1 - margin)
	if ray.inside(step) {
		return g.space.Encoded(light)
	}
	border := 0.0
	for range 10 {
		if step /= 2; ray.inside(border + step) {
			border += step
		}
	}
	border += step / 2
	return g.space.Encoded(ray.at(border * ease(1/border, margin)))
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

func (r *ray) inside(t float64) bool {
	const half = 0.5 + 2e-4 // the spaces' whites and Oklab's differ in the fourth digit
	return max(math.Abs(r.primary(0, t)-0.5), math.Abs(r.primary(1, t)-0.5), math.Abs(r.primary(2, t)-0.5)) < half
}

// ease is v up to 1 - margin, and approaches 1 smoothly from there.
func ease(v, margin float64) float64 {
	over := v - (1 - margin)
	if over <= 0 {
		return v
	}
	return 1 - margin + margin*over/math.Sqrt(over*over+margin*margin)
}
