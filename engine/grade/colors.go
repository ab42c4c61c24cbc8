package grade

import (
	"math"
	"math/rand/v2"
	"sync"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

const (
	sampleCount = 1 << 15
	pairCount   = 2048 // at each of the two distances
)

// Colors is what a fit needs to know of a region. It is safe for concurrent use, and worth keeping: it remembers its palettes.
type Colors struct {
	samples  measure.Measure // Lab
	partners []float64       // from Scene: each sample as the reference shows it
	pairs    func() []pair
	palettes sync.Map // size to func() *palette
}

// pair holds the colors of two nearby places, which a map must not tear apart or swap.
type pair struct {
	from, to colorspace.Lab
	apart    float64 // in working pixels
}

// Sample draws a region's colors evenly by weight.
func Sample(region Region) *Colors {
	pixels, hits := stratify(region, sampleCount)
	colors := &Colors{samples: measure.Measure{Dim: 3, Points: make([]float64, 0, 3*len(pixels)), Mass: hits}}
	for _, i := range pixels {
		lab := region.Picture.lab(i)
		colors.samples.Points = append(colors.samples.Points, lab[:]...)
	}
	colors.pairs = sync.OnceValue(func() []pair { return samplePairs(region, pixels) })
	return colors
}

// Empty reports whether the region has no visible pixel.
func (c *Colors) Empty() bool { return c.samples.Len() == 0 }

// stratify draws count pixels, one from each equal share of the region's weight, and says how often each was drawn.
func stratify(region Region, count int) (pixels []int, hits []float64) {
	size, total := region.Picture.Width*region.Picture.Height, 0.0
	for i := range size {
		total += float64(region.weight(i))
	}
	if total == 0 {
		return nil, nil
	}
	rng, share := rand.New(rand.NewPCG(1, 1)), total/float64(count)
	drawn, passed, next := 0, 0.0, share*rng.Float64()
	for i := range size {
		passed += float64(region.weight(i))
		before := drawn
		for ; next < passed && drawn < count; next = share * (float64(drawn) + rng.Float64()) {
			drawn++
		}
		if drawn > before {
			pixels, hits = append(pixels, i), append(hits, float64(drawn-before))
		}
	}
	return pixels, hits
}

// samplePairs draws pairs across soft gradients, where a steep map makes false edges, and across fine detail, where a map
// that confuses lightness with hue destroys texture.
func samplePairs(region Region, pixels []int) []pair {
	picture, rng := region.Picture, rand.New(rand.NewPCG(2, 2))
	count := min(pairCount, len(pixels))
	pairs := make([]pair, 0, 2*count)
	for n := range 2 * count {
		i := pixels[(n*len(pixels)+rng.IntN(len(pixels)))/(2*count)]
		apart, soft := 2.0, n%2 == 0
		if soft {
			apart = 8
		}
		dy, dx := math.Sincos(2 * math.Pi * rng.Float64())
		x, y := i%picture.Width, i/picture.Width
		toX := min(max(x+int(math.Round(apart*dx)), 0), picture.Width-1)
		toY := min(max(y+int(math.Round(apart*dy)), 0), picture.Height-1)
		switch j := toY*picture.Width + toX; {
		case region.weight(j) < region.weight(i)/2:
		case soft:
			pairs = append(pairs, pair{region.labAround(x, y), region.labAround(toX, toY), apart})
		default:
			pairs = append(pairs, pair{picture.lab(i), picture.lab(j), apart})
		}
	}
	return pairs
}

// palette is the region's palette of at most the given size.
func (c *Colors) palette(size int) *palette {
	build, _ := c.palettes.LoadOrStore(size, sync.OnceValue(func() *palette { return newPalette(c.samples, size) }))
	return build.(func() *palette)()
}
