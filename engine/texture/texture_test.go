package texture

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"monge/engine/colorspace"
	"monge/engine/raster"
	"monge/engine/sliced"
)

const size = 96

func gray(value func(x, y int) float64) *raster.Planes {
	p := raster.NewPlanes(size, size, 3)
	for i := range p.Channel[0] {
		v := float32(value(i%size, i/size))
		p.Channel[0][i], p.Channel[1][i], p.Channel[2][i] = v, v, v
	}
	return p
}

func sourceOf(p *raster.Planes) raster.Source {
	return p.Source(raster.Format{Depth: 8, Space: colorspace.SRGB()})
}

// hills is a seamless picture of large, smooth shapes.
func hills() *raster.Planes {
	return gray(func(x, y int) float64 {
		return 0.5 + 0.08*math.Sin(float64(x)*4*math.Pi/size)*math.Cos(float64(y)*2*math.Pi/size)
	})
}

// lumps is a texture of two tones.
func lumps() *raster.Planes {
	random := rand.New(rand.NewPCG(1, 1))
	blurred := raster.Blur(gray(func(_, _ int) float64 { return random.NormFloat64() }).Channel[0], size, 2.5)
	return gray(func(x, y int) float64 { return 0.5 + 0.2*math.Tanh(25*float64(blurred[y*size+x])) })
}

