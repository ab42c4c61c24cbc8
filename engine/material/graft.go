package material

import (
	"context"
	"math"
	"math/rand/v2"

	"monge/engine/parallel"
	"monge/engine/patch"
	"monge/engine/raster"
)

// A sliced loss corrects statistics quickly, but is slow to invent shapes. So each level starts from real ones: the tile is
// covered with overlapping windows, and each takes the finest octave of the place in an example that is most like it one level up.

const (
	graftStride = 8 // between windows, which are twice as wide
	graftTries  = 48
	// inheritedHandicap lets the continuation of a shape win against a place that is somewhat more alike.
	inheritedHandicap = 0.6
)

// donor is an example, with its weights, at every level.
type donor struct {
	values, weights patch.Pyramid
	share           float64
}

// place is where a window's top left corner lies in a donor, one level up. It is nowhere if donor is negative.
type place struct{ donor, x, y int }

// grafts are the places of one area's windows at one level.
type grafts struct {
	across, down int
	places       []place
}

// graft trades all but a share of a picture's finest octave for the examples'. The picture has the size of a level.
func (m *matcher) graft(ctx context.Context, picture *raster.Planes, level int, keep float32) {
	if level+1 == len(m.points) {
		return
	}
	coarse := halve(ctx, picture)
	own := without(ctx, picture, coarse)
	for i, a := range m.areas {
		s := search{coarse: coarse, cover: a.cover[level+1], donors: m.donors[i], level: level + 1, parents: m.grafts[i], seed: m.random.Uint64()}
		m.grafts[i] = s.run(ctx)
		details := make([]*raster.Planes, len(s.donors))
		for k, d := range s.donors {
			details[k] = without(ctx, d.values[level], d.values[level+1])
		}
		m.grafts[i].add(ctx, picture, own, details, a.cover[level], keep)
	}
}

// search finds the places for one area.
type search struct {
	coarse, cover *raster.Planes
	donors        []donor
	level         int    // of coarse
	parents       grafts // of the level above, if it had any
	seed          uint64
}

func (s search) run(ctx context.Context) grafts {
	g := grafts{across: (2*s.coarse.Width + graftStride - 1) / graftStride, down: (2*s.coarse.Height + graftStride - 1) / graftStride}
	g.places = make([]place, g.across*g.down)
	_ = parallel.Try(ctx, g.down, func(_, row int) error {
		random, window := rand.New(rand.NewPCG(s.seed, uint64(row))), make([]float32, len(s.coarse.Channel)*graftStride*graftStride)
		for column := range g.across {
			x, y := column*s.coarse.Width/g.across, row*s.coarse.Height/g.down
			best := place{donor: -1}
			if s.cut(window, x, y) {
				best = s.best(window, s.inherited(x, y), random)
			}
			g.places[row*g.across+column] = best
		}
		return nil
	})
	return g
}

// cut copies a window, and reports whether any of it is covered.
func (s search) cut(window []float32, left, top int) (covered bool) {
	for i := range graftStride * graftStride {
		at := (top+i/graftStride)%s.coarse.Height*s.coarse.Width + (left+i%graftStride)%s.coarse.Width
		for c, values := range s.coarse.Channel {
			window[c*graftStride*graftStride+i] = values[at]
		}
		covered = covered || s.cover.Channel[0][at] > 0.1
	}
	return covered
}

// inherited continues the window of the level above that is centered nearest, so that a shape gets all its octaves.
func (s search) inherited(x, y int) place {
	p := s.parents
	if p.places == nil {
		return place{donor: -1}
	}
	column, row := x*p.across/s.coarse.Width, y*p.down/s.coarse.Height
	parent := p.places[row*p.across+column]
	return place{parent.donor, 2*parent.x + x - column*s.coarse.Width/p.across, 2*parent.y + y - row*s.coarse.Height/p.down}
}

