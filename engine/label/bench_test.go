package label

import (
	"image"
	"math/rand/v2"
	"testing"

	"monge/engine/example"
	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// The size of the guide of a 24 MP photo.
const guideWidth, guideHeight = 886, 591

var landscapeKeys = []project.Color{example.Sky, example.Hills, example.Water}

func landscape(b *testing.B) (*raster.Planes, *Mask) {
	return planesOf(b, example.Day.Picture(guideWidth, guideHeight)), must(Decode(example.Day.Mask(1500, 1000)))
}

func BenchmarkDecode24MP(b *testing.B) {
	mask := sourceOf(must(raster.Display(b.Context(), example.Day.Mask(6000, 4000), image.Rect(0, 0, 6000, 4000))))
	for b.Loop() {
		must(Decode(mask))
	}
}

func BenchmarkSnapMask(b *testing.B) {
	guide, mask := landscape(b)
	for b.Loop() {
		must(Build(b.Context(), guide, mask, nil, landscapeKeys))
	}
}

// BenchmarkStroke adds a stroke to 300 others, and readies the map for measuring and drawing.
func BenchmarkStroke(b *testing.B) {
	guide, _ := landscape(b)
	rng, painter := rand.New(rand.NewPCG(1, 1)), NewPainter(guide, nil, nil)
	strokes := []project.Stroke{line(project.ToolSmart, example.Water, 0.012, 0, 0.1, 0.9, 0.9, 0.9)}
	for range 299 {
		u, v := rng.Float64(), 0.4+0.3*rng.Float64()
		strokes = append(strokes, line(project.ToolBrush, example.Hills, 0.02, 0.5, u, v, u+0.1, v))
	}
	for _, tool := range []project.Tool{project.ToolBrush, project.ToolSmart} {
		b.Run(string(tool), func(b *testing.B) {
			must(painter.Build(b.Context(), strokes, landscapeKeys))
			for b.Loop() {
				stroke := line(tool, example.Sky, 0.03, 0.1, 0.1, 0.1, 0.4, 0.1+0.1*rng.Float64(), 0.7, 0.1)
				m := must(painter.Build(b.Context(), append(strokes, stroke), landscapeKeys))
				m.Core(0)
				m.Sampler(1, 1)
			}
		})
	}
}

func BenchmarkFirstSmartStroke(b *testing.B) {
	guide, _ := landscape(b)
	for b.Loop() {
		must(Build(b.Context(), guide, nil, []project.Stroke{line(project.ToolSmart, example.Sky, 0.012, 0, 0.1, 0.1, 0.7, 0.1)}, landscapeKeys))
	}
}

func BenchmarkSample24MP(b *testing.B) {
	guide, mask := landscape(b)
	m, pixels := must(Build(b.Context(), guide, mask, nil, landscapeKeys)), raster.NewRow(3, 6000)
	for b.Loop() {
		parallel.Chunks(4000, 64, func(_, lo, hi int) {
			sampler := m.Sampler(6000, 4000)
			for y := lo; y < hi; y++ {
				sampler.Row(0, y, pixels)
			}
		})
	}
}

func BenchmarkOverlay(b *testing.B) {
	guide, mask := landscape(b)
	m, picture := must(Build(b.Context(), guide, mask, nil, landscapeKeys)), planesOf(b, example.Day.Picture(1500, 1000)).Source(raster.Format{})
	for b.Loop() {
		must(m.Overlay(b.Context(), picture, picture.Format().Bounds(), landscapeKeys))
	}
}
