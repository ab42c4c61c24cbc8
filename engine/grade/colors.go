package grade

import (
	"math/rand/v2"
	"sync"

	"monge/engine/measure"
)

const sampleCount = 1 << 15

// Colors is what a fit needs to know of a region. It is safe for concurrent use, and worth keeping: it remembers its palettes.
type Colors struct {
	samples  measure.Measure // Lab
	partners []float64       // from Scene: each sample as the reference shows it
	pairs    func(every int) (soft, fine pairs)
	palettes sync.Map // size to func() *palette
}

// Sample draws a region's colors evenly by weight.
func Sample(region Region) *Colors {
	pixels, hits := stratify(region, sampleCount)
	colors := &Colors{samples: measure.Measure{Dim: 3, Points: make([]float64, 0, 3*len(pixels)), Mass: hits}}
	for _, i := range pixels {
		lab := region.Picture.lab(i)
		colors.samples.Points = append(colors.samples.Points, lab[:]...)
	}
	colors.pairs = samplePairs(region, pixels)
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

// palette is the region's palette of at most the given size.
func (c *Colors) palette(size int) *palette {
	build, _ := c.palettes.LoadOrStore(size, sync.OnceValue(func() *palette { return newPalette(c.samples, size) }))
	return build.(func() *palette)()
}
