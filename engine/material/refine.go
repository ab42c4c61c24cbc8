package material

import (
	"context"
	"math"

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

// levels is the height of the pyramid, whose top has 48 to 96 pixels along the tile's longer side.
func (s *solver) levels() int {
	return max(1, int(math.Log2(float64(max(s.before.Width, s.before.Height))/24)))
}

// octaves is the number of those in which relief is measured and shaped.
func (s *solver) octaves() int { return s.levels() + 1 }

// stepsAt and matchesAt, which counts the matcher's steps within one, spend more where they are cheap.
func stepsAt(level int) int   { return 6 + 2*min(level, 1) }
func matchesAt(level int) int { return 1 + min(level, 1) }

// refine goes from coarse to fine, and returns the changed maps. Each level takes over the change of the one before.
func (s *solver) refine(ctx context.Context, m model, areas []*area, from *raster.Planes, report func(float64, *Change)) (*raster.Planes, error) {
	start := clone(ctx, from)
	if m.start(ctx, start); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if s.sketches {
		s.restoreForms(ctx, m, start, areas, 0)
		return start, nil
	}
	starts := pyramid(ctx, start, s.levels())
	first, done, work := max(0, len(starts)-2), 0.0, 0.0 // the top level is matched only along with the others
	cost := func(level int) float64 {
		return float64(matchesAt(level) * (starts[level].Width*starts[level].Height + 1<<16))
	}
	for level := range first + 1 {
		work += float64(stepsAt(level)) * cost(level)
	}
	var maps *raster.Planes
	for level := first; level >= 0; level-- {
		hold, coarser := newLayout(ctx, starts[level], areas, s.Layout), maps
		if maps = starts[level]; coarser != nil {
			addResized(ctx, maps, difference(ctx, coarser, halve(ctx, maps)))
		}
		keep := math.Pow(s.Layout, 0.45*float64(1+first-level)) // the finer, the less
		if err := m.open(ctx, maps, level, float32(keep)); err != nil {
			return nil, err
		}
		for left := stepsAt(level); left > 0; left-- {
			if err := m.step(ctx, maps, level, left); err != nil {
				return nil, err
			}
			if left > 1 && left%2 == 1 {
				hold.apply(ctx, maps)
			}
			done += cost(level)
			report(0.95*done/work, nil)
		}
		s.restoreForms(ctx, m, maps, areas, level)
		if s.Drafts && level > 0 && max(maps.Width, maps.Height) >= draftSide {
			if draft := s.changeTo(ctx, s.Set.read(ctx, maps.Width, maps.Height), clone(ctx, maps)); ctx.Err() == nil {
				report(0.95*done/work, draft)
			}
		}
	}
	restoreOutside(ctx, maps, from, areas)
	return maps, ctx.Err()
}

func (s *solver) restoreForms(ctx context.Context, m model, maps *raster.Planes, areas []*area, level int) {
	if !m.changes()[Normal] {
		return
	}
	slopes, covers := Normal.in(maps), make([]*raster.Planes, len(areas))
	for i, a := range areas {
		covers[i] = a.cover[level]
	}
	original := pyramid(ctx, Normal.in(s.before), level+1)[level]
	addScaled(ctx, slopes, 1, missingForms(ctx, slopes, original, covers, s.octaves()-level, s.Layout))
}
