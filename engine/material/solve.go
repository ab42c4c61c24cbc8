package material

import (
	"context"
	"errors"
	"math"
	"slices"

	"monge/engine/raster"
	"monge/engine/sliced"
)

// Problem is a material, and what its parts should look like.
type Problem struct {
	Set     *Set
	Regions []Region // what lies in none of them is left as it is
}

// Region is a part of the material with examples of its own. Its planes have one channel, and any size.
type Region struct {
	Cover    *raster.Planes // how much of each point belongs to it; nil for all
	Measured *raster.Planes // the part that is compared with the examples, if that is less than Cover
	Examples []Example      // at least one
}

// Settings steer Solve.
type Settings struct {
	Loss   sliced.Loss
	Layout float64 // from 0 to 1: down to how small a size the material's own shapes are held
	Scale  float64 // at 1, an example's longer side spans the tile's
	Relief float64 // multiplies the relief that is read from a photo
	Locked [Kinds]bool
	Seed   uint64
	Drafts bool // whether Progress gets drafts, which have no effect on the result
	// Progress may be nil. Its draft is nil when there is no new one.
	Progress func(fraction float64, draft *Change)
}

const (
	largestSide = 2048 // of the working size; a larger set keeps its own finer detail
	leastSide   = 512  // to which a small example brings the working size down
	draftSide   = 128
	// mostEnlargement is how far an example is stretched; further, it would ask for blur.
	mostEnlargement = 1.3
)

// Solve finds the change that makes a material look like its examples.
func Solve(ctx context.Context, problem Problem, settings Settings) (*Change, error) {
	if settings.Scale <= 0 {
		return nil, errors.New("the scale must be positive")
	}
	if settings.Progress == nil {
		settings.Progress = func(float64, *Change) {}
	}
	side := problem.workingSide(settings.Scale)
	if settings.Drafts && side > 2*draftSide {
		sketch := newSolver(ctx, problem, settings, draftSide)
		sketch.sketches = true
		draft, err := sketch.solve(ctx)
		if err != nil {
			return nil, err
		}
		settings.Progress(0, draft)
	}
	return newSolver(ctx, problem, settings, side).solve(ctx)
}

// workingSide is the longer side at which to solve: the set's own, unless an example has too few pixels for that.
func (p Problem) workingSide(scale float64) int {
	own := min(max(p.Set.Size()), largestSide)
	side := float64(own)
	for _, r := range p.Regions {
		for _, e := range r.Examples {
			if has := e.side(p.Set) / scale; has*mostEnlargement < float64(own) {
				side = min(side, has)
			}
		}
	}
	return min(own, max(int(side), leastSide))
}

// solver works at one size.
type solver struct {
	Problem
	Settings
	before   *raster.Planes
	changes  [Kinds]bool
	sketches bool // whether it stops after the start, for the first draft
}

func newSolver(ctx context.Context, problem Problem, settings Settings, side int) *solver {
	w, h := problem.Set.Size()
	w, h = scaled(w, h, float64(side)/float64(max(w, h)))
	return &solver{Problem: problem, Settings: settings, before: problem.Set.read(ctx, w, h)}
}

func scaled(w, h int, factor float64) (int, int) {
	return max(1, int(math.Round(float64(w)*factor))), max(1, int(math.Round(float64(h)*factor)))
}

// solve treats the regions that follow only materials, and then those that follow photos.
func (s *solver) solve(ctx context.Context) (*Change, error) {
	var joint, photographed []Region
	for _, r := range s.Regions {
		if slices.ContainsFunc(r.Examples, func(e Example) bool { return e.Material == nil }) {
			photographed = append(photographed, r)
		} else {
			joint = append(joint, r)
		}
	}
	maps, done := s.before, 0.0
	for _, group := range []struct {
		regions  []Region
		newModel func(context.Context, *solver, []*area) (model, error)
	}{{joint, newJointModel}, {photographed, newPhotoModel}} {
		if group.regions == nil {
			continue
		}
		share := 1.0
		if joint != nil && photographed != nil {
			share = 0.5
		}
		areas := s.areasOf(ctx, group.regions)
		m, err := group.newModel(ctx, s, areas)
		if err != nil {
			return nil, err
		}
		if m == nil || m.changes() == ([Kinds]bool{}) {
			continue
		}
		for kind, changes := range m.changes() {
			s.changes[kind] = s.changes[kind] || changes
		}
		maps, err = s.refine(ctx, m, areas, maps, func(fraction float64, draft *Change) { s.Progress(done+share*fraction, draft) })
		if err != nil {
			return nil, err
		}
		done += share
	}
	if maps == s.before {
		return &Change{}, ctx.Err()
	}
	return s.changeTo(ctx, s.before, maps), ctx.Err()
}

// changeTo completes a material whose first four kinds are solved, and turns it into a Change.
func (s *solver) changeTo(ctx context.Context, before, after *raster.Planes) *Change {
	changes := s.changes
	for _, kind := range []Kind{Height, Occlusion} {
		changes[kind] = changes[Normal] && s.Set.Has(kind) && !s.Locked[kind]
	}
	followNormals(ctx, before, after, changes)
	change := new(Change)
	for kind := range Kinds {
		if !changes[kind] {
			continue
		}
		keep := float32(0)
		if own := s.Set[kind].Format; own.Width > after.Width || own.Height > after.Height {
			keep = detailToKeep(ctx, kind, kind.in(before), kind.in(after))
			addScaled(ctx, kind.in(after), -keep, kind.in(before))
		}
		change.kinds[kind] = newKindChange(ctx, keep, kind.in(after))
	}
	return change
}

// detailToKeep is the factor for a map's detail that is finer than the working size: that by which its finest octave changed,
// and less where that octave is no longer the map's own.
func detailToKeep(ctx context.Context, kind Kind, before, after *raster.Planes) float32 {
	if kind >= Height {
		return 1
	}
	was, is := without(ctx, before, halve(ctx, before)), without(ctx, after, halve(ctx, after))
	was2, is2 := inner(ctx, was, was)+1e-9, inner(ctx, is, is)+1e-9
	kinship := max(inner(ctx, was, is)/math.Sqrt(was2*is2), 0.2)
	return min(root(kinship*is2/was2), mostReliefGain)
}