// best tries the inherited place, random ones, and then the neighbors of the best.
func (s search) best(window []float32, inherited place, random *rand.Rand) place {
	best, least := place{donor: -1}, float32(math.MaxFloat32)
	try := func(p place, handicap float32) {
		if p.donor >= 0 && s.fits(p) {
			if d := s.distance(window, p, least/handicap) * handicap; d < least {
				best, least = p, d
			}
		}
	}
	try(inherited, inheritedHandicap)
	for range graftTries {
		pick, k := random.Float64(), 0
		for ; k < len(s.donors)-1 && pick > s.donors[k].share; k++ {
			pick -= s.donors[k].share
		}
		size := s.donors[k].values[s.level]
		try(place{k, random.IntN(max(1, size.Width-graftStride)), random.IntN(max(1, size.Height-graftStride))}, 1)
	}
	for range 12 {
		try(place{best.donor, best.x + random.IntN(5) - 2, best.y + random.IntN(5) - 2}, 1)
	}
	return best
}

// fits reports whether a window lies inside its donor, and has weight at nine points.
func (s search) fits(p place) bool {
	weights := s.donors[p.donor].weights[s.level]
	if p.x < 0 || p.y < 0 || p.x+graftStride >= weights.Width || p.y+graftStride >= weights.Height {
		return false
	}
	for i := range 9 {
		if weights.Row(0, p.y+i/3*graftStride/2)[p.x+i%3*graftStride/2] < 0.9 {
			return false
		}
	}
	return true
}

// distance is the sum of squared differences. It stops once that passes a limit.
func (s search) distance(window []float32, p place, limit float32) (sum float32) {
	planes := s.donors[p.donor].values[s.level]
	for _, values := range planes.Channel {
		for y := 0; y < graftStride && sum <= limit; y++ {
			a, b := (*[graftStride]float32)(window), (*[graftStride]float32)(values[(p.y+y)*planes.Width+p.x:])
			for x := range a {
				sum += (a[x] - b[x]) * (a[x] - b[x])
			}
			window = window[graftStride:]
		}
	}
	return sum
}

// add blends the windows' detail into a picture, and fades its own under them. Unrelated details add up as squares, so it is
// the squares of the weights that sum to 1.
func (g grafts) add(ctx context.Context, picture, own *raster.Planes, details []*raster.Planes, cover *raster.Planes, keep float32) {
	amount := sqrt(1 - keep*keep)
	columns, rows := overlaps(picture.Width, g.across), overlaps(picture.Height, g.down)
	eachRow(ctx, picture, func(y int) {
		out, was, covered := rowOf(picture, y), rowOf(own, y), cover.Row(0, y)
		for _, down := range rows[y] {
			for x := range columns {
				for _, across := range &columns[x] {
					p := g.places[down.window*g.across+across.window]
					if p.donor < 0 {
						continue
					}
					detail, weight := details[p.donor], down.weight*across.weight
					at := (2*p.y+down.offset)*detail.Width + 2*p.x + across.offset
					for c, values := range detail.Channel {
						out[c][x] += covered[x] * weight * (amount*values[at] - (1-keep)*weight*was[c][x])
					}
				}
			}
		}
	})
}

// overlap is where a pixel lies in a window, along one axis.
type overlap struct {
	window, offset int
	weight         float32
}

// overlaps gives the two windows over each pixel.
func overlaps(size, windows int) [][2]overlap {
	all := make([][2]overlap, size)
	start := func(window int) int { return window * ((size + 1) / 2) / windows * 2 }
	for window := range windows {
		before := (window + windows - 1) % windows
		lo, hi, earlier := start(window), min(size, start(window+1)), min(size, start(before+1))-start(before)
		for i := lo; i < hi; i++ {
			sin, cos := math.Sincos((float64(i-lo) + 0.5) / float64(hi-lo) * math.Pi / 2)
			all[i] = [2]overlap{{window, i - lo, float32(sin)}, {before, i - lo + earlier, float32(cos)}}
		}
	}
	return all
}
