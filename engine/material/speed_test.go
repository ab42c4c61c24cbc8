package material_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"monge/engine/example"
	"monge/engine/material"
	"monge/engine/raster"
)

// tiled repeats a picture 2 x 2, which is quicker than drawing it larger.
func tiled(b *testing.B, picture raster.Source) raster.Source {
	format := picture.Format()
	tile, err := raster.Shrink(b.Context(), picture, format.Width, format.Height)
	if err != nil {
		b.Fatal(err)
	}
	all := raster.NewPlanes(2*format.Width, 2*format.Height, 3)
	for c := range all.Channel {
		for y := range all.Height {
			copy(all.Row(c, y), slices.Repeat(tile.Row(c, y%tile.Height), 2))
		}
	}
	return all.Source(format)
}

// builtIn is a set of 1024 x 1024 pixels.
func builtIn(b *testing.B, s example.Surface) *material.Set {
	var set material.Set
	for kind, draw := range map[material.Kind]func(int) raster.Source{
		material.Color: s.Color, material.Normal: s.Normal, material.Roughness: s.Roughness, material.Height: s.Height,
	} {
		set[kind] = material.NewMap(tiled(b, draw(512)), material.Storage{Kind: kind})
	}
	return &set
}

func BenchmarkSolve1024(b *testing.B) {
	bricks, cobbles := builtIn(b, example.Bricks), builtIn(b, example.Cobbles)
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
	set, photo := builtIn(b, example.Bricks), tiled(b, example.Cobbles.Photo(512))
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
	surface, lamp := material.NewSurface(builtIn(b, example.Bricks), nil, nil, 1024, 1024), material.DefaultLamp
	display(b, surface.Lit(lamp))
	for b.Loop() {
		lamp.X += 0.001
		display(b, surface.Lit(lamp))
	}
}

// BenchmarkCancel reports the longest wait for a solve to end, of cancellations spread over its first second and a half.
func BenchmarkCancel(b *testing.B) {
	set, longest := builtIn(b, example.Bricks), time.Duration(0)
	problem := material.Problem{Set: set, Regions: []material.Region{{Examples: []material.Example{photoExample(lit(b, set, nil, photoLamp))}}}}
	for b.Loop() {
		for after := 20 * time.Millisecond; after < 1500*time.Millisecond; after = after * 3 / 2 {
			ctx, cancel := context.WithTimeout(b.Context(), after)
			deadline, _ := ctx.Deadline()
			if _, err := material.Solve(ctx, problem, defaults()); err != nil {
				longest = max(longest, time.Since(deadline))
			}
			cancel()
		}
	}
	b.ReportMetric(float64(longest.Milliseconds()), "ms-to-stop")
}

func display(b *testing.B, picture raster.Source) {
	if _, err := raster.Display(b.Context(), picture, picture.Format().Bounds()); err != nil {
		b.Fatal(err)
	}
}
