package engine

import (
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/stat"

	"monge/engine/example"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/score"
)

// BenchmarkColor solves with the pictures open: for the first time, and again after a setting changed.
func BenchmarkColor(b *testing.B) {
	p := projectOn(b, photograph(example.Day, 1500, 1000), photograph(example.Sunset, 1500, 1000))
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			e := New()
			if _, err := e.Pin(b.Context(), p); err != nil {
				b.Fatal(err)
			}
			b.StartTimer()
			solved(b, e, p)
		}
	})
	for _, method := range methods {
		b.Run(method, func(b *testing.B) {
			e := New()
			p.Color.Method = method
			for solved(b, e, p); b.Loop(); solved(b, e, p) {
				p.Common.Seed++
			}
		})
	}
	p.Color.Method = project.MethodTransport
	b.Run("render", func(b *testing.B) {
		src := solved(b, New(), p).Picture(p, 1500, 1000)
		for b.Loop() {
			if _, err := raster.Display(b.Context(), src, src.Format().Bounds()); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkColorQuality scores each method, and the linear map, on the folders in $PAIRS that each hold an image.png and
// a reference.png; without $PAIRS, on a drawn pair. Structure is a plain mean, and the others are geometric means.
func BenchmarkColorQuality(b *testing.B) {
	projects := []project.Project{projectOn(b, dayPhoto(), sunsetPhoto())}
	if folder := os.Getenv("PAIRS"); folder != "" {
		images, _ := filepath.Glob(filepath.Join(folder, "*", "image.png"))
		drawn := projects[0]
		projects = nil
		for _, image := range images {
			projects = append(projects, drawn.Edit(func(p *project.Project) {
				p.Images[0].Path, p.References[0].Path = image, filepath.Join(filepath.Dir(image), "reference.png")
			}))
		}
	}
	for _, method := range append([]string{"linear"}, methods...) {
		b.Run(method, func(b *testing.B) {
			var distance, grain, tear, structure []float64
			for _, p := range projects {
				f := figuresOf(b, p, method)
				distance, grain, tear, structure = append(distance, f.Distance), append(grain, f.Grain), append(tear, f.Tear), append(structure, f.Structure)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(stat.GeometricMean(distance, nil), "distance")
			b.ReportMetric(stat.GeometricMean(grain, nil), "grain")
			b.ReportMetric(stat.GeometricMean(tear, nil), "tear")
			b.ReportMetric(stat.Mean(structure, nil), "structure")
		})
	}
}

func figuresOf(b *testing.B, p project.Project, method string) score.Figures {
	e := New()
	in, err := e.load(b.Context(), p)
	if err != nil {
		b.Fatal(err)
	}
	image, reference := in.image.Image, in.references[0].Image
	var out raster.Source
	if method == "linear" {
		if out, err = score.Linear(b.Context(), image, reference); err != nil {
			b.Fatal(err)
		}
	} else {
		p.Color.Method = method
		out = solved(b, e, p).Picture(p, image.Format().Width, image.Format().Height)
	}
	return score.Of(score.Lab(image), score.Lab(reference), score.Lab(out))
}
