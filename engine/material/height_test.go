package material

import (
	"math"
	"math/rand/v2"
	"testing"

	"monge/engine/raster"
)

// waves is a seamless field with detail at every scale up to the given number of periods, and a deviation of about 1.
func waves(seed uint64, w, h, periods int) *raster.Planes {
	const count = 400
	random, field := rand.New(rand.NewPCG(seed, 0)), raster.NewPlanes(w, h, 1)
	for range count {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		frequency, phase := math.Pow(float64(periods), random.Float64()), 2*math.Pi*random.Float64()
		across, down := 2*math.Pi*math.Round(frequency*cos)/float64(w), 2*math.Pi*math.Round(frequency*sin)/float64(h)
		sines, cosines := make([]float64, w), make([]float64, w)
		for x := range w {
			sines[x], cosines[x] = math.Sincos(across*float64(x) + phase)
		}
		for y := range h {
			sin, cos := math.Sincos(down * float64(y))
			for x := range w {
				field.Channel[0][y*w+x] += float32((sines[x]*cos + cosines[x]*sin) * math.Sqrt(2.0/count))
			}
		}
	}
	return field
}

func rms(t testing.TB, p *raster.Planes) float64 { return math.Sqrt(inner(t.Context(), p, p)) }

func correlation(t testing.TB, p, q *raster.Planes) float64 {
	ctx := t.Context()
	p, q = difference(ctx, p, soften(ctx, p, 1<<20)), difference(ctx, q, soften(ctx, q, 1<<20))
	return inner(ctx, p, q) / (rms(t, p) * rms(t, q))
}

func TestIntegrateRecoversAHeightOnAnyTile(t *testing.T) {
	ctx := t.Context()
	for _, size := range [][2]int{{128, 128}, {256, 64}, {101, 157}} {
		height := waves(1, size[0], size[1], 3)
		got := integrate(ctx, slopesOf(ctx, height), exactCycles)
		if miss := rms(t, difference(ctx, got, height)); miss > 0.015 {
			t.Errorf("%v: off by %v", size, miss)
		}
	}
}

func TestIntegrateIgnoresWhatNoSurfaceCanDo(t *testing.T) {
	ctx := t.Context()
	slopes := slopesOf(ctx, waves(2, 64, 64, 8))
	whirl := like(slopes, 2)
	addScaled(ctx, pick(whirl, 0, 1), 1, pick(slopes, 1, 2))
	addScaled(ctx, pick(whirl, 1, 2), -1, pick(slopes, 0, 1))
	if got := rms(t, integrate(ctx, whirl, exactCycles)); got > 1e-4 {
		t.Errorf("a field without divergence gave a height of %v", got)
	}
}

func TestResizeKeepsASmoothTileWhereItIs(t *testing.T) {
	ctx := t.Context()
	for _, size := range [][2]int{{90, 60}, {45, 30}, {200, 171}, {33, 90}} {
		got := resize(ctx, waves(3, 90, 60, 2), size[0], size[1])
		back := resize(ctx, got, 90, 60)
		if miss := rms(t, difference(ctx, back, waves(3, 90, 60, 2))); miss > 0.02 {
			t.Errorf("%v: off by %v", size, miss)
		}
	}
}

// bumpy is a material whose normals, height and occlusion agree. Its height map spans the given depth in pixels.
func bumpy(t testing.TB, seed uint64, size int, depth float32) *raster.Planes {
	ctx, maps := t.Context(), raster.NewPlanes(size, size, channels)
	for kind := range Kinds {
		fillNeutral(kind, kind.of(maps.Channel))
	}
	relief := like(maps, 1)
	addScaled(ctx, relief, depth/20, waves(seed, size, size, size/8))
	addScaled(ctx, Normal.in(maps), 1, slopesOf(ctx, relief))
	addScaled(ctx, Height.in(maps), 1/depth, relief)
	addScaled(ctx, Occlusion.in(maps), -2, hollowness(ctx, relief))
	return maps
}

func TestHeightAndOcclusionFollowTheNormals(t *testing.T) {
	ctx := t.Context()
	for _, depth := range []float32{4, 12} {
		before, want := bumpy(t, 4, 128, depth), bumpy(t, 5, 128, depth)
		after := clone(ctx, before)
		copy(Normal.of(after.Channel), Normal.of(want.Channel))
		followNormals(ctx, before, after, [Kinds]bool{Height: true, Occlusion: true})
		for _, kind := range []Kind{Height, Occlusion} {
			miss, was := rms(t, difference(ctx, kind.in(after), kind.in(want))), rms(t, difference(ctx, kind.in(before), kind.in(want)))
			if miss > 0.2*was {
				t.Errorf("depth %v: %v is off by %v, and was by %v", depth, kind, miss, was)
			}
		}
	}
}

func TestGreenPointsDown(t *testing.T) {
	maps := bumpy(t, 6, 64, 8)
	for _, directX := range []bool{false, true} {
		if got := GreenPointsDown(pictureOf(maps, Storage{Kind: Normal, Invert: directX})); got != directX {
			t.Errorf("DirectX %v was read as %v", directX, got)
		}
	}
	if GreenPointsDown(pictureOf(raster.NewPlanes(8, 8, channels), Storage{Kind: Normal, Invert: true})) {
		t.Error("a flat map is not OpenGL")
	}
}

// In OpenGL's convention, the top of a hill is green and its right side red.
func TestNormalsFromHeightAreOpenGL(t *testing.T) {
	hill := raster.NewPlanes(32, 32, 1)
	for i := range hill.Channel[0] {
		hill.Channel[0][i] = float32(math.Exp(-(math.Pow(float64(i%32-16), 2) + math.Pow(float64(i/32-16), 2)) / 50))
	}
	normals := NormalsFrom(NewMap(hill.Source(raster.Format{Gray: true}), Storage{Kind: Height})).Picture.Scaled(32, 32)
	top, right := raster.NewRow(3, 1), raster.NewRow(3, 1)
	normals.ReadRow(16, 11, top)
	normals.ReadRow(21, 16, right)
	if top[1][0] < 0.55 || right[0][0] < 0.55 || top[0][0] != 0.5 || right[1][0] != 0.5 {
		t.Errorf("the top is %v and the right side %v", top, right)
	}
}
