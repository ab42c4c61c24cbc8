package label

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"monge/engine/project"
	"monge/engine/raster"
)

func scribbled(t *testing.T, width, height int) *Map {
	rng, keys := rand.New(rand.NewPCG(7, 8)), []project.Color{red, green, blue}
	var strokes []project.Stroke
	for range 14 {
		strokes = append(strokes, randomStroke(rng, keys))
	}
	return must(Build(t.Context(), planesOf(t, scene(width, height)), nil, strokes, keys))
}

// weightsOf spreads a row's runs out into a plane for each label, and checks that they cover it once.
func weightsOf(t *testing.T, m *Map, runs []Run, n int) raster.Row {
	weights, next := raster.NewRow(m.Rest()+1, n), 0
	for _, run := range runs {
		if run.Lo != next || run.Hi <= run.Lo || (run.Weights == nil) != (len(run.Labels) == 1) {
			t.Fatalf("after pixel %d comes %+v", next, run)
		}
		for k, plane := range run.Labels {
			if run.Weights == nil {
				copy(weights[plane][run.Lo:], slices.Repeat([]float32{1}, run.Hi-run.Lo))
			} else {
				copy(weights[plane][run.Lo:], run.Weights[k])
			}
		}
		next = run.Hi
	}
	if next != n {
		t.Fatalf("the runs end at %d of %d", next, n)
	}
	return weights
}

func TestSamplerAtAnySize(t *testing.T) {
	for _, guide := range []image.Point{{120, 80}, {1, 1}, {1, 9}, {9, 1}} {
		m := scribbled(t, guide.X, guide.Y)
		for _, size := range []image.Point{guide, {1, 1}, {47, 31}, {121, 81}, {413, 275}} {
			picture, sampler := scene(size.X, size.Y), m.Sampler(size.X, size.Y)
			for y := range size.Y {
				whole := weightsOf(t, m, sampler.read(picture, 0, y, size.X), size.X)
				from := y * 7 % size.X
				n := 1 + y*13%(size.X-from)
				part := weightsOf(t, m, sampler.read(picture, from, y, n), n)
				for x := range size.X {
					total := 0.0
					for plane, weights := range whole {
						w := weights[x]
						if !(w >= 0 && w <= 1) || x >= from && x < from+n && part[plane][x-from] != w {
							t.Fatalf("at %v, pixel (%d, %d) has the weight %g, or another when its row starts at %d", size, x, y, w, from)
						}
						if size == guide && math.Abs(float64(w-m.Cover.Row(plane, y)[x])) > 1e-4 {
							t.Fatalf("at the guide's size, pixel (%d, %d) differs from the cover", x, y)
						}
						total += float64(w)
					}
					near(t, "the sum of the weights", total, 1, 1e-5)
				}
			}
		}
	}
}

func TestOverlay(t *testing.T) {
	picture := scene(300, 200)
	m := must(Build(t.Context(), flatGuide(150, 100), nil, []project.Stroke{line(project.ToolBrush, red, 0.2, 0, 0.5, 0.5)}, []project.Color{red}))
	whole := must(m.Overlay(t.Context(), picture, picture.Format().Bounds(), []project.Color{blue}))
	if inside, outline, outside := whole.RGBAAt(150, 100), whole.RGBAAt(90, 100), whole.RGBAAt(80, 100); inside.B != inside.A || inside.A < 30 || inside.A > 80 || outline.B < 200 || outside.A != 0 {
		t.Errorf("inside is %v, the outline %v and outside %v", inside, outline, outside)
	}
	rect := image.Rect(90, 60, 170, 200)
	part := must(m.Overlay(t.Context(), picture, rect, []project.Color{blue}))
	for y := range rect.Dy() {
		if !reflect.DeepEqual(part.Pix[y*part.Stride:][:4*rect.Dx()], whole.Pix[whole.PixOffset(90, 60+y):][:4*rect.Dx()]) {
			t.Fatalf("row %d of a part differs from the whole", y)
		}
	}
}
