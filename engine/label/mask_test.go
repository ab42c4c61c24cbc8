package label

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"monge/engine/project"
)

// threeRegions has a disk of 12.6% over two halves.
func threeRegions(width, height int, upper, lower, disk color.NRGBA) *image.NRGBA {
	return drawn(width, height, func(u, v float64) color.NRGBA {
		switch {
		case math.Hypot(u-0.5, v-0.5) < 0.2:
			return disk
		case v < 0.5:
			return upper
		}
		return lower
	})
}

func resized(img image.Image, width, height int) image.Image {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.CatmullRom.Scale(out, out.Rect, img, img.Bounds(), draw.Src, nil)
	return out
}

func compressed(img image.Image, quality int) image.Image {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		panic(err)
	}
	return must(jpeg.Decode(&file))
}

func TestPaletteMasksAsPeopleSaveThem(t *testing.T) {
	for _, keys := range [][]project.Color{
		{red, green, blue},
		{black, white, red},
		{black, white, {128, 128, 128}},
		{red, {255, 255, 0}, {255, 128, 0}}, // the third is a blend of the others
		{{200, 180, 160}, {160, 180, 200}, {170, 210, 160}},
	} {
		clean := threeRegions(240, 160, opaque(keys[0]), opaque(keys[1]), opaque(keys[2]))
		for name, img := range map[string]image.Image{
			"clean": clean, "reduced": resized(clean, 111, 74), "enlarged": resized(clean, 720, 480), "a row short": resized(clean, 240, 159),
			"JPEG": compressed(clean, 85), "poor JPEG": compressed(resized(clean, 333, 222), 40),
		} {
			mask := must(Decode(sourceOf(img)))
			m := must(Build(t.Context(), flatGuide(240, 160), mask, nil, keys))
			if len(mask.Keys()) != 3 || m.Area(m.Rest()) != 0 {
				t.Errorf("%v, %s: found %v, and left %g", keys, name, mask.Keys(), m.Area(m.Rest()))
			}
			near(t, name+": the disk", m.Area(2), 0.04*math.Pi, 0.006)
			near(t, name+": the upper half", coverAt(m, 0, 0.2, 0.3), 1, 0)
			near(t, name+": the third label along the others' border", coverAt(m, 2, 0.1, 0.5), 0, 0)
		}
	}
}

func TestMattes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	none, dark, light := color.NRGBA{}, color.NRGBA{16, 16, 16, 255}, color.NRGBA{235, 235, 235, 255}
	cutOut := threeRegions(240, 160, none, none, opaque(white))
	for i := range cutOut.Pix {
		if i%4 < 3 {
			cutOut.Pix[i] = uint8(rng.IntN(256))
		}
	}
	twoTone := threeRegions(240, 160, opaque(black), opaque(black), opaque(white))
	for name, img := range map[string]image.Image{
		"two tones": twoTone, "JPEG": compressed(twoTone, 60), "video levels": threeRegions(240, 160, dark, dark, light),
		"black on transparency": threeRegions(240, 160, none, none, opaque(black)), "a photo cut out": cutOut,
	} {
		mask := must(Decode(sourceOf(img)))
		if !slices.Equal(mask.Keys(), []project.Color{white}) {
			t.Fatalf("%s: found %v", name, mask.Keys())
		}
		m := must(Build(t.Context(), flatGuide(240, 160), mask, nil, mask.Keys()))
		near(t, name+": the disk", m.Area(0), 0.04*math.Pi, 0.004)
		near(t, name+": its middle", coverAt(m, 0, 0.5, 0.5), 1, 0)
	}

	ramp := must(Decode(sourceOf(drawn(300, 200, func(u, _ float64) color.NRGBA { v := uint8(255 * u); return color.NRGBA{v, v, v, 255} }))))
	m := must(Build(t.Context(), planesOf(t, scene(300, 200)), ramp, nil, ramp.Keys()))
	for u := 0.1; u < 1; u += 0.2 {
		near(t, "a gradient", coverAt(m, 0, u, skyline(u)), u, 0.025)
	}
}

