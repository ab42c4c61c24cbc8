// Package patch moves a picture toward the texture of examples, by lowering a sliced loss between their patches.
//
// A patch is 5 x 5 pixels of every channel, at any level of a pyramid whose level 0 is the picture itself. The package gives
// channels no meaning: scale them so that equal differences matter equally.
package patch

import (
	"context"
	"math/rand/v2"

	"monge/engine/parallel"
	"monge/engine/raster"
	"monge/engine/sliced"
)

const (
	side     = 5 // the width and height of a patch
	radius   = side / 2
	overhang = side - 1 // how many more pixels than patches a row of patches has
)

// Example is a picture, or a part of one, whose texture is wanted. Its pixels are the size of those of level 0.
type Example struct {
	Pyramid Pyramid // with the problem's levels and channels; examples may share one, and its finest levels may be nil
	Mask    *Mask   // nil for all of it
	Weight  float64 // beside the region's other examples; positive
}

// Region is a part of the picture with its own examples. Only patches that lie wholly inside a mask count, on either side,
// so a region is left alone at levels where it, or each of its examples, is too thin to hold one.
type Region struct {
	Mask     *Mask // nil for all of it; regions should not overlap
	Examples []Example
	// Alone says that the picture is this region's only, and goes on past the mask in the same manner. Then nothing is eroded
	// on the picture's side: every patch centered in the mask counts, and those around it move along, so no rim shows.
	Alone bool
}

// Problem describes the picture that will be moved, at level 0.
type Problem struct {
	Width, Height, Channels int
	Wrap                    bool // whether its opposite edges meet
	Levels                  int
	Regions                 []Region
	// Hold, which may be nil, changes each level in each step, just before it is matched. The finer ones follow.
	Hold func(ctx context.Context, level int, picture *raster.Planes) error
}

// Settings steer a Matcher. Zero settings work.
type Settings struct {
	Loss       sliced.Loss
	Directions int // in one step at one level; a third of a patch's values by default
	Seed       uint64
	// LeastPatches is how many an example needs at a level to count there. A few describe no texture that could go on.
	LeastPatches int
}

// Matcher takes the steps. It is not safe for concurrent use, and runs on every core.
type Matcher struct {
	problem  Problem
	settings Settings
	random   *rand.Rand
	levels   []*level
	scratch  []*scratch // one a worker
	samples  []float32  // the projections of one region's sampled patches, a row a direction
	moves    []sliced.Moves
	parents  map[*Region]*windows // of the latest graft
}

// New prepares a Matcher. Equal arguments and calls give equal results.
func New(ctx context.Context, problem Problem, settings Settings) (*Matcher, error) {
	if settings.Directions == 0 {
		settings.Directions = 8 * problem.Channels
	}
	m := &Matcher{problem: problem, settings: settings, random: rand.New(rand.NewPCG(settings.Seed, 0))}
	m.moves = make([]sliced.Moves, settings.Directions)
	for range parallel.Workers() {
		m.scratch = append(m.scratch, newScratch(problem.Channels, settings.Directions, m.edges()))
	}
	m.levels, m.parents = make([]*level, problem.Levels), map[*Region]*windows{}
	return m, ctx.Err()
}

func (m *Matcher) edges() edges { return edges{m.problem.Wrap} }

// Step moves a picture that has the size of the given level, in place, matching that level and every coarser one, the
// coarsest first. The change is a preconditioned gradient step of a safe length, in the picture's own units: a caller with
// a model behind the pixels can step a copy and treat the difference as the residual to fit.
// It returns the mean loss that it met, which is noisy, as each step draws new directions.
func (m *Matcher) Step(ctx context.Context, picture *raster.Planes, first int) (float64, error) {
	loss, err := m.step(ctx, picture, first)
	return loss / float64(len(m.levels)-first), err
}

func (m *Matcher) step(ctx context.Context, picture *raster.Planes, index int) (loss float64, err error) {
	l, err := m.level(ctx, index)
	if err != nil {
		return 0, err
	}
	if index+1 < len(m.levels) {
		if err := l.down.Set(ctx, l.coarse, picture); err != nil {
			return 0, err
		}
		Copy(l.before, l.coarse)
		if loss, err = m.step(ctx, l.coarse, index+1); err != nil {
			return 0, err
		}
		AddScaled(l.coarse, -1, l.before)
		if err := l.up.Add(ctx, picture, l.coarse); err != nil {
			return 0, err
		}
	}
	if m.problem.Hold != nil {
		if err := m.problem.Hold(ctx, index, picture); err != nil {
			return 0, err
		}
	}
	own, err := m.match(ctx, l, picture)
	return loss + own, err
}
