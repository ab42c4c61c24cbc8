package imageio

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// scene is smooth, so that lossy formats keep it well, and has no symmetry. Its values are whole steps of the depth.
func scene(format raster.Format, grain float32) raster.Source {
	planes, random := raster.NewPlanes(format.Width, format.Height, 4), rand.New(rand.NewPCG(1, 2))
	full := float32(int(1)<<format.Depth - 1)
	for y := range format.Height {
		for x := range format.Width {
			u, v := float32(x)/float32(format.Width), float32(y)/float32(format.Height)
			for c, value := range [4]float32{0.1 + 0.8*u, 0.8 - 0.6*v*v, 0.2 + 0.6*u*v, 0.9 * u} {
				planes.Row(c, y)[x] = float32(int((value+grain*random.Float32())*full)) / full
			}
		}
	}
	return planes.Source(format)
}

func smallScene(alpha bool) raster.Source {
	return scene(raster.Format{Width: 101, Height: 67, Depth: 8, Alpha: alpha, Space: colorspace.SRGB()}, 0)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, path string, src raster.Source, options Options) []string {
	t.Helper()
	options.Overwrite = true
	notices, err := Write(t.Context(), path, src, options)
	must(t, err)
	return notices
}

func open(t testing.TB, path string) *File {
	t.Helper()
	file, err := Read(t.Context(), path)
	must(t, err)
	return file
}

func content(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// tool runs another program, as an independent writer or reader. The test is skipped where it is not installed.
func tool(t *testing.T, line string) string {
	t.Helper()
	words := strings.Fields(line)
	if _, err := exec.LookPath(words[0]); err != nil {
		t.Skip(words[0], "is not installed")
	}
	output, err := exec.Command(words[0], words[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", line, err, output)
	}
	return string(output)
}

// expectNear compares the numbers of two pictures, to a tolerance in steps of 1/255.
func expectNear(t *testing.T, got, want raster.Source, tolerance float64) {
	t.Helper()
	g, w := got.Format(), want.Format()
	if g.Bounds() != w.Bounds() || g.Alpha != w.Alpha {
		t.Fatalf("got %v with alpha %v, want %v with alpha %v", g.Bounds(), g.Alpha, w.Bounds(), w.Alpha)
	}
	gotRow, wantRow := raster.NewRow(g.Channels(), g.Width), raster.NewRow(g.Channels(), g.Width)
	for y := range g.Height {
		got.ReadRow(0, y, gotRow)
		want.ReadRow(0, y, wantRow)
		for c := range gotRow {
			for x, v := range gotRow[c] {
				if !(255*math.Abs(float64(v-wantRow[c][x])) <= tolerance) {
					t.Fatalf("channel %d at (%d, %d): got %.2f, want %.2f", c, x, y, 255*v, 255*wantRow[c][x])
				}
			}
		}
	}
}
