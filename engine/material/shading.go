package material

import (
	"context"
	"math"

	"monge/engine/raster"
)

// One photo cannot prove what is relief and what is paint, but it holds a hint: shading changes brightness and leaves hue alone,
// whereas paint mostly changes both.
const (
	// hiddenPaint is the variance of brightness that paint is taken to cause without a change of hue, for each unit with one.
	hiddenPaint = 0.8
	// slopePerStop holds under daylight: ln 2 / tan 40°, less an eighth for the gloss that adds contrast.
	slopePerStop = 0.72
	// steepestOctave bounds the estimate, as more contrast than that comes from cast shadows.
	steepestOctave = 0.22
)

// likelySlopes estimates how steep a photo's surface is where it has weight: in each octave, the finest first, the root mean
// square of the slope along one axis.
func likelySlopes(ctx context.Context, photo, weights *raster.Planes, octaves int) []float32 {
	level := like(photo, 3) // brightness and two hues, in stops
	eachRow(ctx, photo, func(y int) {
		in, out := rowOf(photo, y), rowOf(level, y)
		for x := range in[0] {
			r, g, b := in[red][x], in[green][x], in[blue][x]
			floor := 0.25*luminance(r, g, b) + blackLevel/4 // in proportion, so that shade leaves a vivid hue as it is
			r, g, b = log2(r*r+floor), log2(g*g+floor), log2(b*b+floor)
			out[0][x], out[1][x], out[2][x] = (r+g+b)/3, r-b, g-(r+b)/2
		}
	})
	slopes := make([]float32, octaves)
	for octave := range slopes {
		coarser := halve(ctx, level)
		addResized(ctx, level, times(ctx, -1, coarser))
		slopes[octave] = steepestOctave * float32(math.Tanh(slopePerStop*shadingIn(ctx, level, weights)/steepestOctave))
		level, weights = coarser, halve(ctx, weights)
	}
	return slopes
}

// shadingIn is the deviation of an octave's brightness that is left after its regression on the hues.
func shadingIn(ctx context.Context, octave, weights *raster.Planes) float64 {
	rim := min(3, (min(octave.Width, octave.Height)-1)/2) // left out, since the filters wrap and a photo does not
	sums := total(ctx, octave, 7, func(y int, sums []float64) {
		row, weight := rowOf(octave, y), weights.Row(0, y)
		for x := rim; x < octave.Width-rim && y >= rim && y < octave.Height-rim; x++ {
			if l, u, v := row[0][x], row[1][x], row[2][x]; weight[x] > 0.9 {
				for i, product := range [...]float32{1, l * l, l * u, l * v, u * u, u * v, v * v} {
					sums[i] += float64(product)
				}
			}
		}
	})
	count, ll, lu, lv := sums[0]+1e-9, sums[1], sums[2], sums[3]
	// Gloss lets shading change the hue a little too, so a hue that changes far less than brightness explains nothing.
	ridge := 0.12*ll + 1e-5*count
	uu, uv, vv := sums[4]+ridge, sums[5], sums[6]+ridge
	paint := (lu*lu*vv - 2*lu*lv*uv + lv*lv*uu) / (uu*vv - uv*uv)
	return math.Sqrt(max(0, ll-(1+hiddenPaint)*paint) / count)
}
