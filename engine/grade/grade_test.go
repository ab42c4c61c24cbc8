package grade

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"monge/engine/colorspace"
	"monge/engine/measure"
	"monge/engine/raster"
	"monge/engine/sliced"
	"monge/engine/transport"
)

// cloud is a picture of soft waves whose colors have gone through a function.
func cloud(change func(colorspace.Lab) colorspace.Lab) *Colors {
	const side = 96
	planes := raster.NewPlanes(side, side, 3)
	for i := range side * side {
		x, y := float64(i%side), float64(i/side)
		lab := colorspace.Lab{50 + 15*math.Sin(x/11), 8 * math.Sin(y/7), 8 * math.Sin((x+2*y)/17)}
		for c, v := range colorspace.SRGB().RGBFromLab(change(lab)) {
			planes.Channel[c][i] = v
		}
	}
	return Sample(Region{Picture: NewPicture(planes, colorspace.SRGB())})
}

func unchanged(lab colorspace.Lab) colorspace.Lab { return lab }

func fitted(t *testing.T, image, reference *Colors, loss sliced.Loss) *Map {
	t.Helper()
	settings := Settings{Loss: loss, Colors: 512, Smoothness: 0.5, Proportions: 1, Solver: transport.Settings{K: 8}}
	m, err := Fit(t.Context(), Problem{Image: image, References: []Example{{reference, 1}}}, settings, func(float64, func() *Map) {})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// apply maps a set of Lab colors as fitted, without what baking a table adds.
func (m *Map) apply(colors measure.Measure) measure.Measure {
	const batch = 256
	mapper, out := m.newMapper(batch), measure.Measure{Dim: 3}
	for lo := 0; lo < colors.Len(); lo += batch {
		color := func(i int) colorspace.Lab { return colorspace.Lab(colors.Point(lo + i)) }
		count := min(batch, colors.Len()-lo)
		change := mapper.changeAt(labPlanes(count, color))
		for i := range count {
			mapped := plus(color(i), change(i))
			out.Add(colors.Mass[lo+i], mapped[:]...)
		}
	}
	return out
}

// The optimal map between a set and its copy under a positive scaling and a shift is that very map.
func TestFitRecoversAKnownOptimalMap(t *testing.T) {
	known := func(p colorspace.Lab) colorspace.Lab {
		return colorspace.Lab{1.2*p[0] - 2, 0.8*p[1] + 10, 1.1*p[2] - 12}
	}
	image := cloud(unchanged)
	for _, loss := range []sliced.Loss{"", sliced.Wasserstein, sliced.Cramer} {
		mapped, sum := fitted(t, image, cloud(known), loss).apply(image.samples), 0.0
		for i := range mapped.Len() {
			sum += length(minus(colorspace.Lab(mapped.Point(i)), known(colorspace.Lab(image.samples.Point(i)))))
		}
		if mean := sum / float64(mapped.Len()); mean > 0.6 {
			t.Errorf("loss %q: off by %.2f", loss, mean)
		}
	}
}

func TestAMapIsGentleAndKeepsLightnessInOrderEverywhere(t *testing.T) {
	torn := func(p colorspace.Lab) colorspace.Lab {
		return plus(p, times(colorspace.Lab{15, 20, 0}, math.Copysign(1, p[1])))
	}
	m, random := fitted(t, cloud(unchanged), cloud(torn), ""), rand.New(rand.NewPCG(1, 1))
	for range 300 {
		from := colorspace.SRGB().LabFromRGB([3]float32{random.Float32(), random.Float32(), random.Float32()})
		colors := measure.Measure{Dim: 3}
		colors.Add(1, from[:]...)
		colors.Add(1, from[0]+2, from[1], from[2])
		colors.Add(1, from[0], from[1]+2, from[2])
		mapped := m.apply(colors)
		if rise, gain := mapped.Point(1)[0]-mapped.Point(0)[0], floats.Distance(mapped.Point(2), mapped.Point(0), 2)/2; rise <= 0 || gain > 4 {
			t.Fatalf("at %.0f, lightness rises by %.2f and a* gains %.1f", from, rise, gain)
		}
	}
}

func TestAPaletteKeepsMassAndMean(t *testing.T) {
	colors := cloud(unchanged)
	for _, size := range []int{1, 16, 1024} {
		p := colors.palette(size)
		if off := length(minus(meanOf(p.Measure), meanOf(colors.samples))); p.Len() != size || math.Abs(p.Total()-1) > 1e-9 || off > 1e-4 {
			t.Errorf("size %d: %d colors of mass %g, off by %g", size, p.Len(), p.Total(), off)
		}
	}
}

func TestRollOffKeepsHueAndLeavesTheInsideAlone(t *testing.T) {
	space, random := colorspace.SRGB(), rand.New(rand.NewPCG(1, 1))
	g := newGamut(space)
	oklab := func(lab colorspace.Lab) colorspace.Lab { return colorspace.OklabFromXYZ(colorspace.XYZFromLab(lab)) }
	turn := func(p, q colorspace.Lab) float64 {
		return math.Abs(math.Remainder(math.Atan2(p[2], p[1])-math.Atan2(q[2], q[1]), 2*math.Pi))
	}
	for range 2000 {
		rgb, face := [3]float32{random.Float32(), random.Float32(), random.Float32()}, random.IntN(2)
		rgb[random.IntN(3)] = float32(face)
		lab := space.LabFromRGB(rgb)
		if got := space.LabFromRGB(g.rollOff(lab, 0)); colorspace.DeltaE2000(got, lab) > 0.05 {
			t.Fatalf("%.1f, on the border, became %.1f", lab, got)
		}
		if math.Hypot(lab[1], lab[2]) < 10 {
			continue
		}
		if vivid := (colorspace.Lab{lab[0], 1.3 * lab[1], 1.3 * lab[2]}); face == 0 && max(rgb[0], rgb[1], rgb[2]) < 0.9 {
			if got := space.LabFromRGB(g.rollOff(vivid, 0.08)); turn(got, vivid) > 0.02 {
				t.Fatalf("the vivid %.1f became %.1f", vivid, got)
			}
		}
		if bright := plus(lab, colorspace.Lab{10}); face == 1 && bright[0] < 95 && min(rgb[0], rgb[1], rgb[2]) > 0.35 {
			if got := space.LabFromRGB(g.rollOff(bright, 0.08)); turn(oklab(got), oklab(bright)) > 0.02 {
				t.Fatalf("the bright %.1f became %.1f", bright, got)
			}
		}
	}
}

func TestRollOffHasNoStepAroundTheHueCircle(t *testing.T) {
	space := colorspace.SRGB()
	g := newGamut(space)
	for _, lightness := range []float64{10, 25, 40, 60, 80} {
		for _, chroma := range []float64{40, 90, 200} {
			at := func(degrees float64) colorspace.Lab {
				b, a := math.Sincos(degrees * math.Pi / 180)
				return space.LabFromRGB(g.rollOff(colorspace.Lab{lightness, chroma * a, chroma * b}, 0.08))
			}
			for degrees := 0.0; degrees < 360; degrees += 0.1 {
				if step := colorspace.DeltaE2000(at(degrees), at(degrees+0.1)); step > 0.6 {
					t.Fatalf("a step of %.1f at L %g, C %g, hue %g", step, lightness, chroma, degrees)
				}
			}
		}
	}
}
