package engine

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/score"
)

var methods = []string{project.MethodTransport, project.MethodWasserstein, project.MethodCramer}

func labOf(p *raster.Planes) *raster.Planes { return score.Lab(srgb(p)) }

func deltaE(a, b *raster.Planes) float64 { return score.DeltaE(labOf(a), labOf(b)) }

func meanLab(p *raster.Planes) colorspace.Lab {
	mean, _ := score.Colors(labOf(p), nil).Moments()
	return colorspace.Lab(mean)
}

func linearResult(t *testing.T, image, reference *raster.Planes) *raster.Planes {
	src, err := score.Linear(t.Context(), srgb(image), srgb(reference))
	if err != nil {
		t.Fatal(err)
	}
	return planesOf(src)
}

func TestEveryMethodIsNearerThanTheLinearMapAndClean(t *testing.T) {
	image, reference := labOf(dayPhoto()), labOf(sunsetPhoto())
	linear := score.Of(image, reference, labOf(linearResult(t, dayPhoto(), sunsetPhoto())))
	p := projectOn(t, dayPhoto(), sunsetPhoto())
	variants := map[string]project.Project{"pixels": p.Edit(func(p *project.Project) { p.Solver.Auxiliary = project.AuxiliaryPixels })}
	for _, method := range methods {
		variants[method] = p.Edit(func(p *project.Project) { p.Color.Method = method })
	}
	for name, p := range variants {
		got := score.Of(image, reference, labOf(graded(t, p)))
		if got.Distance > 0.7*linear.Distance || got.Grain > 1.25 || got.Tear > 1.2*linear.Tear || got.Structure < 0.97 {
			t.Errorf("%s: %+v, against %+v", name, got, linear)
		}
	}
}

// misexposed changes white balance, exposure and the tone curve.
func misexposed(p *raster.Planes) *raster.Planes {
	curve := colorspace.SRGB().Curves[0]
	return painted(p.Width, p.Height, 3, func(c, x, y int) float32 {
		v := curve.Encoded(curve.Linear(p.Row(c, y)[x]) * [3]float32{0.8, 0.62, 0.45}[c])
		return v + 0.4*(v*v*(3-2*v)-v)
	})
}

func TestShotsOfOneSceneMatch(t *testing.T) {
	original, wrong := dayPhoto(), misexposed(dayPhoto())
	for _, method := range methods {
		for image, limit := range map[*raster.Planes]float64{original: 0.3, wrong: 1} {
			p := projectOn(t, image, original)
			p.Color.Method = method
			if got := deltaE(graded(t, p), original); got > limit {
				t.Errorf("%s: ΔE %.2f, want at most %g", method, got, limit)
			}
		}
	}
	const width = photoWidth * 10 / 14 // two such crops share 60%
	image, truth := cutOut(wrong, 0, 0, width, photoHeight), cutOut(original, 0, 0, width, photoHeight)
	reference := cutOut(original, photoWidth-width, 0, width, photoHeight)
	if got, linear := deltaE(graded(t, projectOn(t, image, reference)), truth), deltaE(linearResult(t, image, reference), truth); got > min(1, 0.8*linear) {
		t.Errorf("crops: ΔE %.2f, against %.2f", got, linear)
	}
}

func TestAPasserByDoesNotSkewAScene(t *testing.T) {
	reference := painted(photoWidth, photoHeight, 3, func(c, x, y int) float32 {
		if x > 250 && x < 340 && y > 100 {
			return [3]float32{0.9, 0.1, 0.1}[c]
		}
		return dayPhoto().Row(c, y)[x]
	})
	p := projectOn(t, misexposed(dayPhoto()), reference)
	result := solved(t, New(), p)
	if got := deltaE(pixelsOf(t, result, p), dayPhoto()); got > 1 || !strings.Contains(result.Summary, "same scene") {
		t.Errorf("ΔE %.2f, %q", got, result.Summary)
	}
}

func TestTheLookDoesNotDependOnSize(t *testing.T) {
	large := photograph(example.Day, 4*photoWidth, 4*photoHeight)
	shrunk := func(p *raster.Planes) *raster.Planes {
		small, _ := raster.Shrink(t.Context(), srgb(p), photoWidth*2, photoHeight*2)
		return small
	}
	if got := deltaE(shrunk(graded(t, projectOn(t, large, sunsetPhoto()))), graded(t, projectOn(t, shrunk(large), sunsetPhoto()))); got > 1 {
		t.Errorf("ΔE %.2f", got)
	}
}

