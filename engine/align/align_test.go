package align

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"monge/engine/raster"
)

const side = 700

// scene is a random picture with detail at two scales.
func scene(seed uint64) level {
	random, noise := rand.New(rand.NewPCG(seed, 1)), make([]float32, side*side)
	for i := range noise {
		noise[i] = random.Float32() - 0.5
	}
	fine, coarse := raster.Blur(noise, side, 3), raster.Blur(noise, side, 9)
	for i := range noise {
		noise[i] = 0.5 + 2*fine[i] + 6*coarse[i]
	}
	return level{noise, side, side}
}

// shot shows a scene through a map from its own pixels to the scene's, under a tone curve.
func shot(scene level, view Homography, gamma float64) *Features {
	const width, height = 360, 260
	gray := make([]float32, width*height)
	for i := range gray {
		p := view.Apply(Point{float64(i%width) + 0.5, float64(i/width) + 0.5})
		gray[i] = float32(math.Pow(float64(max(0, scene.at(p.X-0.5, p.Y-0.5))), gamma))
	}
	return Detect(gray, width)
}

var straight = Homography{1, 0, 0, 0, 1, 0}

func TestFindRecoversTheView(t *testing.T) {
	world := scene(1)
	for name, view := range map[string]Homography{
		"shift":       {1, 0, 140.5, 0, 1, 20},
		"zoom":        {0.65, 0, 60, 0, 0.65, 40},
		"tilt":        {0.995, -0.1, 80, 0.1, 0.995, 10},
		"perspective": {1.05, 0, 50, 0.02, 1, 10, 2e-4, 0},
	} {
		got := Find(shot(world, view, 1.7), shot(world, straight, 1))
		if got == nil {
			t.Fatalf("%s was not found", name)
		}
		p := Point{100, 120}
		if a, b := got.Locate(p), view.Apply(p); !(math.Hypot(a.X-b.X, a.Y-b.Y) < 0.5) {
			t.Errorf("%s: %v goes to %v, want %v", name, p, a, b)
		}
	}
}

func TestNearThingsShiftOnTheirOwnAndNewThingsAreMissing(t *testing.T) {
	world, other := scene(1), scene(2)
	moved := level{slices.Clone(world.values), side, side}
	for y := 80; y < 180; y++ {
		copy(moved.values[y*side+40:][:100], world.values[y*side+49:])
		copy(moved.values[y*side+220:][:100], other.values[y*side:])
	}
	a := Find(shot(moved, straight, 1), shot(world, straight, 1))
	if got := a.Locate(Point{90, 130}); !(math.Hypot(got.X-99, got.Y-130) < 1) {
		t.Errorf("the near thing is at %v", got)
	}
	missing := 0
	for i := range 64 {
		if math.IsNaN(a.Locate(Point{235 + 10*float64(i%8), 95 + 10*float64(i/8)}).X) {
			missing++
		}
	}
	if missing < 20 { // smooth tiles find lookalikes, which their colors must give away
		t.Errorf("only %d of 64 places of the new thing are missing", missing)
	}
}

func TestFindRefusesOtherScenesAndEmptyPictures(t *testing.T) {
	one := shot(scene(1), straight, 1)
	for name, other := range map[string]*Features{
		"another scene": shot(scene(2), straight, 1), "flat": Detect(make([]float32, 100*100), 100), "one pixel": Detect([]float32{1}, 1),
	} {
		for _, pair := range [][2]*Features{{one, other}, {other, one}} {
			if Find(pair[0], pair[1]) != nil {
				t.Errorf("%s was aligned", name)
			}
		}
	}
}
