package patch

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"monge/engine/raster"
	"monge/engine/sliced"
)

func drawn(width, height, channels int, value func(c, x, y int) float64) *raster.Planes {
	p := raster.NewPlanes(width, height, channels)
	for c, values := range p.Channel {
		for i := range values {
			values[i] = float32(value(c, i%width, i/width))
		}
	}
	return p
}

func noise(width, height, channels int) *raster.Planes {
	random := rand.New(rand.NewPCG(1, 1))
	return drawn(width, height, channels, func(_, _, _ int) float64 { return random.NormFloat64() })
}

func stripe(c, x int) float64 { return math.Sin(float64(x)*0.9 + float64(c)) }

// stripes are upright, around a mean.
func stripes(channels int, mean float64) *raster.Planes {
	return drawn(60, 50, channels, func(c, x, _ int) float64 { return mean + stripe(c, x) })
}

func exampleOf(t *testing.T, p *raster.Planes, weight float64) Example {
	t.Helper()
	pyramid, err := NewPyramid(t.Context(), p, 2, false)
	must(t, err)
	return Example{Pyramid: pyramid, Weight: weight}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func matcherFor(t *testing.T, picture *raster.Planes, wrap bool, loss sliced.Loss, regions ...Region) *Matcher {
	t.Helper()
	problem := Problem{Width: picture.Width, Height: picture.Height, Channels: len(picture.Channel), Wrap: wrap, Levels: 2, Regions: regions}
	m, err := New(t.Context(), problem, Settings{Loss: loss})
	must(t, err)
	return m
}

// descend takes some steps and returns their losses.
func descend(t *testing.T, m *Matcher, picture *raster.Planes, steps int) []float64 {
	t.Helper()
	losses := make([]float64, steps)
	for i := range losses {
		var err error
		losses[i], err = m.Step(t.Context(), picture, 0)
		must(t, err)
	}
	return losses
}

// meanOver averages a function of the pixels in some columns.
func meanOver(p *raster.Planes, left, right int, value func(x, y int) float32) float64 {
	sum := 0.0
	for y := range p.Height {
		for x := left; x < right; x++ {
			sum += float64(value(x, y))
		}
	}
	return sum / float64(p.Height*(right-left))
}

// roughness is the mean squared difference between pixels of the first channel that are an offset apart.
func roughness(p *raster.Planes, dx, dy int) float64 {
	return meanOver(p, 0, p.Width-dx, func(x, y int) float32 {
		d := p.Row(0, min(y+dy, p.Height-1))[x+dx] - p.Row(0, y)[x]
		return d * d
	})
}

func TestStepsTurnNoiseIntoStripes(t *testing.T) {
	for _, loss := range []sliced.Loss{sliced.Wasserstein, sliced.Cramer} {
		for _, channels := range []int{1, 7} {
			picture, example := noise(45, 38, channels), stripes(channels, 3)
			losses := descend(t, matcherFor(t, picture, false, loss, Region{Examples: []Example{exampleOf(t, example, 1)}}), picture, 40)
			across, down := roughness(picture, 1, 0)/roughness(example, 1, 0), roughness(picture, 0, 1)
			if losses[39] > losses[0]/5 || math.Abs(across-1) > 0.25 || down > 0.1 {
				t.Errorf("%s, %d channels: loss %.3g to %.3g, roughness %.2f across, %.2f down", loss, channels, losses[0], losses[39], across, down)
			}
		}
	}
}

func TestAPictureMatchedToItselfStaysPut(t *testing.T) {
	picture := noise(40, 30, 3)
	before := Clone(picture)
	descend(t, matcherFor(t, picture, false, sliced.Wasserstein, Region{Examples: []Example{exampleOf(t, before, 1)}}), picture, 3)
	if AddScaled(picture, -1, before); roughness(picture, 1, 0) > 1e-6 {
		t.Errorf("it changed by %g", roughness(picture, 1, 0))
	}
}

func columnMask(width, left, right int) *Mask {
	weights := make([]float32, width)
	for x := left; x < right; x++ {
		weights[x] = 1
	}
	return NewMask(width, 1, weights)
}

func TestRegionsFollowTheirOwnWeightedExamples(t *testing.T) {
	picture := noise(120, 40, 1)
	before := Clone(picture)
	descend(t, matcherFor(t, picture, false, sliced.Wasserstein,
		Region{Mask: columnMask(3, 0, 1), Examples: []Example{exampleOf(t, stripes(1, -4), 1)}},
		Region{Mask: columnMask(3, 1, 2), Examples: []Example{exampleOf(t, stripes(1, 2), 3), exampleOf(t, stripes(1, 6), 1)}},
	), picture, 25)
	level := func(x, y int) float32 { return picture.Row(0, y)[x] }
	if left, middle := meanOver(picture, 0, 40, level), meanOver(picture, 40, 80, level); math.Abs(left+4) > 0.3 || math.Abs(middle-3) > 0.3 {
		t.Errorf("the regions' means are %.2f and %.2f, want -4 and 3", left, middle)
	}
	if !slices.Equal(picture.Row(0, 9)[84:], before.Row(0, 9)[84:]) {
		t.Error("pixels in no region changed")
	}
}

func TestWithWrapAShiftedPictureGivesTheShiftedResult(t *testing.T) {
	shifted := func(p *raster.Planes) *raster.Planes {
		return drawn(p.Width, p.Height, 1, func(_, x, y int) float64 { return float64(p.Row(0, (y+6)%p.Height)[(x+10)%p.Width]) })
	}
	a := noise(32, 24, 1)
	b := shifted(a)
	for _, picture := range []*raster.Planes{a, b} {
		descend(t, matcherFor(t, picture, true, sliced.Wasserstein, Region{Examples: []Example{exampleOf(t, stripes(1, 0), 1)}}), picture, 1)
	}
	if AddScaled(b, -1, shifted(a)); roughness(b, 1, 0) > 1e-6 {
		t.Errorf("the results differ by %g", roughness(b, 1, 0))
	}
}

func TestGraftSharpensABlurredCopyOfItsExample(t *testing.T) {
	for _, size := range [][2]int{{60, 50}, {57, 43}} {
		example, sharp := exampleOf(t, stripes(3, 0), 1), drawn(size[0], size[1], 3, func(c, x, _ int) float64 { return stripe(c, x) })
		picture, err := Resize(t.Context(), exampleOf(t, sharp, 1).Pyramid[1], size[0], size[1], false)
		must(t, err)
		miss := func() float64 {
			return meanOver(picture, 0, size[0], func(x, y int) float32 { d := picture.Row(0, y)[x] - sharp.Row(0, y)[x]; return d * d })
		}
		blurred := miss()
		must(t, matcherFor(t, picture, false, "", Region{Examples: []Example{example}, Alone: true}).Graft(t.Context(), picture, 0, 0))
		if miss() > 0.7*blurred {
			t.Errorf("%v: the error went from %.3f to %.3f", size, blurred, miss())
		}
	}
}

func TestResultsDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []*raster.Planes
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		picture := noise(601, 75, 1)
		m := matcherFor(t, picture, true, "", Region{Examples: []Example{exampleOf(t, noise(200, 200, 1), 1)}})
		must(t, m.Graft(t.Context(), picture, 0, 0.5))
		descend(t, m, picture, 2)
		results = append(results, picture)
	}
	if !slices.Equal(results[0].Channel[0], results[1].Channel[0]) {
		t.Error("the results differ")
	}
}

func TestACanceledStepFails(t *testing.T) {
	picture := noise(20, 20, 1)
	m := matcherFor(t, picture, false, "", Region{Examples: []Example{exampleOf(t, stripes(1, 0), 1)}})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Step(ctx, picture, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

// BenchmarkStep times one step at one level, on 512 x 512 colors.
func BenchmarkStep(b *testing.B) {
	picture := noise(512, 512, 3)
	region := Region{Examples: []Example{{Pyramid: Pyramid{Clone(picture)}, Weight: 1}}, Alone: true}
	m, err := New(b.Context(), Problem{Width: 512, Height: 512, Channels: 3, Levels: 1, Regions: []Region{region}}, Settings{})
	for b.Loop() && err == nil {
		_, err = m.Step(b.Context(), picture, 0)
	}
	if err != nil {
		b.Fatal(err)
	}
}
