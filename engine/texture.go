package engine

import (
	"context"
	"fmt"
	"slices"

	"monge/engine/label"
	"monge/engine/patch"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/sliced"
	"monge/engine/texture"
)

const matchingTexture = "Matching texture"

// textureOutcome is a solved project in texture mode.
type textureOutcome struct {
	labels  *label.Map // may be nil
	keys    []project.Color
	regions []region
	changed *texture.Picture
}

func (o *textureOutcome) picture(v view) raster.Source {
	strengths := planeStrengths(o.regions, o.keys, v)
	if slices.Max(strengths) == 0 {
		return v.before
	}
	if o.labels == nil {
		strengths = strengths[len(o.keys):]
	}
	return o.changed.Over(v.before, o.labels, strengths)
}

// textureKey names a transferred texture.
type textureKey struct {
	project.TextureSettings
	seed    int
	regions uint64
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
	show := func(o outcome, draft bool) *Result {
		return &Result{Image: colored.Image, Draft: draft, Notices: colored.Notices, outcome: o}
	}
	result := func(changed *texture.Picture, draft bool) *Result {
		return show(&textureOutcome{in.image.labels, colors.keys, colors.regions, changed}, draft)
	}
	changed, err := remember(ctx, in.image.cache, in.textureKey(colors.regions), func() (*texture.Picture, int, error) {
		if l.drafts {
			l.report(Progress{Stage: matchingTexture, Draft: show(colors, true)})
		}
		changed, err := texture.Transfer(ctx, in.textureProblem(colors), textureSettings(p, l, result))
		if err != nil {
			return nil, 0, err
		}
		return changed, changed.Bytes(), nil
	})
	if err != nil {
		return nil, err
	}
	return result(changed, false), nil
}

func textureSettings(p project.Project, l listener, result func(*texture.Picture, bool) *Result) texture.Settings {
	t, progress := p.Texture, Progress{Stage: matchingTexture}
	settings := texture.Settings{Loss: sliced.Loss(t.Loss), Layout: t.Layout, Scale: t.Scale, Tile: t.Tile, Seed: uint64(p.Common.Seed)}
	settings.Progress = func(fraction float64) {
		progress.Fraction = fraction
		l.report(progress)
	}
	if l.drafts {
		settings.Draft = func(draft *texture.Picture) {
			l.report(Progress{Stage: progress.Stage, Fraction: progress.Fraction, Draft: result(draft, true)})
		}
	}
	return settings
}

func (in *inputs) textureKey(regions []region) textureKey {
	inputs := []any{in.image.Digest}
	for _, r := range regions {
		key := fitSettings{}.key(r)
		inputs = append(inputs, in.image.part(r.planes...).key().planes, key.image.planes, key.examples, key.patch, key.paired)
	}
	return textureKey{in.project.Texture, in.project.Common.Seed, digestOf(inputs)}
}

// textureProblem starts from the matched colors at full strength, so that strengths only have to blend.
func (in *inputs) textureProblem(colors *colorOutcome) texture.Problem {
	full := project.Project{Images: []project.Image{project.NewImage(project.Picture{})}}
	problem := texture.Problem{Start: colors.picture(view{project: full, before: raster.Convert(in.image.Image, in.image.Working.Space), depth: 16})}
	for _, r := range colors.regions {
		region := texture.Region{Mask: in.image.visibleMask(in.image.cover(r.planes))}
		for _, p := range r.examples {
			example := texture.Example{Picture: p.Pyramid, Format: p.Image.Format(), Mask: p.visibleMask(p.weightPlane()), Weight: p.weight}
			region.Examples = append(region.Examples, example)
		}
		problem.Regions = append(problem.Regions, region)
	}
	return problem
}

// visibleMask is a part of the working copy without what is transparent. It may change the weights; nil stands for all.
func (in input) visibleMask(weights *raster.Planes) *patch.Mask {
	const leastAlpha = 0.05
	working := in.Working
	if len(working.Channel) > 3 {
		if weights == nil {
			weights = &raster.Planes{Channel: [][]float32{slices.Repeat([]float32{1}, working.Width*working.Height)}}
		}
		for i, alpha := range working.Channel[3] {
			if alpha < leastAlpha {
				weights.Channel[0][i] = 0
			}
		}
	}
	if weights == nil {
		return nil
	}
	return patch.NewMask(working.Width, working.Height, weights.Channel[0])
}
