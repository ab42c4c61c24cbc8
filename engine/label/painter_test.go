package label

import (
	"context"
	"errors"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"monge/engine/project"
	"monge/engine/raster"
)

func TestBrushAndEraser(t *testing.T) {
	keys := []project.Color{red, blue}
	paint := func(strokes ...project.Stroke) *Map {
		return must(Build(t.Context(), flatGuide(400, 200), nil, strokes, keys))
	}
	bar := line(project.ToolBrush, red, 0.05, 0, 0.25, 0.5, 0.5, 0.5, 0.75, 0.5)
	near(t, "the area of a stroke", paint(bar).Area(0)*400*200, 200*40+math.Pi*20*20, 30)

	m := paint(bar, line(project.ToolBrush, blue, 0.02, 0, 0.5, -1, 0.5, 2), line(project.ToolEraser, black, 0.02, 0, 0.3, 0.5), line(project.ToolBrush, green, 1, 0, 0.5, 0.5))
	near(t, "what was painted over", coverAt(m, 1, 0.5, 0.5), 1, 0)
	near(t, "what was erased", coverAt(m, m.Rest(), 0.3, 0.5), 1, 0)
	near(t, "what was left", coverAt(m, 0, 0.7, 0.5), 1, 0)
	if paint(bar).Digest(0) != paint(bar, line(project.ToolBrush, blue, 0.02, 0, 0.1, 0.1)).Digest(0) || paint(bar).Digest(0) == m.Digest(0) {
		t.Error("a digest must change with its own plane, and with no other")
	}
}

func TestASoftBrushIgnoresEdges(t *testing.T) {
	strokes, keys := []project.Stroke{line(project.ToolBrush, red, 0.2, 0.8, 0.3, 0.45, 0.6, 0.4)}, []project.Color{red}
	onScene, onFlat := must(Build(t.Context(), planesOf(t, scene(300, 200)), nil, strokes, keys)), must(Build(t.Context(), flatGuide(300, 200), nil, strokes, keys))
	if !reflect.DeepEqual(planesOf(t, onScene.Matte(scene(900, 600), 0)), planesOf(t, onFlat.Matte(scene(900, 600), 0))) {
		t.Error("the picture changed a soft stroke")
	}
}

func TestARoughMaskSnapsToTheEdgeAtFullSize(t *testing.T) {
	picture := scene(2400, 1600)
	rough := must(Decode(sourceOf(drawn(600, 400, func(u, v float64) color.NRGBA {
		if v < skyline(u)+0.006*math.Sin(20*u) { // up to 10 pixels off
			return opaque(blue)
		}
		return opaque(green)
	}))))
	m := must(Build(t.Context(), must(raster.Shrink(t.Context(), picture, 600, 400)), rough, nil, []project.Color{blue, green}))
	mean, worst := skyError(t, m.Matte(picture, 0))
	near(t, "the mean error in pixels", mean, 0, 0.5)
	near(t, "the worst error in pixels", worst, 0, 3)
	for i, w := range m.Core(0) {
		if w > 0 && m.guide.b[i] < 239.0/255 {
			t.Fatalf("the sky's statistics take in pixel %d, which has ground in it", i)
		}
	}
}

func TestABorderWithoutAnEdgeIsFeathered(t *testing.T) {
	mask := must(Decode(sourceOf(threeRegions(600, 400, opaque(red), opaque(blue), opaque(blue)))))
	m := must(Build(t.Context(), flatGuide(600, 400), mask, nil, []project.Color{red, blue}))
	for y := 1; y < 400; y++ {
		near(t, "a step", float64(m.Cover.Row(0, y)[20]-m.Cover.Row(0, y-1)[20]), 0, 0.12)
	}
}

func TestSmartStrokesFindTheRegions(t *testing.T) {
	picture, keys := scene(450, 300), []project.Color{blue, green}
	painter := NewPainter(planesOf(t, picture), nil, nil)
	sky, ground := line(project.ToolSmart, blue, 0.012, 0, 0.05, 0.1, 0.15, 0.05), line(project.ToolSmart, green, 0.012, 0, 0.6, 0.9, 0.8, 0.85)
	for name, strokes := range map[string][]project.Stroke{
		"one":            {sky},
		"a dab":          {line(project.ToolSmart, blue, 0.001, 0, 0.5, 0.1)},
		"two":            {ground, sky},
		"after erasing":  {sky, line(project.ToolEraser, black, 2, 0, 0.5, 0.5), sky},
		"over a mistake": {line(project.ToolBrush, green, 2, 0, 0.5, 0.5), sky},
	} {
		m := must(painter.Build(t.Context(), strokes, keys))
		mean, _ := skyError(t, m.Matte(picture, 0))
		near(t, name+": the mean error in pixels", mean, 0, 0.3)
	}
	m := must(painter.Build(t.Context(), []project.Stroke{sky, ground}, keys))
	near(t, "what two strokes leave unlabeled", m.Area(m.Rest()), 0, 1e-4)
}

func TestASmartStrokeStopsAtAThirdRegion(t *testing.T) {
	picture := threeRegions(300, 200, color.NRGBA{120, 170, 230, 255}, color.NRGBA{70, 120, 50, 255}, color.NRGBA{220, 160, 130, 255})
	m := must(Build(t.Context(), planesOf(t, sourceOf(picture)), nil, []project.Stroke{
		line(project.ToolSmart, blue, 0.012, 0, 0.1, 0.1, 0.9, 0.1), line(project.ToolSmart, green, 0.012, 0, 0.1, 0.9, 0.9, 0.9),
	}, []project.Color{blue, green}))
	near(t, "the unlabeled disk", m.Area(m.Rest()), 0.04*math.Pi, 0.003)
}

