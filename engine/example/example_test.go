package example

import (
	"math"
	"testing"

	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

func TestLandscapesAreTheSameAtAnySize(t *testing.T) {
	for _, l := range []Landscape{Day, Sunset} {
		small, _ := raster.Shrink(t.Context(), l.Picture(150, 100), 30, 20)
		large, _ := raster.Shrink(t.Context(), l.Picture(450, 300), 30, 20)
		for c := range small.Channel {
			for i, v := range small.Channel[c] {
				if !(math.Abs(float64(v-large.Channel[c][i])) < 0.05) {
					t.Fatalf("pixel %d is %g at one size and %g at another", i, v, large.Channel[c][i])
				}
			}
		}
		if dot, _ := raster.Shrink(t.Context(), l.Picture(1, 1), 1, 1); !(dot.Channel[2][0] > 0) {
			t.Errorf("a single pixel is %v", dot.Channel)
		}
	}
}

func TestSurfacesTile(t *testing.T) {
	const last = 1 - 1e-9
	for _, s := range []Surface{Bricks, Cobbles} {
		for along := 0.003; along < 1; along += 0.01 {
			for _, pair := range [][2]point{{s(0, along), s(last, along)}, {s(along, 0), s(along, last)}} {
				if p, q := pair[0], pair[1]; math.Abs(p.color.g-q.color.g)+math.Abs(p.height-q.height)+math.Abs(p.roughness-q.roughness) > 1e-4 {
					t.Fatalf("opposite edges differ at %g: %v", along, pair)
				}
			}
		}
	}
}

func TestProjectsOpen(t *testing.T) {
	for mode, files := range map[project.Mode]int{project.ModeColor: 4, project.ModeTexture: 2, project.ModeMaterial: 10} {
		p, err := Project(t.Context(), t.TempDir(), mode)
		if err != nil || p.Validate() != nil || p.Mode != mode || len(p.Files()) != files {
			t.Fatalf("%s: %v, %+v", mode, err, p)
		}
		for _, file := range p.Files() {
			if _, err := imageio.Read(t.Context(), file.Path); err != nil {
				t.Error(err)
			}
		}
	}
}
