package engine

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/safefile"
)

// labeledLandscapes is a project with three labels on each side, whose names need care.
func labeledLandscapes(t *testing.T) project.Project {
	p := projectOn(t, dayPhoto(), sunsetPhoto())
	p.Color.Colors = 64
	p.Images[0].Mask, p.References[0].Mask = saved(t, example.Day.Mask(photoWidth, photoHeight)), saved(t, example.Sunset.Mask(photoWidth, photoHeight))
	p.Labels = []project.Label{project.NewLabel(example.Sky, "../Sky: 1/2"), project.NewLabel(example.Hills, "Été"), project.NewLabel(example.Water, "")}
	return p
}

func greenOf(src raster.Source) []float32 { return planesOf(src).Channel[1] }

// through is the green of a project's image seen through a LUT.
func through(t *testing.T, p project.Project, look string) []float32 {
	p.Look.Path = look
	return greenOf(solved(t, New(), p).Picture(p, photoWidth, photoHeight))
}

func expectWithinLevels(t *testing.T, got, want []float32, levels float64) {
	t.Helper()
	for i, v := range got {
		if !(math.Abs(float64(v-want[i])) <= levels/255) {
			t.Fatalf("pixel %d is %g, want %g", i, v, want[i])
		}
	}
}

func TestALUTGivesWhatItsPreviewShows(t *testing.T) {
	p, folder := projectOn(t, dayPhoto(), sunsetPhoto()), t.TempDir()
	weaker := p.Edit(func(p *project.Project) { p.Images[0].Strength = 0.6 })
	result := solved(t, New(), p)
	for name, tolerance := range map[string]float64{"look.cube": 0.5, "look.png": 2} {
		files, notices, err := ExportLUT(t.Context(), result, weaker, filepath.Join(folder, name), LUTOptions{})
		if err != nil || len(files) != 1 || notices != nil {
			t.Fatal(files, notices, err)
		}
		expectWithinLevels(t, through(t, p, files[0]), greenOf(result.TablePicture(weaker, photoWidth, photoHeight)), tolerance)
	}
}

func TestLUTsAndMattesRebuildALabeledResult(t *testing.T) {
	p, folder := labeledLandscapes(t), t.TempDir()
	p.Labels[1].Strength, p.Labels[2].Action = 0.5, project.ActionKeep
	result, path := solved(t, New(), p), filepath.Join(folder, "look.cube")

	inTheWay := filepath.Join(folder, "look-3.cube")
	if err := os.WriteFile(inTheWay, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	_, _, err := ExportLUT(t.Context(), result, p, path, LUTOptions{})
	if left, _ := filepath.Glob(filepath.Join(folder, "look*")); !errors.Is(err, safefile.ErrExists) || len(left) != 1 {
		t.Fatalf("with a file in the way: %v, leaving %v", err, left)
	}

	files, notices, err := ExportLUT(t.Context(), result, p, path, LUTOptions{Overwrite: true})
	if err != nil || len(files) != 6 || len(notices) != 1 || files[1] != filepath.Join(folder, "look-1-Sky-1-2.cube") {
		t.Fatal(files, notices, err)
	}
	plain := p.Edit(func(p *project.Project) { p.Images[0].Mask.Path = "" })
	rebuilt := make([]float32, photoWidth*photoHeight)
	for pair := range slices.Chunk(files, 2) {
		matte, err := imageio.ReadData(t.Context(), pair[0])
		if err != nil {
			t.Fatal(err)
		}
		weights := greenOf(matte.Image)
		for i, v := range through(t, plain, pair[1]) {
			rebuilt[i] += weights[i] * v
		}
	}
	expectWithinLevels(t, rebuilt, greenOf(result.TablePicture(p, photoWidth, photoHeight)), 1.5)

	everywhere := p.Edit(func(p *project.Project) {
		for i := range p.Labels {
			p.Labels[i].Action = project.ActionEverywhere
		}
	})
	if files, _, err := ExportLUT(t.Context(), solved(t, New(), everywhere), everywhere, path, LUTOptions{}); err != nil || !slices.Equal(files, []string{path}) {
		t.Errorf("one look for all labels gave %v, %v", files, err)
	}
}

func TestALookHonorsLabelsAndNoticesChanges(t *testing.T) {
	p, folder := labeledLandscapes(t), t.TempDir()
	p.Look.Path, p.References[0].Path = filepath.Join(folder, "white.cube"), "gone.png"
	if err := os.WriteFile(p.Look.Path, []byte("LUT_1D_SIZE 2\n1 1 1\n1 1 1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.Labels[0].Strength, p.Labels[2].Action = 0.5, project.ActionKeep
	before, after := greenOf(solved(t, New(), p).Image.Image), through(t, p, p.Look.Path)
	sky, hills, water := 5, photoHeight*6/10*photoWidth+5, len(before)-5
	expectWithinLevels(t, []float32{after[sky], after[hills], after[water]}, []float32{(1 + before[sky]) / 2, 1, before[water]}, 0.01)

	pinned, err := New().Pin(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(p.Look.Path, []byte("LUT_1D_SIZE 2\n0 0 0\n1 1 1"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := New().Finish(t.Context(), pinned, nil); !errors.As(err, new(*ChangedError)) {
		t.Errorf("a changed LUT gave %v", err)
	}
}
