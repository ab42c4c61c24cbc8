package material

import (
	"context"
	"math"
	"math/cmplx"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// One photo cannot prove what is relief and what is paint. It does hold two hints. Shading changes brightness and leaves hue
// alone, whereas paint mostly changes both. And a sun draws edges across its own direction, in brightness only.

// hiddenPaint is how much variance of brightness paint is taken to cause without a change of hue, for each unit that it causes
// with one.
const hiddenPaint = 0.8

// shading is what a photo says about its relief and its light.
type shading struct {
	slopes []float32 // the likely size of the slopes in each octave, the finest first, as a root mean square along one axis
	// grain is how much more the edges of brightness than those of hue face one way. Its argument is twice the sun's azimuth,
	// and its size is 1 for pure shading of a relief that has no direction of its own.
	grain complex128
}

// readShading measures the given number of octaves of a photo, where it has weight.
func readShading(ctx context.Context, photo, weights *raster.Planes, octaves int) shading {
	const slopePerStop = 0.72   // under a sun 40° from the normal, ln 2 / tan 40°, less an eighth for the gloss that adds contrast
	const steepestOctave = 0.22 // contrast beyond this comes from cast shadows
	level := like(photo, 3)     // brightness and two hues, in stops
	eachRow(ctx, photo, func(y int) {
		in, out := rowOf(photo, y), rowOf(level, y)
		for x := range in[0] {
			r, g, b := in[red][x], in[green][x], in[blue][x]
			floor := 0.25*luminance(r, g, b) + blackLevel/4 // in proportion, so that shade leaves a vivid hue as it is
			r, g, b = log2(r*r+floor), log2(g*g+floor), log2(b*b+floor)
			out[0][x], out[1][x], out[2][x] = (r+g+b)/3, r-b, g-(r+b)/2
		}
	})
	s := shading{slopes: make([]float32, octaves)}
	for octave := range s.slopes {
		coarser := halve(ctx, level)
		variance, grain := splitOctave(ctx, without(ctx, level, coarser), weights)
		s.slopes[octave] = steepestOctave * float32(math.Tanh(slopePerStop*math.Sqrt(variance)/steepestOctave))
		s.grain += grain / complex(float64(octaves), 0)
		level, weights = coarser, halve(ctx, weights)
	}
	return s
}

// splitOctave gives the variance of brightness that is likely shading, and the grain.
func splitOctave(ctx context.Context, band, weights *raster.Planes) (float64, complex128) {
	// The filters wrap and a photo does not, so its rim is left out.
	rim := min(3, (min(band.Width, band.Height)-2)/2)
	inside := func(n int, add func(row, below [][]float32, x int, weight float32, sums []float64)) []float64 {
		return total(ctx, band, n, func(y int, sums []float64) {
			if y < max(rim, 0) || y >= band.Height-max(rim, 1) {
				return
			}
			row, below, weight := rowOf(band, y), rowOf(band, y+1), weights.Row(0, y)
			for x := max(rim, 0); x < band.Width-max(rim, 1); x++ {
				if weight[x] > 0.5 {
					add(row, below, x, weight[x], sums)
				}
			}
		})
	}
	m := inside(7, func(row, _ [][]float32, x int, weight float32, sums []float64) {
		l, u, v := row[0][x], row[1][x], row[2][x]
		for i, product := range [...]float32{1, l * l, l * u, l * v, u * u, u * v, v * v} {
			sums[i] += float64(weight * product)
		}
	})
	if m[0] == 0 {
		return 0, 0
	}
	// Gloss lets shading change the hue a little too, so a hue that changes far less than brightness explains nothing.
	noise := 1e-5 * m[0]
	uu, uv, vv := m[4]+noise+0.12*m[1], m[5], m[6]+noise+0.12*m[1]
	byU, byV := (m[2]*vv-m[3]*uv)/(uu*vv-uv*uv), (m[3]*uu-m[2]*uv)/(uu*vv-uv*uv)
	paint := byU*m[2] + byV*m[3]

	e := inside(6, func(row, below [][]float32, x int, weight float32, sums []float64) {
		var across, down [3]float32
		for c := range across {
			falling, rising := below[c][x+1]-row[c][x], row[c][x+1]-below[c][x]
			across[c], down[c] = falling+rising, falling-rising
		}
		across[0] -= float32(byU)*across[1] + float32(byV)*across[2]
		down[0] -= float32(byU)*down[1] + float32(byV)*down[2]
		for c := range across {
			to := sums[3*min(c, 1):]
			to[0] += float64(weight * (across[c]*across[c] + down[c]*down[c]))
			to[1] += float64(weight * (across[c]*across[c] - down[c]*down[c]))
			to[2] += float64(weight * 2 * across[c] * down[c])
		}
	})
	facing := func(e []float64) complex128 { return complex(e[1], e[2]) / complex(e[0]+noise, 0) }
	return max(0, m[1]-(1+hiddenPaint)*paint) / m[0], 2 * (facing(e[:3]) - facing(e[3:]))
}

// lamp is the daylight under which to render for a comparison with the photo. The less grain there is, the more of it comes
// from the sky. The grain leaves two opposite suns, of which this is the upper one.
func (s shading) lamp() kernel.Lamp {
	const tilt = 40 * math.Pi / 180
	sin, cos := math.Sincos(cmplx.Phase(s.grain) / 2)
	if sin+0.1*cos > 0 {
		sin, cos = -sin, -cos
	}
	sun := clamp(float32(1.5*cmplx.Abs(s.grain)), 0.3, 0.9)
	z := float32(math.Cos(tilt))
	return kernel.Lamp{X: float32(cos * math.Sin(tilt)), Y: float32(sin * math.Sin(tilt)), Z: z, Sun: sun / z, Sky: 1 - sun}
}
