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

// sceneLimits are loose: where the same things are seen in both pictures, even a steep map is known to be right.
var sceneLimits = limits{gain: 8, contrast: 0.02, leak: 2}

// sceneGrain is how far noise may grow then.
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
	homography, ok := align.Find(features, reference.Picture.features())
	if !ok {
		return nil, nil
	}
	seen := sightings(image, reference, homography)
	if seen == nil {
		return nil, nil
	}
	errors := squareErrors(seen)
	usual := median(errors)
	if usual > sceneError {
		return nil, nil
	}
	seen = slices.DeleteFunc(seen, func(s sighting) bool { return errors[s.square] > 4*usual+1 })
	here, there = &Colors{samples: measure.Measure{Dim: 3}}, &Colors{samples: measure.Measure{Dim: 3}}
	var pixels []int
	for _, s := range seen {
		here.samples.Add(s.mass, s.here[:]...)
		there.samples.Add(s.mass, s.there[:]...)
		pixels = append(pixels, s.pixel)
	}
	here.partners, here.pairs = there.samples.Points, sync.OnceValue(func() []pair { return samplePairs(image, pixels) })
	return here, there
}

// sightings samples the overlap, or gives nil if there is too little of it.
func sightings(image, reference Region, homography align.Homography) []sighting {
	from, to := image.Picture, reference.Picture
	pixels, hits := stratify(image, sampleCount)
	var seen []sighting
	for n, i := range pixels {
		x, y := i%from.Width, i/from.Width
		p := homography.Apply(align.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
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
	colors := measure.Measure{Dim: 3}
	for _, s := range seen {
		colors.Add(s.mass, s.here[:]...)
	}
	p := newPalette(colors, 128)
	changes := make([][]float64, len(p.Points))
	for i, s := range seen {
		for c, v := range minus(s.there, s.here) {
			changes[3*p.entry[i]+c] = append(changes[3*p.entry[i]+c], v)
		}
	}
	usual := make([]float64, len(changes))
	for i := range usual {
		usual[i] = median(changes[i])
	}
	sums, masses := make([]colorspace.Lab, sceneSquares*sceneSquares), make([]float64, sceneSquares*sceneSquares)
	for i, s := range seen {
		expected := plus(s.here, colorspace.Lab(usual[3*p.entry[i]:]))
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
