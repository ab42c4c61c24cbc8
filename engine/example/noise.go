package example

import (
	"math"

	"monge/engine/raster"
)

// chance is a number in [0, 1) that depends only on a lattice point and a seed.
func chance(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// noise is a smooth random field in [0, 1) that repeats with a period, which is a power of two.
func noise(x, y float64, period, seed int) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j, wrap := int(left), int(top), period-1
	s, t := ease(x-left), ease(y-top)
	upper := mix(chance(i&wrap, j&wrap, seed), chance((i+1)&wrap, j&wrap, seed), s)
	lower := mix(chance(i&wrap, (j+1)&wrap, seed), chance((i+1)&wrap, (j+1)&wrap, seed), s)
	return mix(upper, lower, t)
}

// endless is a period too long to be seen.
const endless = 1 << 12

// fractal sums octaves of noise, each finer and fainter than the last. It stays in [0, 1).
func fractal(x, y float64, period, octaves, seed int) float64 {
	sum, total, weight := 0.0, 0.0, 1.0
	for k := range octaves {
		sum, total = sum+weight*noise(x, y, period<<k, seed+k), total+weight
		x, y, weight = 2*x+0.37, 2*y+0.61, 0.55*weight
	}
	return sum / total
}

// ridges is like fractal, with sharp crests.
func ridges(x, y float64, octaves, seed int) float64 {
	sum, total, weight := 0.0, 0.0, 1.0
	for k := range octaves {
		sum, total = sum+weight*(1-math.Abs(2*noise(x, y, endless, seed+k)-1)), total+weight
		x, y, weight = 1.9*x+0.7*y+0.37, 1.9*y-0.7*x+0.61, 0.48*weight
	}
	return sum / total
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// ramp eases from 0 to 1 as v goes from one value to another.
func ramp(from, to, v float64) float64 { return ease(raster.Unit((v - from) / (to - from))) }

// color is encoded sRGB.
type color struct{ r, g, b float64 }

func hex(rgb uint32) color {
	return color{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255}
}

func (c color) toward(d color, t float64) color {
	return color{mix(c.r, d.r, t), mix(c.g, d.g, t), mix(c.b, d.b, t)}
}

func (c color) times(gain float64) color { return color{c.r * gain, c.g * gain, c.b * gain} }

func gray(v float64) color { return color{v, v, v} }
