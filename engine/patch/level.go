package patch

import (
	"context"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// level is what a Matcher keeps for one size of the picture.
type level struct {
	regions []*region
	change  *raster.Planes // the sum of the moves of the patches over each pixel; zero between steps
	overlap *overlap

	coarse, before *raster.Planes // the picture at the next level, and its copy from before the step
	down, up       *Resizer
}

// region is a Region at one level, where both sides have patches.
type region struct {
	area     area
	examples []example
	basis    *basis
}

// sample is some patches of a picture.
type sample struct {
	planes *raster.Planes
	area   area
	share  float64 // of the mass on their side of the comparison
}

type example struct {
	sample
	pyramid Pyramid
}

// level prepares a level on first use, so that coarse drafts don't wait for the fine levels.
func (m *Matcher) level(ctx context.Context, index int) (*level, error) {
	if m.levels[index] != nil {
		return m.levels[index], nil
	}
	p := m.problem
	width, height := Size(p.Width, p.Height, index)
	l := &level{change: raster.NewPlanes(width, height, p.Channels)}
	if index+1 < p.Levels {
		w, h := Size(width, height, 1)
		l.coarse, l.before = raster.NewPlanes(w, h, p.Channels), raster.NewPlanes(w, h, p.Channels)
		l.down, l.up = NewResizer(width, height, w, h, p.Wrap), NewResizer(w, h, width, height, p.Wrap)
	}
	for _, given := range p.Regions {
		r, err := m.newRegion(ctx, given, index)
		if err != nil {
			return nil, err
		}
		if r.area.count == 0 || len(r.examples) == 0 {
			continue
		}
		r.basis = newBasis(r.examples, m.random)
		l.regions = append(l.regions, r)
	}
	var err error
	if l.overlap, err = newOverlap(ctx, width, height, l.regions); err != nil {
		return nil, err
	}
	m.levels[index] = l
	return l, nil
}

func (m *Matcher) newRegion(ctx context.Context, given Region, index int) (r *region, err error) {
	r = new(region)
	width, height := Size(m.problem.Width, m.problem.Height, index)
	if r.area, err = given.Mask.erode(ctx, width, height, index, m.problem.Wrap); err != nil {
		return nil, err
	}
	total := 0.0
	for _, e := range given.Examples {
		planes := e.Pyramid[index]
		if planes == nil {
			continue
		}
		patches, err := e.Mask.erode(ctx, planes.Width, planes.Height, index, false)
		if err != nil {
			return nil, err
		}
		if patches.count > 0 {
			r.examples, total = append(r.examples, example{sample{planes, patches, e.Weight}, e.Pyramid}), total+e.Weight
		}
	}
	for i := range r.examples {
		r.examples[i].share /= total
	}
	return r, nil
}

// eachRun calls body on every core, but never at once for runs that share a pixel, and for those always in one order.
func eachRun(ctx context.Context, a *area, height int, body func(worker int, r run)) error {
	pairs := max(1, height/(2*side)) // of bands, which are taller than a patch's overhang
	for parity := range 2 {
		err := parallel.Try(ctx, pairs, func(worker, i int) error {
			band := 2*i + parity
			for _, r := range a.between(band*height/(2*pairs), (band+1)*height/(2*pairs)) {
				body(worker, r)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
