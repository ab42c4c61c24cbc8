package texture

import (
	"context"
	"math"
	"math/rand/v2"

	"monge/engine/parallel"
	"monge/engine/patch"
	"monge/engine/raster"
)

const (
	// momentum carries each step into the next. It runs out over the last coolingSteps at full size, which settles the noise.
	momentum     = 0.8
	coolingSteps = 4
	// leastPatches keeps a small reference out of the coarse levels, where matching its few patches would draw a grid.
	leastPatches = 256
)

// stepsAt is the number of steps at a level. Coarse ones are cheap, and decide the shapes.
func stepsAt(level int) int { return [...]int{12, 16, 20}[min(level, 2)] }

type solver struct {
	Settings
	canvas      *canvas
	start       patch.Pyramid // each level is used up as the solve reaches it
	examples    []patch.Example
	matcher     *patch.Matcher
	done, total float64 // work, as counted by cost
}

func newSolver(ctx context.Context, problem Problem, settings Settings) (*solver, error) {
	format := problem.Start.Format()
	cell := layoutCell(format.Width, format.Height, settings.Layout)
	levels := max(2, int(math.Round(math.Log2(cell))))
	c, err := newCanvas(ctx, problem, settings.Tile)
	if err != nil {
		return nil, err
	}
	s := &solver{Settings: settings, canvas: c}
	lab, err := c.start(ctx)
	if err != nil {
		return nil, err
	}
	if s.start, err = patch.NewPyramid(ctx, lab, levels, s.Tile); err != nil {
		return nil, err
	}
	for level := range levels {
		s.total += float64(stepsAt(level)) * cost(s.start[level])
	}
	s.examples, err = problem.examples(ctx, settings.Scale, levels)
	if err != nil {
		return nil, err
	}
	layout := newLayout(s.start, cell, settings)
	s.matcher, err = patch.New(ctx, patch.Problem{
		Width: lab.Width, Height: lab.Height, Channels: 3, Wrap: s.Tile, Levels: levels, Hold: layout.hold,
		Regions: []patch.Region{{Mask: c.mask, Examples: s.examples, Alone: true}},
	}, patch.Settings{Loss: s.Loss, Seed: s.Seed, LeastPatches: leastPatches})
	return s, err
}

// cost is in proportion to the time of a step: each pixel moves, and up to a limit it is also measured.
func cost(p *raster.Planes) float64 {
	pixels := float64(p.Width * p.Height)
	return pixels + 1.5*min(pixels, 1<<14)
}

func (s *solver) solve(ctx context.Context) (*raster.Planes, error) {
	var change *raster.Planes // from the start, at the last level
	for level := len(s.start) - 1; ; level-- {
		picture := s.start[level]
		if level > 0 {
			picture = patch.Clone(picture)
		}
		if change == nil {
			s.stir(picture)
		} else {
			up := patch.NewResizer(change.Width, change.Height, picture.Width, picture.Height, s.Tile)
			if err := up.Add(ctx, picture, change); err != nil {
				return nil, err
			}
			if err := s.matcher.Graft(ctx, picture, level, float32(0.9*s.Layout)); err != nil {
				return nil, err
			}
		}
		if err := s.descend(ctx, picture, level); err != nil || level == 0 {
			return picture, err
		}
		if s.Draft != nil {
			draft, err := s.canvas.layer(ctx, picture)
			if err != nil {
				return nil, err
			}
			s.Draft(draft)
		}
		patch.AddScaled(picture, -1, s.start[level])
		change, s.start[level] = picture, nil
	}
}

// stir adds noise too faint to see. In a flat picture the steps would otherwise amplify rounding, which follows the edges.
func (s *solver) stir(lab *raster.Planes) {
	random := rand.New(rand.NewPCG(s.Seed, 1))
	for i := range lab.Channel[0] {
		lab.Channel[0][i] += 0.1 * (random.Float32() - 0.5)
	}
}

// descend takes a level's steps, with Nesterov's momentum.
func (s *solver) descend(ctx context.Context, picture *raster.Planes, level int) error {
	previous := raster.NewPlanes(picture.Width, picture.Height, 3)
	for left := stepsAt(level); left > 0; left-- {
		carried := float32(momentum)
		if left == stepsAt(level) {
			carried = 0
		} else if level == 0 {
			carried *= min(1, float32(left)/coolingSteps)
		}
		if err := coast(ctx, picture, previous, carried); err != nil {
			return err
		}
		if _, err := s.matcher.Step(ctx, picture, level); err != nil {
			return err
		}
		if s.done += cost(picture); s.Progress != nil {
			s.Progress(s.done / s.total)
		}
	}
	return nil
}

// coast repeats a part of the picture's change since previous, which then becomes the picture as it was.
func coast(ctx context.Context, picture, previous *raster.Planes, part float32) error {
	return parallel.TryChunks(ctx, picture.Width*picture.Height, 1<<14, func(_, lo, hi int) {
		for c, values := range picture.Channel {
			values, before := values[lo:hi], previous.Channel[c][lo:hi]
			for i, v := range values {
				values[i], before[i] = v+part*(v-before[i]), v
			}
		}
	})
}