func TestAwkwardPicturesAreSafe(t *testing.T) {
	small := cutOut(sunsetPhoto(), 200, 120, 60, 60)
	pictures := map[string]*raster.Planes{
		"photo": small, "one pixel": flat(1, 1, 0.2, 0.5, 0.7), "flat": flat(40, 30, 0.8, 0.3, 0.1), "black": flat(9, 9, 0, 0, 0),
		"gray":       painted(60, 60, 3, func(_, x, y int) float32 { return small.Row(1, y)[x] }),
		"two colors": painted(40, 30, 3, func(c, x, _ int) float32 { return float32((x/20 + c) % 2) }),
	}
	files, e := map[string]project.File{}, New()
	for name, picture := range pictures {
		files[name] = saved(t, srgb(picture))
	}
	p := projectOn(t, small, small)
	p.Color.Colors = 64
	n := 0
	for _, image := range slices.Sorted(maps.Keys(pictures)) {
		for _, reference := range slices.Sorted(maps.Keys(pictures)) {
			n++
			p.Images[0].File, p.References[0].File, p.Color.Method = files[image], files[reference], methods[(n+n/6)%3]
			out := pixelsOf(t, solved(t, e, p), p)
			if image == "photo" || image == "gray" || image == "two colors" {
				continue
			}
			for _, plane := range out.Channel {
				if slices.Min(plane) != slices.Max(plane) {
					t.Errorf("%s from %s by %s is not flat", image, reference, p.Color.Method)
				}
			}
			if got, want := meanLab(out), meanLab(pictures[reference]); reference == "flat" && colorspace.DeltaE2000(got, want) > 2 {
				t.Errorf("%s from %s by %s is %.1f, want %.1f", image, reference, p.Color.Method, got, want)
			}
		}
	}
}

func TestTransparentPixelsCountForNothing(t *testing.T) {
	hiding := func(photo *raster.Planes, hidden float32) *raster.Planes {
		return painted(photoWidth, photoHeight, 4, func(c, x, y int) float32 {
			switch {
			case c == 3:
				return float32(min(x/100, 1))
			case x < 100:
				return hidden * float32(c%2)
			}
			return photo.Row(c, y)[x]
		})
	}
	var outs []*raster.Planes
	for _, hidden := range []float32{0, 1} {
		out := graded(t, projectOn(t, hiding(dayPhoto(), hidden), hiding(sunsetPhoto(), hidden)))
		outs = append(outs, cutOut(out, 100, 0, photoWidth-100, photoHeight))
	}
	if !samePixels(outs[0], outs[1]) {
		t.Error("hidden colors changed the result")
	}
	if _, err := New().Finish(t.Context(), projectOn(t, dayPhoto(), flat(4, 4, 1, 1, 1, 0)), nil); err == nil {
		t.Error("an invisible reference was followed")
	}
}

func TestAStretchedGradientDoesNotBand(t *testing.T) {
	ramp := func(from, to float32) *raster.Planes {
		return painted(600, 64, 3, func(_, x, _ int) float32 { return from + (to-from)*float32(x)/600 })
	}
	out := graded(t, projectOn(t, ramp(0.35, 0.65), ramp(0.1, 0.9)))
	columns, _ := raster.Shrink(t.Context(), srgb(out), out.Width, 1)
	row := columns.Row(1, 0)
	if rise := row[len(row)-1] - row[0]; rise < 0.5 {
		t.Fatalf("the gradient rises by only %.2f", rise)
	}
	for x := 1; x < len(row); x++ {
		if step := 255 * math.Abs(float64(row[x]-row[x-1])); step > 1.4 { // the image itself steps by 1
			t.Fatalf("column %d steps by %.2f levels", x, step)
		}
	}
}

