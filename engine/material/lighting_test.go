package material

import (
	"math"
	"slices"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// pictureOf stores one kind of a material in working form.
func pictureOf(maps *raster.Planes, storage Storage) raster.Source {
	pixels, format := like(maps, 3), raster.Format{Depth: 16, Gray: storage.Kind > Normal}
	if storage.Kind == Color {
		format.Space = colorspace.SRGB()
	}
	storage.encode(pixels.Channel, storage.Kind.of(maps.Channel), format.Space)
	return pixels.Source(format)
}

func everywhere(p *raster.Planes) *raster.Planes {
	return &raster.Planes{Width: p.Width, Height: p.Height, Channel: [][]float32{slices.Repeat([]float32{1}, p.Width*p.Height)}}
}

// speckled is a flat material of two paints, in patches of a few pixels.
func speckled(t testing.TB, seed uint64, size int, one, other [3]float32) *raster.Planes {
	maps, pattern := bumpy(t, seed, size, 1e-3), waves(seed, size, size, size/4)
	pattern = difference(t.Context(), pattern, soften(t.Context(), pattern, 12))
	for i, v := range pattern.Channel[0] {
		for c := range one {
			maps.Channel[c][i] = one[c] + (other[c]-one[c])*clamp(0.5+v, 0, 1)
		}
	}
	return maps
}

var (
	gray, slate = [3]float32{0.7, 0.7, 0.7}, [3]float32{0.4, 0.4, 0.45}
	rust, moss  = [3]float32{0.5, 0.27, 0.15}, [3]float32{0.25, 0.38, 0.12}
)

func TestEvenOutRemovesLightingAndKeepsThePattern(t *testing.T) {
	const size = 160
	ctx, even := t.Context(), Color.in(speckled(t, 1, size, rust, moss))
	for name, gain := range map[string]func(x, y float64) float64{
		"flash":    func(x, y float64) float64 { return math.Pow(1+2*(x*x+y*y), -1.5) },
		"gradient": func(x, y float64) float64 { return math.Exp(x + y/2) },
	} {
		photo := clone(ctx, even)
		for _, values := range photo.Channel {
			for i := range values {
				values[i] *= float32(math.Sqrt(gain(float64(i%size)/size-0.5, float64(i/size)/size-0.5)))
			}
		}
		unevenness := func() float64 {
			low := soften(ctx, difference(ctx, photo, even), 16)
			return rms(t, difference(ctx, low, soften(ctx, low, size)))
		}
		was := unevenness()
		evenOut(ctx, photo, everywhere(photo).Channel[0])
		if now, kept := unevenness(), correlation(t, photo, even); now > was/6 || kept < 0.99 {
			t.Errorf("%s: unevenness went from %v to %v, and the pattern correlates by %v", name, was, now, kept)
		}
	}
}

func TestLikelySlopesTellReliefFromPaint(t *testing.T) {
	ctx := t.Context()
	for turn := range 3 {
		maps, flat := bumpy(t, 2, 128, 8), speckled(t, 3, 128, gray, rust)
		slopes := Normal.in(maps)
		for octave, got := range likelySlopes(ctx, render(ctx, maps, daylight(turn)), everywhere(maps), 3) {
			coarser := halve(ctx, slopes)
			if want := rms(t, without(ctx, slopes, coarser)) / math.Sqrt2; float64(got) < 0.65*want || float64(got) > 1.3*want {
				t.Errorf("slopes of %v in octave %d were read as %v", want, octave, got)
			}
			slopes = coarser
		}
		if got := likelySlopes(ctx, render(ctx, flat, daylight(turn)), everywhere(flat), 4); slices.Max(got) > 0.005 {
			t.Errorf("paint was read as slopes of %v", got)
		}
	}
}
