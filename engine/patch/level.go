package patch

import (
	"context"
	"math/rand/v2"

	"monge/engine/raster"
)

// level is what a Matcher keeps for one size of the picture.
type level struct {
	regions []*region
	change  *raster.Planes // the sum of the moves of the patches over each pixel; zero between steps
	overlap []uint8        // how many those are

	coarse, before *raster.Planes // the picture at the next level, and its copy from before the step
	down, up       *Resizer
}

// region is a Region at one level, where both sides have patches.
type region struct {
	*Region
	measured, moved area
	examples        []example
	basis           *basis
}

// sample is some patches of a picture.
type sample struct {
	planes *raster.Planes
	area   area
	share  float64 // of the mass on their side of the comparison
}

type example struct {
	sample
	Example
}

// place is a point of one of a region's examples.
type place struct{ example, x, y int }

// pick draws the center of a patch, from each example by its share.
func (r *region) pick(random *rand.Rand) place {
	k := 0
	for draw := random.Float64(); k < len(r.examples)-1 && draw >= r.examples[k].share; k++ {
		draw -= r.examples[k].share
	}
	at := r.examples[k].area.from(random.IntN(r.examples[k].area.count))
	return place{k, at.x, at.y}
}

// level prepares a level on first use, so that coarse drafts don't wait for the fine levels.
func (m *Matcher) level(ctx context.Context, index int) (*level, error) {
	if m.levels[index] != nil {
		return m.levels[index], nil
	}
	p := m.problem
	width, height := Size(p.Width, p.Height, index)
	l := &level{change: raster.NewPlanes(width, height, p.Channels), overlap: make([]uint8, width*height)}
	if index+1 < p.Levels {
		w, h := Size(width, height, 1)
		l.coarse, l.before = raster.NewPlanes(w, h, p.Channels), raster.NewPlanes(w, h, p.Channels)
		l.down, l.up = NewResizer(width, height, w, h, p.Wrap), NewResizer(w, h, width, height, p.Wrap)
	}
	for i := range p.Regions {
		r, err := m.newRegion(ctx, &p.Regions[i], index)
		if err != nil {
			return nil, err
		}
		if r.measured.count == 0 || len(r.examples) == 0 {
			continue
		}
		r.basis = newBasis(r, m.random)
		l.regions = append(l.regions, r)
		if err := eachRun(ctx, &r.moved, height, func(_ int, at run) { l.cover(at, m.edges()) }); err != nil {
			return nil, err
		}
	}
	m.levels[index] = l
	return l, nil
}

func (m *Matcher) newRegion(ctx context.Context, given *Region, index int) (r *region, err error) {
	r = &region{Region: given}
	if r.measured, r.moved, err = m.areas(ctx, given, index); err != nil {
		return nil, err
	}
	total := 0.0
	for _, e := range given.Examples {
		planes := e.Pyramid[index]
		if planes == nil {
			continue
		}
		patches, err := e.Mask.within(ctx, planes.Width, planes.Height, index, edges{})
		if err != nil {
			return nil, err
		}
		if patches.count >= max(m.settings.LeastPatches, 1) {
			r.examples, total = append(r.examples, example{sample{planes, patches, e.Weight}, e}), total+e.Weight
		}
	}
	for i := range r.examples {
		r.examples[i].share /= total
	}
	return r, nil
}

func (m *Matcher) areas(ctx context.Context, r *Region, index int) (measured, moved area, err error) {
	width, height := Size(m.problem.Width, m.problem.Height, index)
	if !r.Alone {
		measured, err = r.Mask.within(ctx, width, height, index, m.edges())
		return measured, measured, err
	}
	if measured, err = r.Mask.near(ctx, width, height, index, 0); err != nil {
		return measured, moved, err
	}
	moved, err = m.around(ctx, r, index, 0)
	return measured, moved, err
}

// around is the pixels of a level that are a region's to change, and those within some reach of them.
func (m *Matcher) around(ctx context.Context, r *Region, index, reach int) (area, error) {
	width, height := Size(m.problem.Width, m.problem.Height, index)
	mask := r.Mask
	if r.Alone {
		reach += side
	}
	if reach > 0 && m.problem.Wrap {
		mask = nil // they may lie across an edge
	}
	return mask.near(ctx, width, height, index, reach)
}
