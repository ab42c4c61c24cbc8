package engine

import (
	"context"
	"fmt"
	"slices"

	"monge/engine/grade"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/sliced"
	"monge/engine/texture"
)

const (
	matchingTexture = "Matching texture"
	// keptLayerBytes is what earlier results may take, for undo, beside the far larger memory of a solve.
	keptLayerBytes = 400 << 20
)

// textureOutcome is a solved project in texture mode.
type textureOutcome struct {
	colors *colorOutcome
	layers []*texture.Layer // one for each region; nil where only the colors are there yet
}

func (o *textureOutcome) picture(v view) raster.Source {
	strengths := planeStrengths(o.colors.regions, o.colors.keys, v)
	if slices.Max(strengths) == 0 {
		return v.before
	}
	blend, format := texture.Blend{Labels: o.colors.image.labels, Guide: raster.Convert(v.before, o.colors.image.Working.Space)}, v.before.Format()
	for i, r := range o.colors.regions {
		coat := texture.Coat{Strengths: make([]float32, len(strengths))}
		for _, plane := range r.planes {
			coat.Strengths[plane] = strengths[plane]
		}
		if o.layers[i] == nil {
			coat.Source, coat.Rect = o.colors.everywhere(i, blend.Guide), format.Bounds()
		} else {
			coat.Source, coat.Rect = o.layers[i].Scaled(format.Width, format.Height)
		}
		blend.Coats = append(blend.Coats, coat)
	}
	return blend.Over(v.before)
}

// everywhere is the image, at any size in its working space, with all of it in one region's colors at full strength.
func (o *colorOutcome) everywhere(region int, src raster.Source) raster.Source {
	return grade.Render(src, grade.Rendering{Layers: []grade.Layer{{Table: o.looks[region].table, Strength: 1}}, Clean: o.image.Working})
}

// textureSolve gathers the regions' layers as they arrive.
type textureSolve struct {
	listener
	*inputs
	textureOutcome
	notices     []string
	done, total float64 // areas of the picture
}

func (e *Engine) solveTexture(ctx context.Context, p project.Project, l listener) (*Result, error) {
	p.Color, p.Solver = project.New().Color, project.New().Solver // they are not on show in this mode
	in, err := e.load(ctx, p)
	if err != nil {
		return nil, err
	}
	format := in.image.Image.Format()
	if err := texture.CheckSize(format.Width, format.Height); err != nil {
		return nil, fmt.Errorf("%s: %w", in.image.Path, err)
	}
	colored, err := in.matchColors(ctx, listener{func(news Progress) { l.report(Progress{Stage: news.Stage, Draft: news.Draft}) }, l.drafts})
	if err != nil {
		return nil, err
	}
	colors := colored.outcome.(*colorOutcome)
	s := &textureSolve{listener: l, inputs: in, notices: colored.Notices}
	s.colors, s.layers = colors, make([]*texture.Layer, len(colors.regions))
	var fresh []int
	for i, r := range colors.regions {
		if !in.image.cache.has(s.key(r)) {
			fresh, s.total = append(fresh, i), s.total+s.areaOf(r)
		} else if err := s.transfer(ctx, i); err != nil {
			return nil, err
		}
	}
	if fresh != nil {
		trim[textureKey](in.image.cache, keptLayerBytes)
		if l.drafts {
			l.report(Progress{Stage: matchingTexture, Draft: s.result(true)})
		}
	}
	for _, i := range fresh {
		if err := s.transfer(ctx, i); err != nil {
			return nil, err
		}
		s.done += s.areaOf(colors.regions[i])
	}
	return s.result(false), nil
}

func (s *textureSolve) result(draft bool) *Result {
	return &Result{Image: s.image.Picture, Draft: draft, Notices: s.notices, outcome: &textureOutcome{s.colors, slices.Clone(s.layers)}}
}

// textureKey names a region's layer.
type textureKey struct {
	project.TextureSettings
	colors fitKey
	region partKey
}

func (s *textureSolve) key(r region) textureKey {
	return textureKey{s.project.Texture, fitSettingsOf(s.project).key(r), s.image.part(r.planes...).key()}
}

// transfer sets a region's layer.
func (s *textureSolve) transfer(ctx context.Context, index int) (err error) {
	r, t := s.colors.regions[index], s.project.Texture
	settings := texture.Settings{Loss: sliced.Loss(t.Loss), Layout: t.Layout, Scale: t.Scale, Tile: t.Tile, Seed: uint64(s.project.Common.Seed)}
	reached := 0.0
	settings.Progress = func(fraction float64) {
		reached = min(1, (s.done+fraction*s.areaOf(r))/s.total)
		s.report(Progress{Stage: matchingTexture, Fraction: reached})
	}
	if s.drafts {
		settings.Draft = func(draft *texture.Layer) {
			s.layers[index] = draft
			s.report(Progress{Stage: matchingTexture, Fraction: reached, Draft: s.result(true)})
		}
	}
	s.layers[index], err = remember(ctx, s.image.cache, s.key(r), func() (*texture.Layer, int, error) {
		layer, err := texture.Transfer(ctx, s.problem(index), settings)
		if err != nil {
			return nil, 0, err
		}
		return layer, layer.Bytes(), nil
	})
	return err
}

func (s *textureSolve) problem(index int) texture.Problem {
	r, src := s.colors.regions[index], raster.Convert(s.image.Image, s.image.Working.Space)
	problem := texture.Problem{Start: s.colors.everywhere(index, src), Cover: s.image.visibleOf(s.image.cover(r.planes))}
	for _, p := range r.examples {
		problem.Examples = append(problem.Examples, texture.Example{
			Picture: p.Pyramid, Format: p.Image.Format(), Cover: p.visibleOf(p.weightPlane()), Weight: p.weight,
		})
	}
	return problem
}

// visibleOf clears the weights of the working copy's transparent pixels. Nil weights stand for all of it.
func (in input) visibleOf(weights *raster.Planes) *raster.Planes {
	const leastAlpha = 0.01
	working := in.Working
	if len(working.Channel) < 4 {
		return weights
	}
	if weights == nil {
		weights = &raster.Planes{Width: working.Width, Height: working.Height, Channel: [][]float32{slices.Repeat([]float32{1}, len(working.Channel[3]))}}
	}
	for i, alpha := range working.Channel[3] {
		if alpha < leastAlpha {
			weights.Channel[0][i] = 0
		}
	}
	return weights
}
