package colorspace

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSRGBPrimariesHaveTheirKnownLab(t *testing.T) {
	for rgb, want := range map[[3]float32]Lab{
		{1, 1, 1}: {100, 0, 0},
		{1, 0, 0}: {53.24, 80.09, 67.20},
		{0, 0, 1}: {32.30, 79.19, -107.86},
	} {
		if got := SRGB().LabFromRGB(rgb); DeltaE2000(got, want) > 0.01 {
			t.Errorf("%v: got %v, want %v", rgb, got, want)
		}
	}
}

func TestLabRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, space := range []*Space{SRGB(), DisplayP3(), AdobeRGB()} {
		for range 2000 {
			rgb := [3]float32{rng.Float32(), rng.Float32(), rng.Float32()}
			for c, got := range space.RGBFromLab(space.LabFromRGB(rgb)) {
				if math.Abs(float64(got-rgb[c])) > 1e-4 {
					t.Fatalf("%s: channel %d of %v came back as %v", space.Name, c, rgb, got)
				}
			}
		}
	}
}

// The pairs are from the test data of Sharma, Wu and Dalal (2005).
func TestDeltaE2000(t *testing.T) {
	for _, c := range []struct {
		p, q Lab
		want float64
	}{
		{Lab{50, 2.6772, -79.7751}, Lab{50, 0, -82.7485}, 2.0425},
		{Lab{50, 0, 0}, Lab{50, -1, 2}, 2.3669},
		{Lab{50, 2.5, 0}, Lab{73, 25, -18}, 27.1492},
		{Lab{60.2574, -34.0099, 36.2677}, Lab{60.4626, -34.1751, 39.4387}, 1.2644},
	} {
		if got := DeltaE2000(c.p, c.q); math.Abs(got-c.want) > 1e-4 {
			t.Errorf("%v, %v: got %.4f, want %.4f", c.p, c.q, got, c.want)
		}
	}
}
