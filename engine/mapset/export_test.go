package mapset

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/safefile"
)

const side = 64

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openFile(ctx context.Context, f project.File, data bool) (raster.Source, error) {
	read := imageio.Read
	if data {
		read = imageio.ReadData
	}
	file, err := read(ctx, f.Path)
	if err != nil {
		return nil, err
	}
	return file.Image, nil
}

func planesOf(picture raster.Source) *raster.Planes {
	return must(raster.Shrink(context.Background(), picture, picture.Format().Width, picture.Format().Height))
}

func planesIn(folder, name string) (*raster.Planes, raster.Format) {
	picture := must(openFile(context.Background(), project.File{Path: filepath.Join(folder, name)}, true))
	return planesOf(picture), picture.Format()
}

// inverted turns one channel of a picture over.
func inverted(picture raster.Source, channel int) raster.Source {
	planes := planesOf(picture)
	for i, v := range planes.Channel[channel] {
		planes.Channel[channel][i] = 1 - v
	}
	return planes.Source(picture.Format())
}

// packed puts the first channels of some pictures into one.
func packed(pictures ...raster.Source) raster.Source {
	planes := &raster.Planes{Width: side, Height: side}
	for _, picture := range pictures {
		planes.Channel = append(planes.Channel, planesOf(picture).Channel[0])
	}
	return planes.Source(raster.Format{Depth: 8, Alpha: len(pictures) == 4})
}

func written(t *testing.T, pictures map[string]raster.Source) string {
	folder := t.TempDir()
	for name, picture := range pictures {
		must(imageio.Write(t.Context(), filepath.Join(folder, name), picture, imageio.Options{Depth: 8}))
	}
	return folder
}

func load(t *testing.T, folder string) (*Files, error) {
	return Load(t.Context(), must(Recognize(folder)).Maps, openFile)
}

// towardCobbles solves for a material that has every map that can be matched.
func towardCobbles(t *testing.T, files *Files, locked [material.Kinds]bool) *material.Change {
	var cobbles material.Set
	for kind, picture := range []raster.Source{example.Cobbles.Color(side), example.Cobbles.Normal(side), example.Cobbles.Roughness(side), example.Cobbles.Height(side)} {
		cobbles[kind] = material.NewMap(picture, material.Storage{Kind: material.Kind(kind)})
	}
	problem := material.Problem{Set: &files.Set, Regions: []material.Region{{Examples: []material.Example{{Material: &cobbles, Weight: 1}}}}}
	return must(material.Solve(t.Context(), problem, material.Settings{Scale: 1, Locked: locked}))
}

func exported(t *testing.T, folder string, locked [material.Kinds]bool, amount float32) (out string, notices []string) {
	files, out := must(load(t, folder)), filepath.Join(t.TempDir(), "new", "folder")
	return out, must(files.Export(t.Context(), towardCobbles(t, files, locked), material.Uniform(amount), out, Options{}))
}

func namesIn(folder string) (names []string) {
	for _, entry := range must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}

func farthest(a, b []float32) (most float64) {
	for i := range a {
		most = max(most, math.Abs(float64(a[i]-b[i])))
	}
	return most
}

func everyConvention(t *testing.T) string {
	b := example.Bricks
	return written(t, map[string]raster.Source{
		"wall_Color.jpg": b.Color(side), "wall_NormalGL.png": b.Normal(side), "wall_NormalDX.png": inverted(b.Normal(side), 1),
		"wall_Normal.png": inverted(b.Normal(side), 1), "wall_Gloss.png": inverted(b.Roughness(side), 0), "wall_Height.png": b.Height(side / 2),
		"wall_ARM.png": packed(b.Height(side), b.Roughness(side), b.Color(side)), "wall_Opacity.jpg": b.Height(8), "wall.png": b.Photo(16),
		"wall_MetallicSmoothness.png": packed(b.Color(side), b.Height(side), b.Height(side), inverted(b.Roughness(side), 0)),
	})
}

func TestExportKeepsNamesAndConventions(t *testing.T) {
	folder := everyConvention(t)
	out, _ := exported(t, folder, [material.Kinds]bool{}, 1)
	want := "wall_ARM.png wall_Color.png wall_Gloss.png wall_Height.png wall_MetallicSmoothness.png wall_Normal.png wall_NormalDX.png wall_NormalGL.png wall_Opacity.jpg"
	if got := strings.Join(namesIn(out), " "); got != want {
		t.Fatalf("wrote %s", got)
	}
	gl, format := planesIn(out, "wall_NormalGL.png")
	if was, _ := planesIn(folder, "wall_NormalGL.png"); format.Depth != 16 || farthest(gl.Channel[1], was.Channel[1]) < 0.05 {
		t.Errorf("the normals have %d bits, or did not change", format.Depth)
	}
	for i := range side * side {
		if x, y, z := 2*gl.Channel[0][i]-1, 2*gl.Channel[1][i]-1, 2*gl.Channel[2][i]-1; math.Abs(float64(x*x+y*y+z*z-1)) > 1e-3 {
			t.Fatalf("(%v, %v, %v) is no unit normal", x, y, z)
		}
	}
	arm, _ := planesIn(out, "wall_ARM.png")
	for _, c := range []struct {
		name    string
		channel int
		inverse []float32
	}{{"wall_NormalDX.png", 1, gl.Channel[1]}, {"wall_Normal.png", 1, gl.Channel[1]}, {"wall_Gloss.png", 0, arm.Channel[1]}, {"wall_MetallicSmoothness.png", 3, arm.Channel[1]}} {
		planes, format := planesIn(out, c.name)
		if miss := farthest(planesOf(inverted(planes.Source(format), c.channel)).Channel[c.channel], c.inverse); miss > 0.005 {
			t.Errorf("%s is off by %v", c.name, miss)
		}
	}
	if _, format := planesIn(out, "wall_Height.png"); format.Depth != 16 || format.Width != side/2 || !format.Gray {
		t.Errorf("the height map is %+v", format)
	}
	if !bytes.Equal(must(os.ReadFile(filepath.Join(out, "wall_Opacity.jpg"))), must(os.ReadFile(filepath.Join(folder, "wall_Opacity.jpg")))) {
		t.Error("the opacity map changed")
	}
}

