package label

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"monge/engine/project"
	"monge/engine/raster"
)

var (
	red   = project.Color{255, 0, 0}
	green = project.Color{0, 255, 0}
	blue  = project.Color{0, 0, 255}
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, tolerance)
	}
}

func opaque(c project.Color) color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 255} }

// drawn is a picture given by a function of each pixel's center, as fractions of the width and height.
func drawn(width, height int, at func(u, v float64) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at((float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height)))
		}
	}
	return img
}

func sourceOf(img image.Image) raster.Source { return raster.FromImage(img, nil) }

func planesOf(t testing.TB, src raster.Source) *raster.Planes {
	return must(raster.Shrink(t.Context(), src, src.Format().Width, src.Format().Height))
}

func flatGuide(width, height int) *raster.Planes { return raster.NewPlanes(width, height, 3) }

// skyline is where the sky ends in a scene.
func skyline(u float64) float64 { return 0.5 + 0.1*math.Sin(9*u) + 0.02*math.Sin(47*u) }

// scene is a graded sky over rough ground.
func scene(width, height int) raster.Source {
	rng := rand.New(rand.NewPCG(1, 2))
	return sourceOf(drawn(width, height, func(u, v float64) color.NRGBA {
		if v < skyline(u) {
			return color.NRGBA{uint8(90 + 150*v), uint8(150 + 100*v), 240, 255}
		}
		return color.NRGBA{uint8(60 + 30*math.Sin(90*u)*math.Sin(70*v) + 20*rng.Float64()), uint8(80 + 30*rng.Float64()), 40, 255}
	}))
}

// skyError is the mean and the largest error of a matte of a scene's sky, per column, in pixels.
func skyError(t *testing.T, matte raster.Source) (mean, worst float64) {
	p := planesOf(t, matte)
	for x := range p.Width {
		wrong := 0.0
		for y := range p.Height {
			w := float64(p.Row(0, y)[x])
			if (float64(y)+0.5)/float64(p.Height) < skyline((float64(x)+0.5)/float64(p.Width)) {
				w = 1 - w
			}
			wrong += w
		}
		mean, worst = mean+wrong/float64(p.Width), max(worst, wrong)
	}
	return mean, worst
}

func coverAt(m *Map, plane int, u, v float64) float64 {
	return float64(m.Cover.Row(plane, int(v*float64(m.Cover.Height)))[int(u*float64(m.Cover.Width))])
}

func line(tool project.Tool, key project.Color, radius, softness float64, coordinates ...float64) project.Stroke {
	stroke := project.Stroke{Tool: tool, Label: key, Radius: radius, Softness: softness}
	for i := 0; i < len(coordinates); i += 2 {
		stroke.Points = append(stroke.Points, [2]float64(coordinates[i:]))
	}
	return stroke
}

func randomStroke(rng *rand.Rand, keys []project.Color) project.Stroke {
	tools := []project.Tool{project.ToolBrush, project.ToolBrush, project.ToolBrush, project.ToolBrush, project.ToolEraser, project.ToolSmart}
	stroke := line(tools[rng.IntN(len(tools))], keys[rng.IntN(len(keys))], 0.001+0.1*rng.Float64(), float64(rng.IntN(3))/2)
	u, v := 1.2*rng.Float64()-0.1, 1.2*rng.Float64()-0.1
	for range 1 + rng.IntN(40) {
		u, v = u+0.01*rng.NormFloat64()+0.005, v+0.01*rng.NormFloat64()
		stroke.Points = append(stroke.Points, [2]float64{u, v})
	}
	return stroke
}