func TestWhatCountsAsALabel(t *testing.T) {
	speck := threeRegions(240, 160, opaque(red), opaque(red), opaque(red))
	for x := range 3 {
		speck.SetNRGBA(100+x, 50, opaque(blue))
	}
	outlined := threeRegions(90, 60, opaque(red), opaque(green), opaque(red))
	for x := range 20 {
		outlined.SetNRGBA(x, 30, opaque(blue))
	}
	class := func(n uint8) color.NRGBA { return color.NRGBA{n, n, n, 255} }
	for name, c := range map[string]struct {
		img  image.Image
		want []project.Color
	}{
		"all black":             {drawn(50, 50, func(_, _ float64) color.NRGBA { return opaque(black) }), nil},
		"one pixel":             {drawn(1, 1, func(_, _ float64) color.NRGBA { return opaque(red) }), []project.Color{red}},
		"black beside a color":  {threeRegions(90, 60, opaque(black), opaque(black), opaque(red)), []project.Color{black, red}},
		"color on transparency": {threeRegions(90, 60, color.NRGBA{}, opaque(green), opaque(red)), []project.Color{green, red}},
		"three pixels":          {speck, []project.Color{red, blue}},
		"an outline":            {outlined, []project.Color{red, green}},
		"class numbers":         {threeRegions(90, 60, class(1), class(1), class(2)), []project.Color{red, green}},
	} {
		mask := must(Decode(sourceOf(c.img)))
		if !slices.Equal(mask.Keys(), c.want) {
			t.Errorf("%s: found %v, want %v", name, mask.Keys(), c.want)
		}
		m := must(Build(t.Context(), flatGuide(c.img.Bounds().Dx(), c.img.Bounds().Dy()), mask, nil, c.want))
		for plane := range c.want {
			if sum(m.Core(plane)) < 0.99 {
				t.Errorf("%s: label %d has no pixels to measure", name, plane)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	stripes := func(n int) image.Image {
		return drawn(20*n, 40, func(u, _ float64) color.NRGBA {
			k := uint8(u * float64(n))
			return color.NRGBA{k % 4 * 85, k / 4 % 4 * 85, k / 16 * 85, 255}
		})
	}
	if n := len(must(Decode(sourceOf(stripes(project.MaxLabels)))).Keys()); n != project.MaxLabels {
		t.Errorf("found %d labels at the limit", n)
	}
	if _, err := Decode(sourceOf(stripes(project.MaxLabels + 1))); err == nil || !strings.Contains(err.Error(), "at most 32") {
		t.Errorf("too many colors: %v", err)
	}
	if _, err := Decode(scene(300, 200)); err == nil {
		t.Error("took a photo for a mask")
	}
	mask := must(Decode(sourceOf(threeRegions(700, 393, opaque(red), opaque(green), opaque(blue)))))
	for size, fits := range map[image.Point]bool{{700, 394}: true, {6000, 3375}: true, {32, 18}: true, {393, 700}: false, {700, 420}: false} {
		if err := mask.Fits(size.X, size.Y); (err == nil) != fits {
			t.Errorf("on a picture of %v: %v", size, err)
		}
	}
}

func TestKeysPairThoughTheyDiffer(t *testing.T) {
	labels := []project.Label{project.NewLabel(red, "Roof"), project.NewLabel(blue, "Label 3")}
	mask := must(Decode(sourceOf(threeRegions(90, 60, opaque(project.Color{237, 28, 36}), opaque(green), opaque(project.Color{3, 0, 250})))))
	adopted := must(Adopt(labels, mask))
	if !slices.Equal(KeysOf(adopted), []project.Color{red, blue, green}) || adopted[2].Name != "Label 4" {
		t.Errorf("adopted %v", adopted)
	}
	for len(labels) < project.MaxLabels {
		next := must(Next(labels))
		if nearest(KeysOf(labels), next.Key, pairRadius) >= 0 {
			t.Fatalf("the new key %v would pair with one of %v", next.Key, KeysOf(labels))
		}
		labels = append(labels, next)
	}
	if _, err := Next(labels); err == nil {
		t.Error("made a label past the limit")
	}
}

func TestExportedMasksImportAgain(t *testing.T) {
	picture, keys := scene(300, 200), []project.Color{blue, green}
	guide := planesOf(t, picture)
	m := must(Build(t.Context(), guide, nil, []project.Stroke{
		line(project.ToolSmart, blue, 0.02, 0, 0.2, 0.1, 0.8, 0.2), line(project.ToolBrush, green, 0.1, 0.6, 0.3, 0.8, 0.6, 0.8),
	}, keys))
	again := must(Build(t.Context(), guide, must(Decode(m.Mask(picture))), nil, keys))
	for plane := range 3 {
		wrong := 0.0
		for i, v := range m.Cover.Channel[plane] {
			wrong += math.Abs(float64(v - again.Cover.Channel[plane][i]))
		}
		near(t, "the mean difference", wrong/(300*200), 0, 0.002)
	}
}