func TestASmartStrokeFollowsAnotherMap(t *testing.T) {
	stroke := line(project.ToolSmart, blue, 0.012, 0, 0.2, 0.1, 0.7, 0.1)
	stroke.Follow = "height"
	flat := flatGuide(300, 200)
	painter := NewPainter(flat, nil, map[string]*raster.Planes{"height": planesOf(t, scene(300, 200))})
	mean, _ := skyError(t, must(painter.Build(t.Context(), []project.Stroke{stroke}, []project.Color{blue})).Matte(flat.Source(raster.Format{}), 0))
	near(t, "the mean error in pixels", mean, 0, 0.3)
}

func TestAMapDoesNotDependOnHistoryOrCores(t *testing.T) {
	rng, guide, keys := rand.New(rand.NewPCG(3, 4)), planesOf(t, scene(72, 48)), []project.Color{red, green, blue}
	mask := must(Decode(sourceOf(threeRegions(72, 48, opaque(red), color.NRGBA{}, opaque(project.Color{0, 9, 250})))))
	painter := NewPainter(guide, mask, nil)
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	var strokes []project.Stroke
	for edit := range 80 {
		if rng.IntN(8) == 0 {
			strokes = strokes[:max(0, len(strokes)-1-rng.IntN(5))]
		} else {
			strokes = append(slices.Clip(strokes), randomStroke(rng, keys))
		}
		if _, err := painter.Build(canceled, strokes, keys); !errors.Is(err, context.Canceled) {
			t.Fatalf("a canceled build gave %v", err)
		}
		kept := keys[:3-edit%37/36]
		m := must(painter.Build(t.Context(), strokes, kept))
		if len(painter.canvases) > checkpoints+3 {
			t.Fatalf("%d canvases are kept", len(painter.canvases))
		}
		if edit%18 == 0 {
			cores := runtime.GOMAXPROCS(1 + edit%5)
			fresh := must(Build(t.Context(), guide, mask, strokes, kept))
			if runtime.GOMAXPROCS(cores); !reflect.DeepEqual(m.Cover, fresh.Cover) {
				t.Fatalf("after %d edits the map differs from a fresh one", edit)
			}
		}
	}
}

func TestCutIsMinimal(t *testing.T) {
	const n = 9
	rng := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		links := make([]link, 16)
		for k := range links {
			links[k] = link{a: rng.Int32N(n), b: rng.Int32N(n), length: rng.Float32()}
		}
		net, gains := newNetwork(n, links, func(l link) float32 { return l.length }), make([]float32, n)
		worth := func(isChosen func(int32) bool) (total float64) {
			for i, gain := range gains {
				if isChosen(int32(i)) {
					total += float64(gain)
				}
			}
			for _, l := range links {
				if isChosen(l.a) != isChosen(l.b) {
					total -= float64(l.length)
				}
			}
			return total
		}
		for range 3 {
			for i := range gains {
				gains[i] = float32(rng.NormFloat64())
			}
			best, chosen := 0.0, net.cut(gains)
			for subset := range 1 << n {
				best = max(best, worth(func(i int32) bool { return subset>>i&1 == 1 }))
			}
			near(t, "the cut's worth", worth(func(i int32) bool { return chosen[i] }), best, 0.01)
		}
	}
}

func TestAShadowGoesWithTheGround(t *testing.T) {
	picture := drawn(300, 200, func(_, v float64) color.NRGBA {
		return []color.NRGBA{{120, 170, 230, 255}, {190, 120, 70, 255}, {60, 35, 20, 255}}[int(2.8*v)]
	})
	m := must(Build(t.Context(), planesOf(t, sourceOf(picture)), nil, []project.Stroke{
		line(project.ToolSmart, blue, 0.012, 0, 0.1, 0.1, 0.9, 0.1), line(project.ToolSmart, green, 0.012, 0, 0.1, 0.5, 0.9, 0.5),
	}, []project.Color{blue, green}))
	near(t, "the ground", m.Area(1), 1-1/2.8, 0.005)
}

func TestTraceAgainstEverySegment(t *testing.T) {
	rng, g := rand.New(rand.NewPCG(9, 9)), newGuide(flatGuide(150, 100))
	for range 30 {
		stroke := randomStroke(rng, []project.Color{red})
		stroke.Radius *= 3
		got, path, radius := make([]float32, 150*100), g.pathOf(stroke), g.radiusOf(stroke)
		g.trace(stroke, 0).each(g, func(i int, alpha float32) { got[i] = alpha })
		var segments []segment
		for k, p := range path {
			segments = append(segments, newSegment(p, path[max(k-1, 0)]))
		}
		for i, alpha := range got {
			inside := raster.Unit(float32((radius + 0.5 - float64(closest(segments, float32(i%150), float32(i/150)))) / (stroke.Softness*radius + 1)))
			if want := inside * inside * (3 - 2*inside); math.Abs(float64(alpha-want)) > 1e-3 {
				t.Fatalf("pixel %d is %g, want %g", i, alpha, want)
			}
		}
	}
}