// transferred gives the hills the lumps' texture, with a change to the default settings.
func transferred(t *testing.T, change func(*Settings)) *raster.Planes {
	t.Helper()
	settings, reference := Settings{Layout: 0.5, Scale: 1}, sourceOf(lumps())
	change(&settings)
	examples := []Example{{Picture: raster.NewPyramid(reference), Format: reference.Format(), Weight: 1}}
	layer, err := Transfer(t.Context(), Problem{Start: sourceOf(hills()), Examples: examples}, settings)
	if err != nil {
		t.Fatal(err)
	}
	src, _ := layer.Scaled(size, size)
	out, err := raster.Shrink(t.Context(), src, size, size)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// step is the mean difference between each of some columns and the next.
func step(p *raster.Planes, left, right int) float64 {
	sum := 0.0
	for y := range size {
		for x := left; x < right; x++ {
			sum += math.Abs(float64(p.Row(1, y)[x] - p.Row(1, y)[(x+1)%size]))
		}
	}
	return sum / float64(size*(right-left))
}

func widened(values []float32) (wide []float64) {
	for _, v := range values {
		wide = append(wide, float64(v))
	}
	return wide
}

func layoutKept(p *raster.Planes) float64 {
	return stat.Correlation(widened(raster.Blur(p.Channel[1], size, 6)), widened(hills().Channel[1]), nil)
}

func TestBothLossesGiveTheExamplesTonesAndGrain(t *testing.T) {
	want := slices.Sorted(slices.Values(lumps().Channel[1]))
	for _, loss := range []sliced.Loss{sliced.Wasserstein, sliced.Cramer} {
		out, miss := transferred(t, func(s *Settings) { s.Loss = loss }), 0.0
		for i, v := range slices.Sorted(slices.Values(out.Channel[1])) {
			miss += math.Abs(float64(v-want[i])) / (size * size)
		}
		if grain := step(out, 0, size-1) / step(lumps(), 0, size-1); miss > 0.025 || math.Abs(grain-1) > 0.15 || layoutKept(out) < 0.6 {
			t.Errorf("%s: tones miss by %.3f, grain is %.2f of the example's, layout %.2f", loss, miss, grain, layoutKept(out))
		}
		for i, green := range out.Channel[1] {
			if math.Abs(float64(out.Channel[0][i]-green))+math.Abs(float64(out.Channel[2][i]-green)) > 0.5/255 {
				t.Fatalf("%s: gray pictures gave color at pixel %d", loss, i)
			}
		}
	}
}

func TestEachControlDoesItsJob(t *testing.T) {
	plain := transferred(t, func(*Settings) {})
	loose, firm := transferred(t, func(s *Settings) { s.Layout = 0 }), transferred(t, func(s *Settings) { s.Layout = 1 })
	if kept := []float64{layoutKept(loose), layoutKept(plain), layoutKept(firm)}; !slices.IsSorted(kept) {
		t.Errorf("from loose to firm, the layout is kept by %.2f", kept)
	}
	if ratio := step(transferred(t, func(s *Settings) { s.Scale = 2 }), 0, size-1) / step(plain, 0, size-1); math.Abs(ratio-0.5) > 0.12 {
		t.Errorf("features twice as large have %.2f as many edges", ratio)
	}
	if other := transferred(t, func(s *Settings) { s.Seed = 2 }); stat.Correlation(widened(other.Channel[1]), widened(plain.Channel[1]), nil) > 0.8 {
		t.Error("another seed gave the same lumps")
	}
	tile := transferred(t, func(s *Settings) { s.Tile = true })
	if seam, inside := step(tile, size-1, size), step(tile, 0, size-1); seam > 1.4*inside || step(plain, size-1, size) < 2*inside {
		t.Errorf("the step across the seam is %.3f, and %.3f without tiling, against %.3f inside", seam, step(plain, size-1, size), inside)
	}
}

func TestLabAgreesWithTheColorSpaceAndComesBack(t *testing.T) {
	random, colors := rand.New(rand.NewPCG(1, 1)), raster.NewPlanes(500, 1, 3)
	for i := range 1500 {
		colors.Channel[i%3][i/3] = float32(math.Pow(random.Float64(), 2))
	}
	lab, err := toLab(t.Context(), sourceOf(colors), sourceOf(colors).Format().Bounds())
	if err != nil {
		t.Fatal(err)
	}
	back := raster.NewRow(3, 500)
	fromLab(lab, colorspace.SRGB()).ReadRow(0, 0, back)
	for i := range 500 {
		for c, want := range colorspace.SRGB().LabFromRGB([3]float32{colors.Channel[0][i], colors.Channel[1][i], colors.Channel[2][i]}) {
			if math.Abs(float64(lab.Channel[c][i])-want) > 0.02 || math.Abs(float64(back[c][i]-colors.Channel[c][i])) > 0.1/255 {
				t.Fatalf("color %d, channel %d: Lab %g, want %g; %g came back as %g", i, c, lab.Channel[c][i], want, colors.Channel[c][i], back[c][i])
			}
		}
	}
}

func TestACanvasHidesTheNeighborsAndGivesThemBack(t *testing.T) {
	picture := gray(func(x, _ int) float64 { return 0.25 + 0.5*float64(x/48) })
	cover := gray(func(x, _ int) float64 { return float64(x / 48) })
	c, err := newCanvas(t.Context(), Problem{Start: sourceOf(picture), Cover: cover}, false)
	if err != nil {
		t.Fatal(err)
	}
	lab, err := c.start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if spread := slices.Max(lab.Channel[0]) - slices.Min(lab.Channel[0]); spread > 0.1 || c.rect.Min.X != 44 {
		t.Errorf("a flat region's canvas, %v, varies by %g", c.rect, spread)
	}
	if err := c.restoreBorder(t.Context(), lab); err != nil || math.Abs(float64(lab.Row(0, 5)[3])-26.98) > 0.1 {
		t.Errorf("the neighbor came back with a lightness of %g: %v", lab.Row(0, 5)[3], err)
	}
}

func TestAnExampleOverItsBudgetLosesItsFinestLevels(t *testing.T) {
	reference := sourceOf(lumps())
	pyramid, err := Example{Picture: raster.NewPyramid(reference), Format: reference.Format()}.pyramid(t.Context(), 4, 4, 4*size*size)
	if err != nil || len(pyramid) != 4 || pyramid[0] != nil || pyramid[1].Width != 2*size {
		t.Errorf("pyramid %v: %v", pyramid, err)
	}
}

func TestATooLargePictureIsRefusedWithASizeThatFits(t *testing.T) {
	huge := (&raster.Planes{Width: 12000, Height: 8000}).Source(raster.Format{}) // reading it would panic
	_, err := Transfer(t.Context(), Problem{Start: huge}, Settings{})
	if err == nil || !strings.Contains(err.Error(), "8831 x 5887 would fit") || CheckSize(8831, 5887) != nil {
		t.Errorf("error = %v", err)
	}
}
