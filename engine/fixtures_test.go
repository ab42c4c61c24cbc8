package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// The size of the tests' photos.
const photoWidth, photoHeight = 420, 280

// The tests' photos, with a camera's noise. They must not be changed.
var (
	dayPhoto    = sync.OnceValue(func() *raster.Planes { return photograph(example.Day, photoWidth, photoHeight) })
	sunsetPhoto = sync.OnceValue(func() *raster.Planes { return photograph(example.Sunset, photoWidth, photoHeight) })
)

func photograph(l example.Landscape, width, height int) *raster.Planes {
	photo, random := planesOf(l.Picture(width, height)), rand.New(rand.NewPCG(1, 1))
	return painted(width, height, 3, func(c, x, y int) float32 { return photo.Row(c, y)[x] + float32(random.NormFloat64())/255 })
}

func planesOf(src raster.Source) *raster.Planes {
	planes, _ := raster.Shrink(context.Background(), src, src.Format().Width, src.Format().Height)
	return planes
}

// painted is an 8-bit picture from a formula.
func painted(width, height, channels int, value func(c, x, y int) float32) *raster.Planes {
	p := raster.NewPlanes(width, height, channels)
	for c, plane := range p.Channel {
		for i := range plane {
			plane[i] = float32(math.Round(255*float64(min(max(value(c, i%width, i/width), 0), 1)))) / 255
		}
	}
	return p
}

func srgb(p *raster.Planes) raster.Source {
	return p.Source(raster.Format{Depth: 8, Alpha: len(p.Channel) == 4, Space: colorspace.SRGB()})
}

// saved writes a picture to a new PNG file.
func saved(t testing.TB, src raster.Source) project.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture.png")
	if _, err := imageio.Write(t.Context(), path, src, imageio.Options{}); err != nil {
		t.Fatal(err)
	}
	return project.File{Path: path}
}

// projectOn is a default project on an image and references.
func projectOn(t testing.TB, image *raster.Planes, references ...*raster.Planes) project.Project {
	t.Helper()
	p := project.New()
	p.Images = []project.Image{project.NewImage(project.Picture{File: saved(t, srgb(image))})}
	for _, reference := range references {
		p.References = append(p.References, project.NewReference(project.Picture{File: saved(t, srgb(reference))}))
	}
	return p
}

func solved(t testing.TB, e *Engine, p project.Project) *Result {
	t.Helper()
	result, err := e.Finish(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// pixelsOf is a result at full size, rounded to 8 bits.
func pixelsOf(t testing.TB, result *Result, p project.Project) *raster.Planes {
	t.Helper()
	format := result.Image.Image.Format()
	out := planesOf(result.Picture(p, format.Width, format.Height))
	for _, plane := range out.Channel {
		if slices.ContainsFunc(plane, func(v float32) bool { return !(v > -1e-4 && v < 1+1e-4) }) {
			t.Fatal("a pixel is NaN or out of range")
		}
	}
	return painted(out.Width, out.Height, len(out.Channel), func(c, x, y int) float32 { return out.Row(c, y)[x] })
}

// graded is a project's result from a new engine.
func graded(t testing.TB, p project.Project) *raster.Planes {
	t.Helper()
	return pixelsOf(t, solved(t, New(), p), p)
}

func samePixels(a, b *raster.Planes) bool {
	return slices.EqualFunc(a.Channel, b.Channel, slices.Equal)
}

func cutOut(p *raster.Planes, left, top, width, height int) *raster.Planes {
	return painted(width, height, len(p.Channel), func(c, x, y int) float32 { return p.Row(c, top+y)[left+x] })
}

func flat(width, height int, rgb ...float32) *raster.Planes {
	return painted(width, height, len(rgb), func(c, _, _ int) float32 { return rgb[c] })
}
