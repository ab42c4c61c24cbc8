package lut

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/imageio"
	"monge/engine/raster"
	"monge/engine/safefile"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type rgb = [3]float32

// warm is a look that is curved, mixes the channels and treats each differently.
func warm(c rgb) rgb {
	return rgb{0.1 + 0.7*c[0]*(2-c[0]) + 0.15*c[1], 0.8*c[1] + 0.2*c[0]*c[2], 0.9 * c[2] * (0.5 + c[1]/2)}
}

type warmed struct{ raster.Source }

func (s warmed) ReadRow(x, y int, row raster.Row) {
	s.Source.ReadRow(x, y, row)
	for i := range row[0] {
		c := warm(rgb{row[0][i], row[1][i], row[2][i]})
		row[0][i], row[1][i], row[2][i] = c[0], c[1], c[2]
	}
}

func written(t testing.TB, name string, size int, space *colorspace.Space, title string) string {
	path := filepath.Join(t.TempDir(), name)
	l := must(Sample(t.Context(), size, space, func(s raster.Source) raster.Source { return warmed{s} }))
	var group safefile.Group
	if err := errors.Join(l.Write(t.Context(), &group, path, title, false), group.Commit()); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) *LUT {
	t.Helper()
	l, _, err := Read(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func mapped(l *LUT, space *colorspace.Space, c rgb) rgb {
	row := raster.Row{c[0:1], c[1:2], c[2:3]}
	l.Mapper(space)(row)
	return c
}

func agree(t *testing.T, what string, l *LUT, want func(rgb) rgb, tolerance float64) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 100 {
		c := rgb{rng.Float32(), rng.Float32(), rng.Float32()}
		if n < 8 {
			c = rgb{float32(n & 1), float32(n >> 1 & 1), float32(n >> 2)}
		}
		got, wanted := mapped(l, colorspace.SRGB(), c), want(c)
		for k := range got {
			if !(math.Abs(float64(got[k]-wanted[k])) <= tolerance) {
				t.Fatalf("%s maps %v to %v, want %v", what, c, got, wanted)
			}
		}
	}
}

func TestRoundTrip(t *testing.T) {
	for name, size := range map[string]int{"a.cube": 33, "b.CUBE": 2, "c.cube": 65, "d.png": 64, "e.png": 4} {
		agree(t, name, read(t, written(t, name, size, colorspace.SRGB(), "")), warm, 0.2/float64((size-1)*(size-1))+3e-5)
	}
	for name, size := range map[string]int{"a.cube": 1, "b.cube": 130, "c.png": 33, "d.3dl": 33} {
		if _, err := SizeFor(name, size); err == nil {
			t.Errorf("%s may have a size of %d", name, size)
		}
	}
}

func TestHeaderKeepsNamesAsComments(t *testing.T) {
	path := written(t, "a.cube", 2, colorspace.AdobeRGB(), "Sky\nLUT_3D_SIZE 9\r\x00"+strings.Repeat("é", 900))
	lines := strings.Split(string(must(os.ReadFile(path))), "\n")
	if len(lines) != 3+8+1 || len(lines[0]) > 250 || lines[1] != "# Color space: Adobe RGB" || lines[3] != "0.100000 0.000000 0.000000" {
		t.Errorf("wrote %q", lines)
	}
}

func TestALUTForAnotherSpace(t *testing.T) {
	srgb, p3 := colorspace.SRGB(), colorspace.DisplayP3()
	c := rgb{0.4, 0.5, 0.6}
	for name, size := range map[string]int{"a.cube": 33, "a.png": 36} {
		got := mapped(read(t, written(t, name, size, p3, "")), srgb, c)
		want := p3.LabFromRGB(warm(p3.RGBFromLab(srgb.LabFromRGB(c))))
		if d := colorspace.DeltaE2000(srgb.LabFromRGB(got), want); d > 0.1 {
			t.Errorf("%s is off by %g", name, d)
		}
	}
	identity := must(Sample(t.Context(), 2, srgb, func(s raster.Source) raster.Source { return s }))
	if got := mapped(identity, p3, rgb{0, 1, 0}); got[0] > 1e-3 || got[2] > 1e-3 {
		t.Errorf("a green beyond sRGB became %v", got)
	}
}

// swap is the rows of a cube that exchanges red and blue.
const swap = "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"

func TestDialects(t *testing.T) {
	swapped := func(c rgb) rgb { return rgb{c[2], c[1], c[0]} }
	for text, want := range map[string]func(rgb) rgb{
		"LUT_3D_SIZE 2\n" + swap: swapped,
		"\ufeff# caf\xe9\nTITLE \"No. #1\"\n\n lut_3d_size\t2 \nDOMAIN_MIN 0 0 0\n# data\n" + strings.ReplaceAll(swap, "1", "+1.0e0") + "\n#END": swapped,
		strings.ReplaceAll("LUT_3D_SIZE 2\n"+swap, "\n", "\r\n"):                                                                                 swapped,
		strings.ReplaceAll("LUT_3D_SIZE 2\n"+swap, "\n", "\r"):                                                                                   swapped,

		"DOMAIN_MIN 0 -1 0\nDOMAIN_MAX 2 1 4\nLUT_3D_SIZE 2\n" + swap: func(c rgb) rgb { return rgb{c[2] / 4, (c[1] + 1) / 2, c[0] / 2} },
		"LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n" + swap:              func(c rgb) rgb { return rgb{c[2] / 2, c[1] / 2, c[0] / 2} },
		"LUT_1D_SIZE 3\n0 1 -1\n1 0.5 0\n1 0 1":                       func(c rgb) rgb { return rgb{min(2*c[0], 1), 1 - c[1], max(2*c[2]-1, 0)} },
		"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 4\n4 8 0\n" + swap: func(c rgb) rgb {
			return rgb{1 - c[2]/2, c[1], c[0] / 2}
		},
	} {
		l, err := readCube(t.Context(), strings.NewReader(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		agree(t, fmt.Sprintf("%q", text), l, want, 1e-6)
	}
}

func TestBadCubesNameTheCause(t *testing.T) {
	const size = "LUT_3D_SIZE 2\n"
	for text, want := range map[string]string{
		"":                                 "no line LUT_3D_SIZE",
		strings.Repeat("\x00", 1<<20):      "no line LUT_3D_SIZE",
		swap:                               "line 1: numbers come before",
		"LUT_3D_SIZE 100000\n":             "from 2 to 256",
		"LUT_3D_SIZE 256\n" + swap:         "8 of the 16777216 rows",
		size + "LUT_3D_SIZE 3\n":           "given twice",
		size + swap + "0 0 0":              "line 10: there are more than the 8 rows",
		size + "0,5 0 0\n":                 `line 2: "0,5" is not a number`,
		size + "0 nan 0\n":                 `"nan" is not a number`,
		size + "0 0\n":                     "2 numbers instead of 3",
		"LUT_2D_SIZE 4\n":                  `"LUT_2D_SIZE" is neither`,
		size + "DOMAIN_MAX 1 0 1\n" + swap: "from low to high",
		size + strings.ReplaceAll(swap, "1", "1023"): "white is 1",
	} {
		if _, err := readCube(t.Context(), strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Read(ctx, written(t, "a.cube", 33, colorspace.SRGB(), "")); !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled read gave %v", err)
	}
}

func picture(side int, at func(x, y int) rgb) raster.Source {
	planes := raster.NewPlanes(side, side, 3)
	for i := range side * side {
		for c, v := range at(i%side, i/side) {
			planes.Channel[c][i] = v
		}
	}
	return planes.Source(raster.Format{Depth: 8, Space: colorspace.SRGB()})
}

func noise(side int) raster.Source {
	rng := rand.New(rand.NewPCG(2, 2))
	return picture(side, func(_, _ int) rgb { return rgb{rng.Float32(), rng.Float32(), rng.Float32()} })
}

func TestPictures(t *testing.T) {
	tiles := picture(512, func(x, y int) rgb {
		return warm(rgb{float32(x%64) / 63, float32(y%64) / 63, float32(y/64*8+x/64) / 63})
	})
	agree(t, "a grid of tiles", must(fromPicture(t.Context(), tiles)), warm, 1e-4)
	for _, side := range []int{500, 512, 1} {
		if _, err := fromPicture(t.Context(), noise(side)); err == nil {
			t.Errorf("took noise of %d pixels a side for a LUT", side)
		}
	}
}

func run(t *testing.T, program string, args ...string) []byte {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	return must(exec.CommandContext(t.Context(), program, args...).Output())
}

func TestFFmpegAgrees(t *testing.T) {
	const side = 64
	input := filepath.Join(t.TempDir(), "in.png")
	must(imageio.Write(t.Context(), input, noise(side), imageio.Options{}))
	before := must(imageio.Read(t.Context(), input)).Image
	cube, hald := written(t, "a.cube", 5, colorspace.SRGB(), "Coarse"), written(t, "a.png", 9, colorspace.SRGB(), "")
	for path, args := range map[string][]string{cube: {"-vf", "format=rgb48,lut3d=" + cube}, hald: {"-i", hald, "-lavfi", "[0]format=rgb48[a];[a][1]haldclut"}} {
		args = append(append([]string{"-v", "error", "-i", input}, args...), "-f", "image2pipe", "-c:v", "png", "-")
		theirs := raster.FromImage(must[image.Image](png.Decode(bytes.NewReader(run(t, "ffmpeg", args...)))), nil)
		mapRow, got, want, total := read(t, path).Mapper(colorspace.SRGB()), raster.NewRow(3, side), raster.NewRow(3, side), 0.0
		for y := range side {
			before.ReadRow(0, y, got)
			mapRow(got)
			theirs.ReadRow(0, y, want)
			for c := range got {
				for x, v := range got[c] {
					total += math.Abs(float64(v - want[c][x]))
				}
			}
		}
		if mean := 255 * total / (3 * side * side); mean > 0.5 {
			t.Errorf("%s: ffmpeg differs by %g/255", filepath.Base(path), mean)
		}
	}
}

func TestOpenColorIOAgrees(t *testing.T) {
	var theirs rgb
	must(fmt.Sscan(string(run(t, "ociochecklut", written(t, "a.cube", 5, colorspace.SRGB(), "Coarse"), "0.25", "0.5", "0.75")), &theirs[0], &theirs[1], &theirs[2]))
	for c, want := range warm(rgb{0.25, 0.5, 0.75}) {
		if math.Abs(float64(theirs[c]-want)) > 1e-5 {
			t.Errorf("OpenColorIO gives %v", theirs)
		}
	}
}

func FuzzReadCube(f *testing.F) {
	f.Add("TITLE \"a\"\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1e-44\nLUT_3D_SIZE 2\n" + swap)
	f.Add("# Color space: Display P3\rLUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\n0 0 4\n4 8 0\n" + swap)
	f.Fuzz(func(t *testing.T, text string) {
		l, err := readCube(t.Context(), strings.NewReader(text))
		if err != nil {
			return
		}
		for _, v := range mapped(l, colorspace.SRGB(), rgb{0, 0.4, 1}) {
			if !(v >= 0 && v <= 1) {
				t.Errorf("gave %g", v)
			}
		}
	})
}

func BenchmarkReadCube65(b *testing.B) {
	path := written(b, "a.cube", 65, colorspace.SRGB(), "")
	for b.Loop() {
		if _, _, err := Read(b.Context(), path); err != nil {
			b.Fatal(err)
		}
	}
}
