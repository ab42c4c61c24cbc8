package patch

import (
	"context"
	"math"
	"math/rand/v2"

	"monge/engine/parallel"
	"monge/engine/raster"
)

const (
	windowRadius = 4 // at the level where windows are compared; also the most that their centers lie apart
	windowSide   = 2 * windowRadius
	randomTries  = 48
	nearbyTries  = 12
	// inheritedFavor scales the distance of the place that continues the last level's, so that a shape gets all its octaves.
	inheritedFavor = 0.6
)

// lattice spreads the centers of windows along an axis, from edge to edge. With wrap, those two are one.
type lattice struct{ size, gaps, count int }

func newLattice(size int, wrap bool) lattice {
	gaps := (size + windowRadius - 1) / windowRadius
	if wrap {
		return lattice{size, gaps, gaps}
	}
	return lattice{size, gaps, gaps + 1}
}

func (l lattice) center(window int) int { return window * l.size / l.gaps }

// nearest finds the window nearest to a border between pixels of the next finer level, and that border's offset in it.
func (l lattice) nearest(border, size int) (window, offset int) {
	window = (2*border*l.gaps + size) / (2 * size)
	return window % l.count, border - finer(l.center(window), size)
}

// windows say where in a region's examples each part of the picture takes its detail from.
type windows struct {
	across, down lattice
	places       []place // by rows; at the level that gets the detail
}

var nowhere = place{example: -1}

// search is the work of finding the windows at one level.
type search struct {
	edges
	*region
	picture *raster.Planes
	parents *windows // whose places are at this level; may be nil
}

func (m *Matcher) findWindows(ctx context.Context, r *region, picture *raster.Planes, index int) (*windows, error) {
	wanted, err := m.around(ctx, r.Region, index, windowRadius+1)
	if err != nil {
		return nil, err
	}
	s, seed := search{m.edges(), r, picture, m.parents[r.Region]}, m.random.Uint64()
	w := &windows{across: newLattice(picture.Width, s.wrap), down: newLattice(picture.Height, s.wrap)}
	w.places, m.parents[r.Region] = make([]place, w.across.count*w.down.count), w
	return w, parallel.Try(ctx, w.down.count, func(_, row int) error {
		random, y := rand.New(rand.NewPCG(seed, uint64(row))), w.down.center(row)
		var window []float32
		for column := 0; column < w.across.count && ctx.Err() == nil; column++ {
			x, best := w.across.center(column), nowhere
			if wanted.has(min(x, picture.Width-1), min(y, picture.Height-1)) {
				window = s.appendSquare(window[:0], picture, x-windowRadius, y-windowRadius, windowSide)
				best = s.best(window, s.inherited(x, y), random)
			}
			if best != nowhere {
				fine := r.examples[best.example].Pyramid[index-1]
				best.x, best.y = finer(best.x, fine.Width), finer(best.y, fine.Height)
			}
			w.places[row*w.across.count+column] = best
		}
		return ctx.Err()
	})
}

// inherited continues the nearest window of the last level.
func (s search) inherited(x, y int) place {
	if s.parents == nil {
		return nowhere
	}
	column, dx := s.parents.across.nearest(x, s.picture.Width)
	row, dy := s.parents.down.nearest(y, s.picture.Height)
	parent := s.parents.places[row*s.parents.across.count+column]
	return place{parent.example, parent.x + dx, parent.y + dy}
}

// best tries the inherited place, random ones, and then the neighbors of the best.
func (s search) best(window []float32, inherited place, random *rand.Rand) place {
	best, least := nowhere, float32(math.MaxFloat32)
	try := func(p place, favor float32) {
		if p.example < 0 || p.example >= len(s.examples) || !s.examples[p.example].holdsWindow(p.x, p.y) {
			return
		}
		if d := favor * distance(window, s.examples[p.example].planes, p, least/favor); d < least {
			best, least = p, d
		}
	}
	try(inherited, inheritedFavor)
	for range randomTries {
		try(s.pick(random), 1)
	}
	for range nearbyTries {
		try(place{best.example, best.x + random.IntN(5) - 2, best.y + random.IntN(5) - 2}, 1)
	}
	return best
}

// holdsWindow reports whether the window around a point lies inside the example.
func (e *example) holdsWindow(x, y int) bool {
	width, height := e.planes.Width, e.planes.Height
	if min(x, y, width-x, height-y) < windowRadius {
		return false
	}
	span := func(center, size, maskSize int) [2]int {
		return [2]int{(center - windowRadius) * maskSize / size, ((center+windowRadius)*maskSize + size - 1) / size}
	}
	return e.Mask == nil || e.Mask.outsideIn(span(x, width, e.Mask.width), span(y, height, e.Mask.height)) == 0
}

// distance is the sum of squared differences between a window and the one around a place. It stops once past a limit.
func distance(window []float32, p *raster.Planes, at place, limit float32) (sum float32) {
	for y := at.y - windowRadius; y < at.y+windowRadius && sum <= limit; y++ {
		for _, values := range p.Channel {
			a, b := (*[windowSide]float32)(window), (*[windowSide]float32)(values[y*p.Width+at.x-windowRadius:])
			for x := 0; x < windowSide; x += 4 {
				d0, d1, d2, d3 := a[x]-b[x], a[x+1]-b[x+1], a[x+2]-b[x+2], a[x+3]-b[x+3]
				sum += (d0*d0 + d1*d1) + (d2*d2 + d3*d3)
			}
			window = window[windowSide:]
		}
	}
	return sum
}