func TestControlsDoWhatTheySay(t *testing.T) {
	e, p := New(), projectOn(t, dayPhoto(), sunsetPhoto())
	image, reference := labOf(dayPhoto()), labOf(sunsetPhoto())
	with := func(change func(*project.Project)) *raster.Planes {
		edited := p.Edit(change)
		return pixelsOf(t, solved(t, e, edited), edited)
	}
	usual := with(func(*project.Project) {})
	if !samePixels(with(func(p *project.Project) { p.Images[0].Strength = 0 }), dayPhoto()) {
		t.Error("a strength of 0 changed the image")
	}
	halfway := painted(photoWidth, photoHeight, 3, func(c, x, y int) float32 { return (usual.Row(c, y)[x] + dayPhoto().Row(c, y)[x]) / 2 })
	if got := deltaE(with(func(p *project.Project) { p.Images[0].Strength = 0.5 }), halfway); got > 0.6 {
		t.Errorf("half strength is ΔE %.2f from halfway", got)
	}
	if got, want := meanLab(with(func(p *project.Project) { p.Color.KeepBrightness = 1 }))[0], meanLab(dayPhoto())[0]; math.Abs(got-want) > 1 {
		t.Errorf("lightness became %.1f, from %.1f", got, want)
	}
	faithful := score.Of(image, reference, labOf(with(func(p *project.Project) { p.Color.Smoothness = 0 })))
	gentle := score.Of(image, reference, labOf(with(func(p *project.Project) { p.Color.Smoothness = 1 })))
	if faithful.Distance > 0.7*gentle.Distance || faithful.Tear < 1.2*gentle.Tear {
		t.Errorf("faithful is %+v and gentle %+v", faithful, gentle)
	}
}

// halves is blue down to a height, and green below.
func halves(horizon int) *raster.Planes {
	return painted(100, 100, 3, func(c, x, y int) float32 {
		return [2][3]float32{{0.4, 0.6, 0.9}, {0.2, 0.45, 0.1}}[min(y/horizon, 1)][c] + float32(x)/1500
	})
}

func TestLooseProportionsIgnoreHowMuchThereIsOfEachColor(t *testing.T) {
	// Both pictures run from blue to green, one lingering in the blue and the other in the green.
	ramp := func(exponent float64) *raster.Planes {
		return painted(100, 100, 3, func(c, _, y int) float32 {
			return [3]float32{0.4, 0.6, 0.9}[c] + float32(math.Pow(float64(y)/99, exponent))*[3]float32{0, 0.05, -0.5}[c]
		})
	}
	p := projectOn(t, ramp(2), ramp(0.5))
	strict := deltaE(graded(t, p), ramp(2))
	p.Color.Proportions = 0
	if loose := deltaE(graded(t, p), ramp(2)); loose > strict/2 || strict < 10 {
		t.Errorf("ΔE is %.1f when strict and %.1f when loose", strict, loose)
	}
}

func TestReferencesCountByWeightAndWithinTheirCrop(t *testing.T) {
	gray, red, blue := flat(20, 20, 0.5, 0.5, 0.5), flat(20, 20, 0.7, 0.3, 0.3), flat(20, 20, 0.3, 0.3, 0.7)
	p := projectOn(t, gray, red, blue)
	p.References[0].Weight = 3
	got := meanLab(graded(t, p))
	for c := range got {
		if want := (3*meanLab(red)[c] + meanLab(blue)[c]) / 4; math.Abs(got[c]-want) > 1 {
			t.Errorf("coordinate %d is %.1f, want %.1f", c, got[c], want)
		}
	}
	p = projectOn(t, gray, halves(50))
	p.References[0].Crop.Top = 0.5
	if got, want := meanLab(graded(t, p)), meanLab(cutOut(halves(50), 0, 50, 100, 50)); colorspace.DeltaE2000(got, want) > 1 {
		t.Errorf("got %.1f, want %.1f", got, want)
	}
}

func TestProportionsOutOfReachAreLoosenedWithANotice(t *testing.T) {
	// The image's sky is soft all over, so no map can keep a part of it blue and turn the rest green.
	sky := painted(100, 100, 3, func(c, x, y int) float32 {
		return [2][3]float32{{0.65, 0.75, 0.9}, {0.35, 0.45, 0.25}}[y/70][c] + float32(x)/3000
	})
	p := projectOn(t, sky, halves(25))
	result := solved(t, New(), p)
	if got := meanLab(cutOut(pixelsOf(t, result, p), 0, 0, 100, 60)); got[2] > -20 || len(result.Notices) != 1 {
		t.Errorf("the sky is %.0f, with notices %q", got, result.Notices)
	}
}
