package raster

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"monge/engine/colorspace"
)

func fillRandomly(slices ...[]byte) {
	random := rand.NewChaCha8([32]byte{})
	for _, pix := range slices {
		_, _ = random.Read(pix)
	}
}

func pixelAt(src Source, x, y int) [4]float32 {
	row, pixel := NewRow(src.Format().Channels(), 1), [4]float32{3: 1}
	src.ReadRow(x, y, row)
	for c := range row {
		pixel[c] = row[c][0]
	}
	return pixel
}

// expectPixels reads whole rows, so that with pixelAt as the reference it also shows that a row's extent changes nothing.
func expectPixels(t *testing.T, src Source, tolerance float64, want func(x, y int) [4]float32) {
	t.Helper()
	format := src.Format()
	row := NewRow(format.Channels(), format.Width)
	for y := range format.Height {
		src.ReadRow(0, y, row)
		for x := range format.Width {
			for c, v := range want(x, y) {
				if c < len(row) && !(math.Abs(float64(row[c][x]-v)) <= tolerance) {
					t.Fatalf("channel %d at (%d, %d): got %v, want %v", c, x, y, row[c][x], v)
				}
			}
		}
	}
}

func randomImages() map[string]*Image {
	bounds := image.Rect(0, 0, 71, 67)
	gray, deep := image.NewGray(bounds), image.NewNRGBA64(bounds)
	fillRandomly(gray.Pix, deep.Pix)
	images := map[string]*Image{"gray": FromImage(gray, nil), "deep": FromImage(deep, nil)}
	for ratio := range chromaFactors {
		img := image.NewYCbCr(bounds, ratio)
		fillRandomly(img.Y, img.Cb, img.Cr)
		images[ratio.String()] = FromImage(img, nil).WithAlpha(images["gray"])
		images[ratio.String()+" cropped"] = FromImage(img.SubImage(image.Rect(3, 1, 40, 11)), nil)
	}
	return images
}

func TestOrientedMovesEveryPixel(t *testing.T) {
	for name, img := range randomImages() {
		t.Run(name, func(t *testing.T) {
			for i := range 8 {
				o := Orientation{i&1 != 0, i&2 != 0, i&4 != 0}
				turned, err := img.Oriented(t.Context(), o)
				if err != nil {
					t.Fatal(err)
				}
				expectPixels(t, turned, 1e-6, func(x, y int) [4]float32 {
					if o.Transpose {
						x, y = y, x
					}
					if o.FlipX {
						x = img.format.Width - 1 - x
					}
					if o.FlipY {
						y = img.format.Height - 1 - y
					}
					return pixelAt(img, x, y)
				})
			}
		})
	}
}

func TestOrientationsCompose(t *testing.T) {
	img := randomImages()["YCbCrSubsampleRatio420 cropped"]
	for i := range 64 {
		first, second := Orientation{i&1 != 0, i&2 != 0, i&4 != 0}, Orientation{i&8 != 0, i&16 != 0, i&32 != 0}
		halfway, _ := img.Oriented(t.Context(), first)
		twice, _ := halfway.Oriented(t.Context(), second)
		once, _ := img.Oriented(t.Context(), first.Then(second))
		expectPixels(t, once, 0, func(x, y int) [4]float32 { return pixelAt(twice, x, y) })
	}
}

func TestYCbCrAgreesWithTheStandardLibrary(t *testing.T) {
	img := image.NewYCbCr(image.Rect(0, 0, 40, 9), image.YCbCrSubsampleRatio444)
	fillRandomly(img.Y, img.Cb, img.Cr)
	expectPixels(t, FromImage(img, nil), 1.0/255, func(x, y int) [4]float32 {
		r, g, b, _ := img.At(x, y).RGBA()
		return [4]float32{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff}
	})
	copy(img.Y, []byte{16, 235})
	copy(img.Cb, []byte{128, 128})
	copy(img.Cr, []byte{128, 128})
	video := FromYCbCr(img.SubImage(image.Rect(0, 0, 2, 1)).(*image.YCbCr), YCbCr{0.2126, 0.0722, true}, nil)
	expectPixels(t, video, 1e-6, func(x, _ int) [4]float32 { return [4]float32{float32(x), float32(x), float32(x)} })
}

func TestColorUnderLowAlphaSurvives(t *testing.T) {
	faint := color.NRGBA{255, 51, 102, 0}
	img := FromImage(image.NewPaletted(image.Rect(0, 0, 3, 3), color.Palette{faint}), nil)
	expectPixels(t, img, 0, func(_, _ int) [4]float32 { return [4]float32{1, 0.2, 0.4, 0} })
	expectPixels(t, NewPyramid(img).Scaled(2, 2), 1e-4, func(_, _ int) [4]float32 { return [4]float32{1, 0.2, 0.4, 0} })
}

func TestScalingKeepsTheMeanAndIgnoresHiddenColor(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 101, 57))
	fillRandomly(img.Pix)
	src := FromImage(img, nil)
	want, _ := Shrink(t.Context(), src, 1, 1)
	pyramid := NewPyramid(src)
	if pyramid.Scaled(101, 57) != Source(src) {
		t.Error("at full size the picture should be itself")
	}
	for _, size := range []image.Point{{100, 56}, {51, 29}, {33, 20}, {7, 50}, {1, 1}, {150, 90}} {
		scaled := pyramid.Scaled(size.X, size.Y)
		expectPixels(t, scaled, 0, func(x, y int) [4]float32 { return pixelAt(scaled, x, y) })
		mean, _ := Shrink(t.Context(), scaled, 1, 1)
		expectPixels(t, mean.Source(src.Format()), 1e-4, func(_, _ int) [4]float32 { return pixelAt(want.Source(src.Format()), 0, 0) })
	}
}

func TestDisplayShowsTheSameColorFromAnySpace(t *testing.T) {
	img := image.NewYCbCr(image.Rect(0, 0, 50, 20), image.YCbCrSubsampleRatio420)
	fillRandomly(img.Y, img.Cb, img.Cr)
	src, rect := FromImage(img, colorspace.SRGB()), image.Rect(5, 3, 44, 17)
	wide, err := Store(t.Context(), Convert(src, colorspace.AdobeRGB()))
	if err != nil {
		t.Fatal(err)
	}
	shown, err := Display(t.Context(), wide, rect)
	if err != nil {
		t.Fatal(err)
	}
	expectPixels(t, FromImage(shown, nil), 0.6/255, func(x, y int) [4]float32 { return pixelAt(src, x+5, y+3) })

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Display(ctx, src, rect); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation: %v", err)
	}
}
