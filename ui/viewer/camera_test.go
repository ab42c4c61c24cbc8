package viewer

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func randomCamera(rng *rand.Rand) camera {
	side := func(most int) int { return 1 + int(math.Pow(float64(most), rng.Float64())) }
	c := camera{picture: image.Pt(side(20000), side(20000)), port: image.Pt(100+rng.IntN(3000), 100+rng.IntN(2000)), margin: 16}
	if rng.IntN(4) > 0 {
		c.zoomAt(math.Exp(8*rng.Float64()-4), rng.Float64()*float64(c.port.X), rng.Float64()*float64(c.port.Y))
	}
	return c
}

func TestTheRegionCoversWhatIsSeenAndLittleMore(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		c := randomCamera(rng)
		region, port := c.region(), image.Rectangle{Max: c.port}
		placed := c.place(region)
		switch {
		case region.Rect.Empty() || !region.Rect.In(image.Rectangle{Max: region.Size}) || region.Size.X > c.picture.X || region.Size.Y > c.picture.Y:
			t.Fatalf("%+v asks for %v", c, region)
		case !c.box().Intersect(port).In(placed) || !placed.In(port.Inset(-int(c.scale())-1)):
			t.Fatalf("%+v places %v at %v", c, region, placed)
		case c.scale() <= 1 && placed.Size() != region.Rect.Size():
			t.Fatalf("%+v has the screen resample %v to %v", c, region, placed)
		}
	}
}

func TestZoomingKeepsThePointUnderThePointer(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		c := camera{picture: image.Pt(6000, 4000), port: image.Pt(900, 700), zoom: 0.3 + rng.Float64(), center: Point{0.5, 0.5}}
		x, y := 900*rng.Float64(), 700*rng.Float64()
		p := c.pointAt(x, y)
		c.zoomAt(c.zoom*(1+3*rng.Float64()), x, y)
		if toX, toY := c.positionOf(p); math.Hypot(toX-x, toY-y) > 1 {
			t.Fatalf("(%.1f, %.1f) went to (%.1f, %.1f)", x, y, toX, toY)
		}
	}
}

func TestTheWheelStopsAtFullSizeAndEndsAtTheFit(t *testing.T) {
	c := camera{picture: image.Pt(6000, 4000), port: image.Pt(900, 700)}
	for _, factor := range []float64{1.3, 1 / 1.3} {
		stopped := false
		for range 40 {
			c.zoomAt(c.stepped(factor), 10, 10)
			stopped = stopped || c.zoom == 1
		}
		if !stopped {
			t.Errorf("steps of %.2f pass 100%% by", factor)
		}
	}
	if c.zoom != 0 {
		t.Errorf("zooming out ends at %v", c.zoom)
	}
}
