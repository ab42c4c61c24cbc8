package grade

import (
	"math"
	"math/rand/v2"
	"sync"

	"monge/engine/colorspace"
)

// unseenSlope is the change of color from one working pixel to the next that nobody would notice as an edge.
const unseenSlope = 0.15

// pairs hold the colors of nearby places, two by two, which a map must not tear apart or swap.
// A place is the mean of some pixels. They are kept apart, because the map acts on each before the eye blends them.
type pairs struct {
	pixels int              // in each place
	colors []colorspace.Lab // place after place
	slack  float64          // the difference between two places that nobody would notice
}

func (p pairs) len() int { return len(p.colors) / (2 * p.pixels) }

func (p pairs) means(i int) (from, to colorspace.Lab) {
	for k := range p.pixels {
		from, to = plus(from, p.colors[2*i*p.pixels+k]), plus(to, p.colors[(2*i+1)*p.pixels+k])
	}
	return times(from, 1/float64(p.pixels)), times(to, 1/float64(p.pixels))
}

// taps are the weights by which a pair's colors sum to its difference.
func (p pairs) taps() []float32 {
	taps := make([]float32, 2*p.pixels)
	for k := range p.pixels {
		taps[k], taps[p.pixels+k] = -1/float32(p.pixels), 1/float32(p.pixels)
	}
	return taps
}

// samplePairs draws pairs, from among some of a region's pixels, across soft gradients, where a steep map makes false edges,
// and across fine detail, where a map that confuses lightness with hue destroys texture.
// It draws them once, when they are first wanted, and keeps only where they lie: their colors take six times the memory.
func samplePairs(region Region, pixels []int) func(every int) (soft, fine pairs) {
	picture := region.Picture
	draw := sync.OnceValues(func() (soft, fine places) {
		return drawPairs(region, pixels, 2560, 12, 3), drawPairs(region, pixels, 1280, 2, 1)
	})
	return func(every int) (pairs, pairs) {
		soft, fine := draw()
		return soft.in(picture, every), fine.in(picture, every)
	}
}

// places are pairs that name their pixels instead of holding their colors.
type places struct {
	pixels  int
	indexes []int32
	slack   float64
}

// in gives the colors of one pair in every so many.
func (p places) in(picture *Picture, every int) pairs {
	size := 2 * p.pixels
	colors := make([]colorspace.Lab, 0, len(p.indexes)/every+size)
	for first := 0; first < len(p.indexes); first += every * size {
		for _, i := range p.indexes[first:][:size] {
			colors = append(colors, picture.lab(int(i)))
		}
	}
	return pairs{pixels: p.pixels, colors: colors, slack: p.slack}
}

// drawPairs draws places of side x side pixels, whose middles are some pixels apart.
func drawPairs(region Region, pixels []int, count int, apart float64, side int) places {
	const spacing = 4
	picture, rng := region.Picture, rand.New(rand.NewPCG(2, uint64(side)))
	count = min(count, len(pixels))
	p := places{pixels: side * side, slack: unseenSlope * apart}
	// moved is the pixel at an offset from another, and whether it belongs to the region as well.
	moved := func(i, dx, dy int) (int, bool) {
		j := min(max(i/picture.Width+dy, 0), picture.Height-1)*picture.Width + min(max(i%picture.Width+dx, 0), picture.Width-1)
		return j, region.weight(j) >= region.weight(i)/2
	}
	for n := range count {
		from := pixels[(n*len(pixels)+rng.IntN(len(pixels)))/count]
		dy, dx := math.Sincos(2 * math.Pi * rng.Float64())
		to, ok := moved(from, int(math.Round(apart*dx)), int(math.Round(apart*dy)))
		if !ok {
			continue
		}
		for _, middle := range [2]int{from, to} {
			for k := range p.pixels {
				i, ok := moved(middle, (k%side-side/2)*spacing, (k/side-side/2)*spacing)
				if !ok {
					i = middle
				}
				p.indexes = append(p.indexes, int32(i))
			}
		}
	}
	return p
}

// gamutPairs cover colors that the image may lack, so that the map is sensible wherever else it is used:
// a step in lightness and one in hue at colors all over sRGB, and the steps from black to white.
func gamutPairs() pairs {
	const side, step = 5, 6.0
	p := pairs{pixels: 1, slack: unseenSlope}
	for i := range side * side * side {
		rgb := [3]float32{float32(i % side), float32(i / side % side), float32(i / side / side)}
		for c := range rgb {
			rgb[c] = (rgb[c] + 0.3) / (side - 0.4)
		}
		lab := colorspace.SRGB().LabFromRGB(rgb)
		a, b := math.Sincos(float64(i))
		p.colors = append(p.colors, lab, plus(lab, colorspace.Lab{step}), lab, plus(lab, colorspace.Lab{0, step * a, step * b}))
	}
	for lightness := 0.0; lightness < 100; lightness += 4 {
		p.colors = append(p.colors, colorspace.Lab{lightness}, colorspace.Lab{lightness + 4})
	}
	return p
}
