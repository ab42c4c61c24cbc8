package grade

import (
	"math"
	"slices"
	"sync"

	"monge/engine/align"
	"monge/engine/colorspace"
	"monge/engine/measure"
)

const (
	sceneSquares = 16  // along each side of the image
	sceneError   = 3.0 // the ΔE within which one map must explain half of the squares
	leastOverlap = 0.15
)

// sceneGrain is how far noise may grow between shots of one scene.
const sceneGrain = 2

// sighting is one place as two pictures show it.
type sighting struct {
	pixel       int // of the image
	square      int
	here, there colorspace.Lab
	mass        float64
}

// Scene checks whether two regions are shots of one scene that differ by a map of colors. If so, it gives the colors of
// just what both show, so that another framing, or a passer-by, does not skew the match. Otherwise it gives nil.
func Scene(image, reference Region) (here, there *Colors) {
	var detecting sync.WaitGroup
	detecting.Go(func() { reference.Picture.features() })
	features := image.Picture.features()
	detecting.Wait()
	alignment := align.Find(features, reference.Picture.features())
	if alignment == nil {
		return nil, nil
	}
	seen := sightings(image, reference, alignment)
	if seen == nil {
		return nil, nil
	}
	errors := squareErrors(seen)
	usual := median(errors)
	if usual > sceneError {
		return nil, nil
	}
	seen = slices.DeleteFunc(seen, func(s sighting) bool { return errors[s.square] > 4*usual+1 })
	here, there = sighted(seen)
	var pixels []int
	for _, s := range seen {
		pixels = append(pixels, s.pixel)
	}
	here.pairs = samplePairs(image, pixels)
	return here, there
}

func sighted(seen []sighting) (here, there *Colors) {
	here, there = &Colors{samples: measure.Measure{Dim: 3}}, &Colors{samples: measure.Measure{Dim: 3}}
	for _, s := range seen {
		here.samples.Add(s.mass, s.here[:]...)
		there.samples.Add(s.mass, s.there[:]...)
	}
	here.partners = there.samples.Points
	return here, there
}

// partnersOf says how the reference shows each color of a palette. Medians ignore the samples that were paired wrongly.
func (c *Colors) partnersOf(p *palette) []float64 {
	changes := make([][]float64, len(p.Points))
	for i, v := range c.samples.Points {
		k := 3*p.entry[i/3] + i%3
		changes[k] = append(changes[k], c.partners[i]-v)
	}
	partners := slices.Clone(p.Points)
	for k := range partners {
		partners[k] += median(changes[k])
	}
	return partners
}

// sightings samples the overlap, or gives nil if there is too little of it.
func sightings(image, reference Region, alignment *align.Alignment) []sighting {
	from, to := image.Picture, reference.Picture
	pixels, hits := stratify(image, sampleCount)
	var seen []sighting
	for n, i := range pixels {
		x, y := i%from.Width, i/from.Width
		p := alignment.Locate(align.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		if !(p.X >= 0 && p.Y >= 0 && p.X < float64(to.Width) && p.Y < float64(to.Height)) {
			continue
		}
		if j := int(p.Y)*to.Width + int(p.X); reference.weight(j) > 0 {
			square := y*sceneSquares/from.Height*sceneSquares + x*sceneSquares/from.Width
			seen = append(seen, sighting{i, square, from.lab(i), to.lab(j), hits[n] * float64(reference.weight(j))})
		}
	}
	if float64(len(seen)) < leastOverlap*float64(len(pixels)) {
		return nil
	}
	return seen
}

// squareErrors says, for each square of the image, how far its mean lies from what one map of colors would give; NaN for
// a square outside the overlap. A slight misalignment averages out, but another object or another light does not.
func squareErrors(seen []sighting) []float64 {
	colors, _ := sighted(seen)
	p := colors.palette(128)
	targets := colors.partnersOf(p)
	sums, masses := make([]colorspace.Lab, sceneSquares*sceneSquares), make([]float64, sceneSquares*sceneSquares)
	for i, s := range seen {
		expected := plus(s.here, minus(colorspace.Lab(targets[3*p.entry[i]:]), colorspace.Lab(p.Point(p.entry[i]))))
		sums[s.square] = plus(sums[s.square], times(minus(s.there, expected), s.mass))
		masses[s.square] += s.mass
	}
	for i, sum := range sums {
		masses[i] = length(sum) / masses[i]
	}
	return masses
}

// median ignores NaN.
func median(values []float64) float64 {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(sorted)
	return sorted[len(sorted)/2]
}
