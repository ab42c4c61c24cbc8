package material_test

import (
	"context"
	"testing"

	"monge/engine/example"
	"monge/engine/material"
	"monge/engine/raster"
)

func BenchmarkSolve1024(b *testing.B) {
	bricks, cobbles := builtIn(b, example.Bricks, 1024), builtIn(b, example.Cobbles, 1024)
	for name, e := range map[string]material.Example{"Photo": photoExample(lit(b, cobbles, nil, photoLamp)), "Material": {Material: cobbles, Weight: 1}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(b, bricks, e, defaults())
			}
		})
	}
}

// BenchmarkFirstDraft times all from decoded files to the first lit picture, of 1024 x 1024 pixels.
func BenchmarkFirstDraft(b *testing.B) {
	set, photo := builtIn(b, example.Bricks, 1024), stored(b, example.Cobbles.Photo(1024), 1024, 1024)
	for b.Loop() {
		var fresh material.Set
		for kind, m := range set {
			if m.Picture != nil {
				fresh[kind] = material.NewMap(m.Picture.Scaled(1024, 1024), m.Storage)
			}
		}
		ctx, stop := context.WithCancel(b.Context())
		settings := defaults()
		settings.Drafts, settings.Progress = true, func(_ float64, draft *material.Change) {
			if draft != nil {
				display(b, material.NewSurface(&fresh, draft, material.Uniform(1), 1024, 1024).Lit(material.DefaultLamp))
				stop()
			}
		}
		problem := material.Problem{Set: &fresh, Regions: []material.Region{{Examples: []material.Example{photoExample(photo)}}}}
		if _, err := material.Solve(ctx, problem, settings); err == nil {
			b.Fatal("there was no draft")
		}
		stop()
	}
}

func BenchmarkRelight1024(b *testing.B) {
	surface, lamp := material.NewSurface(builtIn(b, example.Bricks, 1024), nil, nil, 1024, 1024), material.DefaultLamp
	display(b, surface.Lit(lamp))
	for b.Loop() {
		lamp.X += 0.001
		display(b, surface.Lit(lamp))
	}
}

func display(b *testing.B, picture raster.Source) {
	if _, err := raster.Display(b.Context(), picture, picture.Format().Bounds()); err != nil {
		b.Fatal(err)
	}
}
