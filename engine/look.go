package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"monge/engine/label"
	"monge/engine/lut"
	"monge/engine/project"
	"monge/engine/raster"
)

// lookFile is an open LUT.
type lookFile struct {
	*lut.LUT
	digest string
}

func (e *Engine) openLook(ctx context.Context, f project.File) (lookFile, error) {
	look, err := readFile(ctx, e.references, "look", f.Path, func(ctx context.Context) (lookFile, int, error) {
		l, digest, err := lut.Read(ctx, f.Path)
		if err != nil {
			return lookFile{}, 0, err
		}
		return lookFile{l, digest}, l.Bytes(), nil
	})
	if err != nil {
		return lookFile{}, err
	}
	return look, unchanged(f, look.digest)
}

// lookOutcome is a project whose LUT stands in for the references. Each label gets it at its own strength.
type lookOutcome struct {
	look   *lut.LUT
	labels *label.Map // may be nil
	all    []project.Label
}

func (e *Engine) solveLook(ctx context.Context, p project.Project) (*Result, error) {
	image := e.sides(p)[0]
	look, err := e.openLook(ctx, p.Look)
	if err != nil {
		return nil, err
	}
	picture, err := open(ctx, image.cache, image.File)
	if err != nil {
		return nil, err
	}
	if p, err = e.AdoptMasks(ctx, p); err != nil {
		return nil, err
	}
	labels, err := image.labels(ctx, label.KeysOf(p.Labels))
	if err != nil {
		return nil, err
	}
	r := &Result{Image: picture, Summary: "LUT", Notices: slices.Clone(picture.Notices), outcome: &lookOutcome{look.LUT, labels, p.Labels}}
	space := picture.Image.Format().Space
	mismatch := fmt.Sprintf("%s is for %s and %s is in %s", filepath.Base(p.Look.Path), look.SpaceName, filepath.Base(picture.Path), lut.NameOf(space))
	if look.Converts(space) {
		r.Notices = append(r.Notices, mismatch+", so the colors are converted for it and back.")
	} else if look.Space == nil && look.SpaceName != "" && look.SpaceName != lut.NameOf(space) {
		r.Notices = append(r.Notices, mismatch+", so the look will differ. The LUT acts on the numbers as they are.")
	}
	return r, nil
}

func (o *lookOutcome) regionMap() (*label.Map, []project.Label) { return o.labels, o.all }

func (o *lookOutcome) strength(plane int, v view) float32 {
	switch {
	case plane == len(o.all):
		return float32(v.strength())
	case o.all[plane].Action == project.ActionKeep:
		return 0
	}
	return float32(v.strength() * v.labelStrength(o.all[plane].Key))
}

func (o *lookOutcome) planePicture(plane int, v view) raster.Source {
	return o.apply(v.before, nil, []float32{o.strength(plane, v)})
}

func (o *lookOutcome) picture(v view) raster.Source {
	if o.labels == nil {
		return o.planePicture(len(o.all), v)
	}
	strengths := make([]float32, len(o.all)+1)
	for plane := range strengths {
		strengths[plane] = o.strength(plane, v)
	}
	return o.apply(v.before, o.labels, strengths)
}

func (o *lookOutcome) apply(before raster.Source, labels *label.Map, strengths []float32) raster.Source {
	if slices.Max(strengths) == 0 {
		return before
	}
	s := &looked{before: before, format: before.Format(), mapRow: o.look.Mapper(before.Format().Space), strengths: strengths}
	s.format.Gray = false
	if labels != nil {
		s.samplers = &sync.Pool{New: func() any { return labels.Sampler(s.format.Width, s.format.Height) }}
	}
	return s
}

// looked is a picture seen through a LUT.
type looked struct {
	before    raster.Source
	format    raster.Format
	mapRow    func(raster.Row)
	strengths []float32  // for each plane of the labels, or just one
	samplers  *sync.Pool // nil without labels
}

func (s *looked) Format() raster.Format { return s.format }

func (s *looked) ReadRow(x, y int, row raster.Row) {
	s.before.ReadRow(x, y, row)
	if s.samplers == nil && s.strengths[0] == 1 {
		s.mapRow(row)
		return
	}
	scratch := raster.Borrow(4, len(row[0]))
	defer scratch.Release()
	after, amounts := scratch.Row[:3], scratch.Row[3]
	runs := []label.Run{{Hi: len(amounts), Labels: []int{0}}}
	if s.samplers != nil {
		sampler := s.samplers.Get().(*label.Sampler)
		defer s.samplers.Put(sampler)
		runs = sampler.Row(x, y, row)
	}
	for _, run := range runs {
		run.Mix(amounts, func(plane int) float32 { return s.strengths[plane] })
	}
	for c := range after {
		copy(after[c], row[c])
	}
	s.mapRow(after)
	for c := range after {
		for i, amount := range amounts {
			row[c][i] += amount * (after[c][i] - row[c][i])
		}
	}
}
