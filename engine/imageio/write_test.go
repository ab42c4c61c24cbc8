package imageio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/tiff"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

func TestLosslessFormatsKeepEveryBit(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, decode := range map[string]func(io.Reader) (image.Image, error){"a.png": png.Decode, "a.TIF": tiff.Decode} {
		for _, format := range []raster.Format{
			{Width: 1, Height: 1, Depth: 8, Space: colorspace.SRGB()},
			{Width: 403, Height: 700, Depth: 8, Space: colorspace.DisplayP3()}, // in several strips
			{Width: 37, Height: 21, Depth: 8, Alpha: true, Space: colorspace.SRGB()},
			{Width: 37, Height: 21, Depth: 16, Alpha: true, Space: colorspace.AdobeRGB()},
			{Width: 37, Height: 21, Depth: 16, Gray: true},
		} {
			src := scene(format, 0.05)
			save(t, name, src, Options{})
			read := open(t, name).Image
			if got := read.Format(); got.Depth != format.Depth || got.Gray != format.Gray || format.Space != nil && !got.Space.Same(format.Space) {
				t.Errorf("%s: %+v came back as %+v", name, format, got)
			}
			expectNear(t, read, src, 0)
			other, err := decode(bytes.NewReader(content(t, name)))
			must(t, err)
			expectNear(t, raster.FromImage(other, nil), src, 0)
		}
	}
}

func TestLossyFormatsKeepColorsAndProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	space := *colorspace.AdobeRGB()
	space.Profile = append(space.ICC(), make([]byte, 150_000)...) // more than two JPEG segments hold
	for name, alpha := range map[string]bool{"a.jpg": false, "a.webp": true} {
		src := scene(raster.Format{Width: 301, Height: 467, Depth: 16, Alpha: alpha, Space: &space}, 0)
		save(t, name, src, Options{})
		read := open(t, name).Image
		expectNear(t, read, src, 6)
		if !bytes.Equal(read.Format().Space.Profile, space.Profile) {
			t.Errorf("%s lost its profile", name)
		}
	}
	save(t, "a.webp", smallScene(true), Options{Quality: 100})
	expectNear(t, open(t, "a.webp").Image, smallScene(true), 0)
}

func TestJPEGFlattensOnWhiteAndSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	flat := func(c color.Color) raster.Source {
		return raster.FromImage(image.NewPaletted(image.Rect(0, 0, 9, 9), color.Palette{c}), colorspace.SRGB())
	}
	if notices := save(t, "a.jpg", flat(color.NRGBA{255, 0, 0, 51}), Options{}); !strings.Contains(fmt.Sprint(notices), "white") {
		t.Errorf("notices: %q", notices)
	}
	expectNear(t, open(t, "a.jpg").Image, flat(color.NRGBA{255, 204, 204, 255}), 1.5)
}

func TestBytesDoNotDependOnTheCores(t *testing.T) {
	t.Chdir(t.TempDir())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	src := scene(raster.Format{Width: 500, Height: 900, Depth: 8, Space: colorspace.SRGB()}, 0.02)
	for _, name := range []string{"a.jpg", "a.png", "a.tif"} {
		var files [2][]byte
		for i, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			save(t, name, src, Options{})
			files[i] = content(t, name)
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestCancelLeavesTheEarlierFile(t *testing.T) {
	t.Chdir(t.TempDir())
	src := scene(raster.Format{Width: 1000, Height: 600, Depth: 8}, 0)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the strips have not all begun
	for _, name := range []string{"a.jpg", "a.png", "a.tif"} {
		save(t, name, smallScene(false), Options{})
		before := content(t, name)
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Write(ctx, name, src, Options{Overwrite: true, Progress: func(float64) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) || !bytes.Equal(content(t, name), before) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatCannotBeWrittenIsRefusedFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	wide := raster.NewPlanes(20_000, 1, 3).Source(raster.Format{Depth: 8})
	for name, cause := range map[string]string{"a.heic": "must end in", "a": "must end in", "a.webp": "16383 pixels a side"} {
		if _, err := Write(t.Context(), name, wide, Options{}); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: got %v, want %q", name, err, cause)
		}
	}
}

func BenchmarkFiles(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, c := range []struct {
		name  string
		depth int
	}{{"8.jpg", 8}, {"8.png", 8}, {"16.png", 16}, {"16.tif", 16}} {
		src := scene(raster.Format{Width: 6000, Height: 4000, Depth: c.depth, Space: colorspace.SRGB()}, 0.04)
		save(b, c.name, src, Options{})
		b.Run("Write24MP/"+c.name, func(b *testing.B) {
			for b.Loop() {
				save(b, c.name, src, Options{})
			}
		})
		b.Run("Read24MP/"+c.name, func(b *testing.B) {
			for b.Loop() {
				open(b, c.name)
			}
		})
	}
}
