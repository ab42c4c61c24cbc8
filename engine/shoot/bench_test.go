package shoot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"monge/engine"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// BenchmarkShoot sets both ways beside decoding and encoding alone, on 20 JPEG files of 12 MP.
func BenchmarkShoot(b *testing.B) {
	b.Chdir(b.TempDir())
	save(b, "reference.png", example.Sunset.Picture(1200, 800))
	day := raster.NewPyramid(example.Day.Picture(1000, 750)).Scaled(4000, 3000)
	planes, err := raster.Shrink(b.Context(), day, 4000, 3000)
	must(b, err)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range planes.Channel[0] {
		grain := 0.04 * (random.Float32() - 0.5)
		for _, values := range planes.Channel {
			values[i] += grain
		}
	}
	save(b, "photo.jpg", planes.Source(day.Format()))
	photo, err := os.ReadFile("photo.jpg")
	must(b, err)
	paths := make([]string, 20)
	for i := range paths {
		paths[i] = fmt.Sprint(i, ".jpg")
		must(b, os.WriteFile(paths[i], append(photo, byte(i)), 0o666)) // no two are the same file
	}

	b.Run("decode and encode", func(b *testing.B) {
		for b.Loop() {
			for _, path := range paths {
				file, err := imageio.Read(b.Context(), path)
				must(b, err)
				save(b, "copy.jpg", file.Image)
			}
		}
	})
	for _, fit := range []string{project.FitEach, project.FitOnce} {
		b.Run("fit "+fit, func(b *testing.B) {
			p := projectOf(paths...)
			p.Color, p.Shoot.Fit = project.New().Color, fit
			for b.Loop() {
				plan, err := NewPlan(p, "out", "")
				must(b, err)
				_, err = plan.Run(b.Context(), engine.New(), Options{Overwrite: true, Finished: func(o Outcome) { must(b, o.Err) }})
				must(b, err)
			}
		})
	}
}
