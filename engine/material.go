package engine

import (
	"context"
	"slices"
	"sync"

	"monge/engine/label"
	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/sliced"
)

// materialOutcome is a solved project in material mode.
type materialOutcome struct {
	image   input
	keys    []project.Color
	regions []region
	files   *mapset.Files
	change  *material.Change
}

func (e *Engine) solveMaterial(ctx context.Context, p project.Project, l listener) (*Result, error) {
	sides := e.sides(p)
	failures := make([]error, len(sides))
	var opening sync.WaitGroup // beside load, which opens only the color maps
	for i, s := range sides {
		if s.Maps != nil {
			opening.Go(func() { _, failures[i] = openMaterial(ctx, s.cache, s.Maps) })
		}
	}
	in, err := e.load(ctx, p)
	opening.Wait()
	if i := slices.IndexFunc(failures, func(err error) bool { return err != nil }); i >= 0 {
		err = failures[i]
	}
	if err != nil {
		return nil, err
	}
	regions, notices, err := in.regions(ctx)
	if err != nil {
		return nil, err
	}
	own, err := openMaterial(ctx, in.image.cache, mapset.MapsOf(p.Images[p.Current].Picture))
	if err != nil {
		return nil, err
	}
	result := func(change *material.Change, draft bool) *Result {
		return &Result{
			Image: in.image.Picture, Draft: draft, Notices: slices.Concat(in.notices(), own.Notices, notices),
			outcome: &materialOutcome{in.image, label.KeysOf(in.project.Labels), regions, own.Files, change},
		}
	}
	problem, key, err := in.materialProblem(ctx, own, regions)
	if err != nil {
		return nil, err
	}
	change, err := remember(ctx, in.image.cache, key, func() (*material.Change, int, error) {
		change, err := material.Solve(ctx, problem, materialSettings(p, l, result))
		return change, change.Bytes(), err
	})
	if err != nil {
		return nil, err
	}
	return result(change, false), nil
}

// materialKey names a solved material.
type materialKey struct {
	settings project.MaterialSettings
	common   project.CommonSettings
	inputs   uint64
}

func (in *inputs) materialProblem(ctx context.Context, own *openSet, regions []region) (material.Problem, materialKey, error) {
	problem, inputs := material.Problem{Set: &own.Set}, []any{own.maps}
	for _, r := range regions {
		region := material.Region{Cover: in.image.cover(r.planes)}
		if r.everywhere != nil {
			region.Measured = r.measured.weightPlane()
		}
		inputs = append(inputs, in.image.part(r.planes...).key().planes, r.measured.key().planes)
		for _, p := range r.examples {
			example := material.Example{Photo: p.Pyramid, Size: p.Image.Format().Bounds().Max, Crop: p.crop, Weights: p.weightPlane(), Weight: p.weight}
			if p.maps != nil {
				set, err := openMaterial(ctx, p.cache, p.maps)
				if err != nil {
					return problem, materialKey{}, err
				}
				example.Material, inputs = &set.Set, append(inputs, set.maps)
			}
			region.Examples, inputs = append(region.Examples, example), append(inputs, p.Digest, p.crop, p.key().planes, p.weight)
		}
		problem.Regions = append(problem.Regions, region)
	}
	return problem, materialKey{in.project.Material, in.project.Common, digestOf(inputs)}, nil
}

// cover is how much of each pixel of the working copy lies in some planes of its labels, or nil for a picture without labels.
func (in input) cover(planes []int) *raster.Planes {
	if in.labels == nil {
		return nil
	}
	cover := raster.NewPlanes(in.Working.Width, in.Working.Height, 1)
	for _, plane := range planes {
		for i, v := range in.labels.Cover.Channel[plane] {
			cover.Channel[0][i] += v
		}
	}
	return cover
}

func (p part) weightPlane() *raster.Planes {
	if weights := p.weights(); weights != nil {
		return &raster.Planes{Width: p.Working.Width, Height: p.Working.Height, Channel: [][]float32{weights}}
	}
	return nil
}

func materialSettings(p project.Project, l listener, result func(*material.Change, bool) *Result) material.Settings {
	m := p.Material
	return material.Settings{
		Loss: sliced.Loss(m.Loss), Layout: m.Layout, Scale: m.Scale, Relief: m.Relief, Seed: uint64(p.Common.Seed), Drafts: l.drafts,
		Locked: [...]bool{m.LockColor, m.LockNormal, m.LockRoughness, m.LockMetalness, m.LockHeight, m.LockOcclusion},
		Progress: func(fraction float64, draft *material.Change) {
			progress := Progress{Stage: "Matching the material", Fraction: fraction}
			if draft != nil {
				progress.Draft = result(draft, true)
			}
			l.report(progress)
		},
	}
}

// amount is the strength at each pixel, with the labels' borders as sharp as the color map's edges.
func (o *materialOutcome) amount(v view) material.Amount {
	strengths := planeStrengths(o.regions, o.keys, v)
	if o.image.labels == nil {
		return material.Uniform(strengths[len(o.keys)])
	}
	return func(w, h int) func(x, y int, amounts []float32) {
		guide := raster.Convert(o.image.Scaled(w, h), o.image.Working.Space)
		samplers := sync.Pool{New: func() any { return o.image.labels.Sampler(w, h) }}
		return func(x, y int, amounts []float32) {
			sampler, pixels := samplers.Get().(*label.Sampler), raster.Borrow(guide.Format().Channels(), len(amounts))
			defer samplers.Put(sampler)
			defer pixels.Release()
			guide.ReadRow(x, y, pixels.Row)
			clear(amounts)
			for _, run := range sampler.Row(x, y, pixels.Row) {
				addRun(amounts[run.Lo:run.Hi], run, strengths)
			}
		}
	}
}

func addRun(amounts []float32, run label.Run, strengths []float32) {
	for i, plane := range run.Labels {
		for x := range amounts {
			if run.Weights == nil {
				amounts[x] = strengths[plane]
			} else {
				amounts[x] += strengths[plane] * run.Weights[i][x]
			}
		}
	}
}

func (o *materialOutcome) picture(v view) raster.Source {
	format := v.before.Format()
	return material.NewSurface(&o.files.Set, o.change, o.amount(v), format.Width, format.Height).Lit(material.DefaultLamp)
}

// Surface is the changed material at any size, to be lit or looked at map by map, or nil if the result is of another mode.
// Like Picture, it takes only the strengths from p.
func (r *Result) Surface(p project.Project, width, height int) *material.Surface {
	o, ok := r.outcome.(*materialOutcome)
	if !ok {
		return nil
	}
	return material.NewSurface(&o.files.Set, o.change, o.amount(view{project: p}), width, height)
}

// export writes the set into a folder, and returns notices.
func (o *materialOutcome) export(ctx context.Context, p project.Project, folder string, options ExportOptions) ([]string, error) {
	return o.files.Export(ctx, o.change, o.amount(view{project: p}), folder, mapset.Options{Overwrite: options.Overwrite, Progress: options.Progress})
}