func TestLockedMapsAndAmountZeroAreExact(t *testing.T) {
	folder := everyConvention(t)
	for amount, locked := range map[float32][material.Kinds]bool{0: {}, 1: {material.Normal: true, material.Roughness: true}} {
		out, _ := exported(t, folder, locked, amount)
		for name, channels := range map[string][]int{"wall_NormalDX.png": {0, 1, 2}, "wall_Gloss.png": {0}, "wall_Height.png": {0}, "wall_ARM.png": {0, 1}} {
			before, _ := planesIn(folder, name)
			after, _ := planesIn(out, name)
			for _, c := range channels {
				if miss := farthest(before.Channel[c], after.Channel[c]); miss > 1e-6 {
					t.Errorf("amount %v: channel %d of %s moved by %v", amount, c, name, miss)
				}
			}
		}
	}
}

func TestMissingMapsAreMadeInTheSetsManner(t *testing.T) {
	for given, want := range map[[2]string]string{
		{"oak_diff_2k.jpg", "oak_disp_2k.png"}:        "oak_diff_2k.png oak_disp_2k.png oak_metal_2k.png oak_nor_gl_2k.png oak_rough_2k.png",
		{"Oak01_Color.jpg", "Oak01_Displacement.jpg"}: "Oak01_Color.png Oak01_Displacement.png Oak01_Metalness.png Oak01_NormalGL.png Oak01_Roughness.png",
		{"albedo.png", "height.png"}:                  "albedo.png height.png metallic.png normal.png roughness.png",
	} {
		folder := written(t, map[string]raster.Source{given[0]: example.Bricks.Color(side), given[1]: example.Bricks.Height(side)})
		out, notices := exported(t, folder, [material.Kinds]bool{}, 1)
		if got := strings.Join(namesIn(out), " "); got != want || len(notices) != 3 {
			t.Errorf("wrote %s, and said %q", got, notices)
		}
		for kind := range material.Occlusion {
			if !must(load(t, out)).Set.Has(kind) {
				t.Errorf("%s has no %v", want, kind)
			}
		}
	}
}

func TestOnlyTheColorMapPassesThroughItsProfile(t *testing.T) {
	format := example.Bricks.Color(side).Format()
	format.Space = colorspace.AdobeRGB()
	values := planesOf(example.Bricks.Color(side))
	folder := written(t, map[string]raster.Source{"color.png": values.Source(format), "roughness.png": values.Source(format)})
	files := must(load(t, folder))
	rough := planesOf(material.NewSurface(&files.Set, nil, nil, side, side).Map(material.Roughness))
	if miss := farthest(rough.Channel[0], values.Channel[0]); miss > 0.51/255 {
		t.Errorf("roughness is off by %v", miss)
	}
	out, _ := exported(t, folder, [material.Kinds]bool{}, 1)
	if space := must(load(t, out)).Set.Space(); !space.Same(colorspace.AdobeRGB()) {
		t.Errorf("the color map is now in %s", space.Name)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	for want, extra := range map[string][]string{"oak_nor_gl.exr oak_rough.exr": {"oak_nor_gl.exr", "oak_rough.exr"}, "oak_diff.png pine_diff.png": {"pine_diff.png"}} {
		folder := written(t, map[string]raster.Source{"oak_diff.png": example.Bricks.Color(8)})
		for _, name := range extra {
			if err := os.WriteFile(filepath.Join(folder, name), []byte("v/1\x01\x02\x00\x00\x00channels"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		_, err := load(t, folder)
		if err == nil || slices.ContainsFunc(strings.Fields(want), func(name string) bool { return !strings.Contains(err.Error(), name) }) {
			t.Errorf("want an error that names %s, got %v", want, err)
		}
	}
}

func TestExportWritesAllOrNone(t *testing.T) {
	files := must(load(t, everyConvention(t)))
	change, out := towardCobbles(t, files, [material.Kinds]bool{}), folderOf(t, "wall_Height.png")
	if _, err := files.Export(t.Context(), change, material.Uniform(1), out, Options{}); !errors.Is(err, safefile.ErrExists) || len(namesIn(out)) != 1 {
		t.Errorf("got %v, and %v", err, namesIn(out))
	}
	for _, folder := range []string{out, filepath.Join(out, "new")} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := files.Export(ctx, change, material.Uniform(1), folder, Options{Overwrite: true, Progress: func(fraction float64) {
			if fraction > 0.7 {
				cancel()
			}
		}})
		cancel()
		if kept := must(os.ReadFile(filepath.Join(out, "wall_Height.png"))); !errors.Is(err, context.Canceled) || len(namesIn(out)) != 1 || string(kept) != "no picture" {
			t.Errorf("got %v, and %v", err, namesIn(out))
		}
	}
	if _, err := os.Stat(filepath.Join(out, "new")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty folder is left: %v", err)
	}
}
