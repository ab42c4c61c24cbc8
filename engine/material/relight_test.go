package material_test

import (
	"context"
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"monge/engine/imageio"
	"monge/engine/kernel"
	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

var (
	setsFlag = flag.String("sets", "", "a folder of material folders for TestRelighting, in place of the built-in ones")
	sideFlag = flag.Int("side", 512, "the size to which those are reduced")
	keepFlag = flag.String("keep", "", "a folder for TestRelighting's pictures")
)

var (
	photoLamp  = material.Lamp{X: 0.15, Y: 0.2}
	otherLamps = []material.Lamp{{X: 0.95, Y: 0.35}, {X: 0.55, Y: 1.1}, {X: 0.75, Y: 0.1, Far: true}}
)

func defaults() material.Settings {
	return material.Settings{Layout: 0.5, Scale: 1, Relief: 1, Seed: 1}
}

// TestRelighting photographs each material, transfers the photo onto each other one, and compares the two under other lights.
func TestRelighting(t *testing.T) {
	names, sets := materials(t)
	colorOnly := defaults()
	colorOnly.Locked = [material.Kinds]bool{material.Normal: true, material.Roughness: true, material.Metalness: true}
	var logs [2]float64
	for j, b := range sets {
		photo, goal := lit(t, b, nil, photoLamp), profiles(t, b, nil, names[j])
		for i, a := range sets {
			if i == j {
				continue
			}
			before, ratios := distance(profiles(t, a, nil, ""), goal), [2]float64{}
			for k, settings := range []material.Settings{defaults(), colorOnly} {
				change := solve(t, a, photoExample(photo), settings)
				ratios[k] = distance(profiles(t, a, change, fmt.Sprintf("%s-to-%s-%d", names[i], names[j], k)), goal) / before
				logs[k] += math.Log(ratios[k]) / float64(len(sets)*(len(sets)-1))
			}
			t.Logf("%-18s to %-18s all maps %.2f, color alone %.2f", names[i], names[j], ratios[0], ratios[1])
		}
	}
	all, color := math.Exp(logs[0]), math.Exp(logs[1])
	t.Logf("geometric mean of the patch distance, over that before: all maps %.3f, color alone %.3f", all, color)
	if all > 0.5 || all >= color {
		t.Error("the results are too far from the photographed materials")
	}
}

func solve(t testing.TB, set *material.Set, e material.Example, settings material.Settings) *material.Change {
	t.Helper()
	change, err := material.Solve(t.Context(), material.Problem{Set: set, Regions: []material.Region{{Examples: []material.Example{e}}}}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func photoExample(photo raster.Source) material.Example {
	return material.Example{Photo: raster.NewPyramid(photo), Size: photo.Format().Bounds().Max, Weight: 1}
}

// stored computes a picture once, at a size up to its own.
func stored(t testing.TB, picture raster.Source, w, h int) raster.Source {
	planes, err := raster.Shrink(t.Context(), picture, w, h)
	if err != nil {
		t.Fatal(err)
	}
	return planes.Source(picture.Format())
}

func materials(t *testing.T) (names []string, sets []*material.Set) {
	if *setsFlag == "" {
		return []string{"iron", "moss"}, material.Samples(t)
	}
	folders, err := os.ReadDir(*setsFlag)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		picture, err := mapset.Recognize(filepath.Join(*setsFlag, folder.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files, err := mapset.Load(t.Context(), picture.Maps, func(ctx context.Context, f project.File, data bool) (raster.Source, error) {
			read := map[bool]func(context.Context, string) (*imageio.File, error){false: imageio.Read, true: imageio.ReadData}[data]
			file, err := read(ctx, f.Path)
			if err != nil {
				return nil, err
			}
			format := file.Image.Format()
			longer := max(format.Width, format.Height, *sideFlag)
			return stored(t, file.Image, format.Width**sideFlag/longer, format.Height**sideFlag/longer), nil
		})
		if err != nil {
			t.Fatal(err)
		}
		names, sets = append(names, folder.Name()), append(sets, &files.Set)
	}
	return names, sets
}

func lit(t testing.TB, set *material.Set, change *material.Change, lamp material.Lamp) raster.Source {
	w, h := set.Size()
	return stored(t, material.NewSurface(set, change, material.Uniform(1), w, h).Lit(lamp), w, h)
}

// profiles describes a material's look under each of the other lamps, at full, half and quarter size.
func profiles(t *testing.T, set *material.Set, change *material.Change, name string) (all [][]float32) {
	for i, lamp := range otherLamps {
		picture := lit(t, set, change, lamp)
		if *keepFlag != "" && name != "" && i == 0 {
			if _, err := imageio.Write(t.Context(), filepath.Join(*keepFlag, name+".png"), picture, imageio.Options{Overwrite: true}); err != nil {
				t.Fatal(err)
			}
		}
		format := picture.Format()
		for _, divisor := range []int{1, 2, 4} {
			all = append(all, patchProfile(stored(t, picture, format.Width/divisor, format.Height/divisor)))
		}
	}
	return all
}

// patchProfile gives quantiles of a picture's mean-free 7 x 7 CIELAB patches along fixed, random directions.
// It shares no code with the loss that is minimized.
func patchProfile(picture raster.Source) (quantiles []float32) {
	const side, directions, steps, mostRows = 7, 32, 256, 48
	size, random := picture.Format().Bounds().Max, rand.New(rand.NewPCG(7, 7))
	lab := labPlanes(picture, size)
	filters := make([]float32, directions*3*side*side)
	for filter := range slices.Chunk(filters, side*side) {
		sum := float32(0)
		for i := range filter {
			filter[i] = float32(random.NormFloat64())
			sum += filter[i]
		}
		for i := range filter {
			filter[i] -= sum / side / side
		}
	}
	across, rows := size.X-side+1, min(size.Y-side+1, mostRows)
	responses, starts := make([]float32, directions*rows*across), make([]int, 3*side*side)
	for row := range rows {
		for i := range starts {
			starts[i] = (i/side/side*size.Y+row*(size.Y-side+1)/rows+i/side%side)*size.X + i%side
		}
		kernel.Multiply(responses[row*across:], rows*across, filters, kernel.Rows{Values: lab, Starts: starts, Width: across})
	}
	for values := range slices.Chunk(responses, rows*across) {
		slices.Sort(values)
		for step := range steps {
			quantiles = append(quantiles, values[(2*step+1)*len(values)/(2*steps)])
		}
	}
	return quantiles
}

func labPlanes(picture raster.Source, size image.Point) []float32 {
	lab, row := make([]float32, 3*size.X*size.Y), raster.NewRow(3, size.X)
	for y := range size.Y {
		picture.ReadRow(0, y, row)
		for x := range size.X {
			for c, v := range picture.Format().Space.LabFromRGB([3]float32{row[0][x], row[1][x], row[2][x]}) {
				lab[(c*size.Y+y)*size.X+x] = float32(v)
			}
		}
	}
	return lab
}

// distance is the mean of the sliced 2-Wasserstein distances.
func distance(a, b [][]float32) (mean float64) {
	for i := range a {
		sum := 0.0
		for k := range a[i] {
			sum += float64((a[i][k] - b[i][k]) * (a[i][k] - b[i][k]))
		}
		mean += math.Sqrt(sum/float64(len(a[i]))) / float64(len(a))
	}
	return mean
}
