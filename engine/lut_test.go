package engine_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"monge/engine"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/safefile"
)

// lookBench is a small landscape with its reference and both masks, in a folder.
type lookBench struct {
	*testing.T
	folder string
	engine *engine.Engine
}

const lookWidth, lookHeight = 120, 80

func newLookBench(t *testing.T, labeled bool) (lookBench, project.Project) {
	b := lookBench{t, t.TempDir(), engine.New()}
	picture := func(name string, l example.Landscape) (p project.Picture) {
		p.Path = b.write(name+".png", l.Picture(lookWidth, lookHeight))
		if labeled {
			p.Mask.Path = b.write(name+"-mask.png", l.Mask(lookWidth, lookHeight))
		}
		return p
	}
	p := project.New()
	p.Color.Colors = 64
	p.Images, p.References = []project.Image{project.NewImage(picture("day", example.Day))}, []project.Reference{project.NewReference(picture("sunset", example.Sunset))}
	if labeled {
		p.Labels = []project.Label{project.NewLabel(example.Sky, "../Sky: 1/2"), project.NewLabel(example.Hills, "Été"), project.NewLabel(example.Water, "")}
	}
	return b, p
}

func (b lookBench) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b lookBench) write(name string, src raster.Source) string {
	path := filepath.Join(b.folder, name)
	_, err := imageio.Write(b.Context(), path, src, imageio.Options{})
	b.check(err)
	return path
}

func (b lookBench) solve(p project.Project) *engine.Result {
	result, err := b.engine.Finish(b.Context(), p, nil)
	b.check(err)
	return result
}

func (b lookBench) green(src raster.Source) []float32 {
	planes, err := raster.Shrink(b.Context(), src, lookWidth, lookHeight)
	b.check(err)
	return planes.Channel[1]
}

// through is the project's image seen through a LUT.
func (b lookBench) through(p project.Project, look string) []float32 {
	p.Look.Path = look
	return b.green(b.solve(p).Picture(p, lookWidth, lookHeight))
}

func (b lookBench) agree(got, want []float32, tolerance float64) {
	b.Helper()
	for i, v := range got {
		if !(math.Abs(float64(v-want[i])) <= tolerance/255) {
			b.Fatalf("pixel %d is %g, want %g", i, v, want[i])
		}
	}
}

func TestALUTGivesWhatItsPreviewShows(t *testing.T) {
	b, p := newLookBench(t, false)
	weaker := p.Edit(func(p *project.Project) { p.Images[0].Strength = 0.6 })
	result := b.solve(p)
	for name, tolerance := range map[string]float64{"look.cube": 0.5, "look.png": 2} {
		files, notices, err := engine.ExportLUT(t.Context(), result, weaker, filepath.Join(b.folder, name), engine.LUTOptions{})
		if err != nil || len(files) != 1 || notices != nil {
			t.Fatal(files, notices, err)
		}
		b.agree(b.through(p, files[0]), b.green(result.TablePicture(weaker, lookWidth, lookHeight)), tolerance)
	}
}

func TestLUTsAndMattesRebuildALabeledResult(t *testing.T) {
	b, p := newLookBench(t, true)
	p.Labels[1].Strength, p.Labels[2].Action = 0.5, project.ActionKeep
	result, path := b.solve(p), filepath.Join(b.folder, "look.cube")

	inTheWay := filepath.Join(b.folder, "look-3.cube")
	b.check(os.WriteFile(inTheWay, nil, 0o644))
	_, _, err := engine.ExportLUT(t.Context(), result, p, path, engine.LUTOptions{})
	if left, _ := filepath.Glob(filepath.Join(b.folder, "look*")); !errors.Is(err, safefile.ErrExists) || len(left) != 1 {
		t.Fatalf("with a file in the way: %v, leaving %v", err, left)
	}

	files, notices, err := engine.ExportLUT(t.Context(), result, p, path, engine.LUTOptions{Overwrite: true})
	if err != nil || len(files) != 6 || len(notices) != 1 || files[1] != filepath.Join(b.folder, "look-1-Sky-1-2.cube") {
		t.Fatal(files, notices, err)
	}
	plain := p.Edit(func(p *project.Project) { p.Images[0].Mask.Path = "" })
	rebuilt := make([]float32, lookWidth*lookHeight)
	for pair := range slices.Chunk(files, 2) {
		matte, err := imageio.ReadData(t.Context(), pair[0])
		b.check(err)
		weights := b.green(matte.Image)
		for i, v := range b.through(plain, pair[1]) {
			rebuilt[i] += weights[i] * v
		}
	}
	b.agree(rebuilt, b.green(result.TablePicture(p, lookWidth, lookHeight)), 1.5)

	everywhere := p.Edit(func(p *project.Project) {
		for i := range p.Labels {
			p.Labels[i].Action = project.ActionEverywhere
		}
	})
	if files, _, err := engine.ExportLUT(t.Context(), b.solve(everywhere), everywhere, path, engine.LUTOptions{}); err != nil || !slices.Equal(files, []string{path}) {
		t.Errorf("one look for all labels gave %v, %v", files, err)
	}
}

func TestALookHonorsLabelsAndNoticesChanges(t *testing.T) {
	b, p := newLookBench(t, true)
	p.Look.Path, p.References[0].Path = filepath.Join(b.folder, "white.cube"), "gone.png"
	b.check(os.WriteFile(p.Look.Path, []byte("LUT_1D_SIZE 2\n1 1 1\n1 1 1\n"), 0o644))
	p.Labels[0].Strength, p.Labels[2].Action = 0.5, project.ActionKeep
	before, after := b.green(b.solve(p).Image.Image), b.through(p, p.Look.Path)
	sky, hills, water := 5, 48*lookWidth+5, len(before)-5
	b.agree([]float32{after[sky], after[hills], after[water]}, []float32{(1 + before[sky]) / 2, 1, before[water]}, 0.01)

	pinned, err := b.engine.Pin(t.Context(), p)
	b.check(err)
	b.check(os.WriteFile(p.Look.Path, []byte("LUT_1D_SIZE 2\n0 0 0\n1 1 1"), 0o644))
	if _, err := b.engine.Finish(t.Context(), pinned, nil); !errors.As(err, new(*engine.ChangedError)) {
		t.Errorf("a changed LUT gave %v", err)
	}
}
