package material

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// model is a way to compare a material with its examples.
type model interface {
	// changes says which kinds it may change.
	changes() [Kinds]bool
	// start makes the changes that need no patches, in place, at the working size.
	start(ctx context.Context, maps *raster.Planes)
	// open starts a level, on maps of its size: it keeps a share of their finest octave, and grafts the examples' on.
	open(ctx context.Context, maps *raster.Planes, level int, keep float32) error
	// step moves maps that have the size of a level. It is told how many steps are left at that level, this one included.
	step(ctx context.Context, maps *raster.Planes, level, left int) error
}

// area is a Region at the working size.
type area struct {
	Region
	cover    patch.Pyramid  // the areas' covers sum to 1 until a little past their outer border
	measured *raster.Planes // the weights of its statistics
}

// levels is the height of the pyramid, whose top has 48 to 96 pixels along the tile's longer side.
func (s *solver) levels() int {
	return max(1, int(math.Log2(float64(max(s.before.Width, s.before.Height))/24)))
}

// octaves is the number of those in which relief is measured and shaped.
func (s *solver) octaves() int { return s.levels() + 1 }

func (s *solver) areasOf(ctx context.Context, regions []Region) []*area {
	w, h := s.before.Width, s.before.Height
	areas, all := make([]*area, len(regions)), like(s.before, 1)
	for i, r := range regions {
		areas[i] = &area{Region: r, measured: weightsAt(ctx, r.Cover, w, h)}
		addScaled(ctx, all, 1, areas[i].measured)
	}
	for _, a := range areas {
		cover := like(all, 1)
		eachRow(ctx, cover, func(y int) {
			own, sum, out := a.measured.Row(0, y), all.Row(0, y), cover.Row(0, y)
			for x := range out {
				out[x] = own[x] / max(sum[x], 0.25)
			}
		})
		if a.cover = pyramid(ctx, cover, s.levels()); a.Measured != nil {
			a.measured = weightsAt(ctx, a.Measured, w, h)
		}
	}
	return areas
}

// weightsAt brings weights to a size. Nil stands for 1 everywhere.
func weightsAt(ctx context.Context, weights *raster.Planes, w, h int) *raster.Planes {
	out := raster.NewPlanes(w, h, 1)
	if weights != nil {
		out = resize(ctx, weights, w, h)
	}
	eachRow(ctx, out, func(y int) {
		row := out.Row(0, y)
		for x, v := range row {
			if row[x] = clamp(v, 0, 1); weights == nil {
				row[x] = 1
			}
		}
	})
	return out
}

// stepsAt spends more steps where they are cheap.
func stepsAt(level int) int { return [...]int{6, 8, 8}[min(level, 2)] }

// refine goes from coarse to fine, and returns the changed maps. Each level takes over the change of the one before.
func (s *solver) refine(ctx context.Context, m model, areas []*area, from *raster.Planes, report func(float64, *Change)) (*raster.Planes, error) {
	start := clone(ctx, from)
	if m.start(ctx, start); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	starts := pyramid(ctx, start, s.levels())
	first, done, work := max(0, len(starts)-2), 0.0, 0.0 // the top level is matched only along with the others
	for level := range first + 1 {
		work += float64(stepsAt(level) * starts[level].Width * starts[level].Height)
	}
	var maps *raster.Planes
	for level := first; level >= 0; level-- {
		hold, coarser := newLayout(ctx, starts[level], areas, s.Layout), maps
		if maps = starts[level]; coarser != nil {
			addResized(ctx, maps, difference(ctx, coarser, halve(ctx, maps)))
		}
		if err := m.open(ctx, maps, level, float32(math.Pow(s.Layout, 0.45*float64(1+first-level)))); err != nil {
			return nil, err
		}
		for left := stepsAt(level); left > 0; left-- {
			if err := m.step(ctx, maps, level, left); err != nil {
				return nil, err
			}
			if left > 1 && left%2 == 1 {
				hold.apply(ctx, maps)
			}
			done += float64(maps.Width * maps.Height)
			report(0.95*done/work, nil)
		}
		if m.changes()[Normal] {
			s.restoreForms(ctx, Normal.in(maps), areas, level)
		}
		if s.Drafts && level > 0 && max(maps.Width, maps.Height) > draftSide {
			if draft := s.changeTo(ctx, s.Set.read(ctx, maps.Width, maps.Height), clone(ctx, maps)); ctx.Err() == nil {
				report(0.95*done/work, draft)
			}
		}
	}
	restoreOutside(ctx, maps, from, areas)
	return maps, ctx.Err()
}

func (s *solver) restoreForms(ctx context.Context, slopes *raster.Planes, areas []*area, level int) {
	covers := make([]*raster.Planes, len(areas))
	for i, a := range areas {
		covers[i] = a.cover[level]
	}
	original := pyramid(ctx, Normal.in(s.before), level+1)[level]
	addScaled(ctx, slopes, 1, missingForms(ctx, slopes, original, covers, s.octaves()-level, s.Layout))
}

// restoreOutside takes back what has spread beyond the areas.
func restoreOutside(ctx context.Context, maps, from *raster.Planes, areas []*area) {
	eachRow(ctx, maps, func(y int) {
		for x := range maps.Width {
			outside, i := float32(1), y*maps.Width+x
			for _, a := range areas {
				outside -= a.cover[0].Channel[0][i]
			}
			for c := 0; c < channels && outside > 1e-4; c++ {
				maps.Channel[c][i] += outside * (from.Channel[c][i] - maps.Channel[c][i])
			}
		}
	})
}
