package shoot

import (
	"bytes"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"monge/engine"
	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/engine/safefile"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, path string, src raster.Source) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	_, err := imageio.Write(t.Context(), path, src, imageio.Options{Overwrite: true})
	must(t, err)
}

// frame is a picture whose lower half has a color of its own, as if something had passed through the shot.
func frame(t testing.TB, red float32) raster.Source {
	day := example.Day.Picture(96, 64)
	planes, err := raster.Shrink(t.Context(), day, 96, 64)
	must(t, err)
	for i := 96 * 32; i < 96*64; i++ {
		planes.Channel[0][i] = red
	}
	return planes.Source(day.Format())
}

func projectOf(paths ...string) project.Project {
	p := project.New()
	p.Color.Colors = 64
	p.References = []project.Reference{project.NewReference(project.Picture{File: project.File{Path: "reference.png"}})}
	for _, path := range paths {
		p.Images = append(p.Images, project.NewImage(project.Picture{File: project.File{Path: path}}))
	}
	return p
}

// setUp makes three frames in a new working folder.
func setUp(t *testing.T) project.Project {
	t.Chdir(t.TempDir())
	save(t, "reference.png", example.Sunset.Picture(96, 64))
	for i, name := range []string{"a", "b", "c"} {
		save(t, "in/"+name+".png", frame(t, 0.4*float32(i)))
	}
	images, _ := List([]string{"in"})
	return projectOf(images...)
}

func expectRun(t *testing.T, p project.Project, options Options, want ...Status) []Outcome {
	t.Helper()
	plan, err := NewPlan(p, "out", "")
	must(t, err)
	outcomes, err := plan.Run(t.Context(), engine.New(), options)
	must(t, err)
	if !slices.EqualFunc(outcomes, want, func(o Outcome, status Status) bool { return o.Status == status }) {
		t.Fatalf("got %+v, want %v", outcomes, want)
	}
	return outcomes
}

func upperHalf(t *testing.T, path string) []byte {
	file, err := imageio.Read(t.Context(), path)
	must(t, err)
	shown, err := raster.Display(t.Context(), file.Image, image.Rect(0, 0, 96, 32))
	must(t, err)
	return shown.Pix
}

func TestEachImageComesOutAsItWouldAlone(t *testing.T) {
	p := setUp(t)
	p.Images[1].Strength = 0.5
	must(t, os.WriteFile("in/c.png", []byte("not a picture"), 0o666))
	last := 0.0
	outcomes := expectRun(t, p, Options{Progress: func(_ int, fraction float64) { last = fraction }}, Written, Written, Failed)
	if !strings.Contains(outcomes[2].Err.Error(), "c.png") || last < 0.999 {
		t.Errorf("error %v, progress %v", outcomes[2].Err, last)
	}
	p.Current = 1
	result, err := engine.New().Finish(t.Context(), p, nil)
	must(t, err)
	_, err = engine.Export(t.Context(), result, p, "alone.png", engine.ExportOptions{})
	must(t, err)
	if !bytes.Equal(upperHalf(t, "out/b.png"), upperHalf(t, "alone.png")) {
		t.Error("the shoot's result differs from the single one")
	}
}

func TestOneLookDoesNotFlicker(t *testing.T) {
	p := setUp(t)
	expectRun(t, p, Options{}, Written, Written, Written)
	if bytes.Equal(upperHalf(t, "out/a.png"), upperHalf(t, "out/b.png")) {
		t.Error("matched one by one, the frames should differ")
	}
	p.Shoot.Fit = project.FitOnce
	save(t, "in/c.png", raster.Convert(frame(t, 0.8), colorspace.DisplayP3()))
	expectRun(t, p, Options{Overwrite: true}, Written, Written, Written)
	first := upperHalf(t, "out/a.png")
	if !bytes.Equal(first, upperHalf(t, "out/b.png")) || bytes.Equal(first, upperHalf(t, "in/a.png")) {
		t.Error("what the frames share should change, and alike in each")
	}
	sum := 0
	for i, v := range upperHalf(t, "out/c.png") {
		sum += int(max(v, first[i]) - min(v, first[i]))
	}
	if mean := float64(sum) / float64(len(first)); mean > 2 {
		t.Errorf("a frame in another space is off by %.1f levels", mean)
	}
}

func TestResumeSkipsOnlyWhatIsUpToDate(t *testing.T) {
	p := setUp(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the images go one at a time
	plan, err := NewPlan(p, "out", "")
	must(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	outcomes, err := plan.Run(ctx, engine.New(), Options{Finished: func(Outcome) { interrupt() }})
	if !errors.Is(err, context.Canceled) || outcomes[2].Status != Pending || len(plan.Existing()) != 1 {
		t.Fatalf("interrupted: %+v, %v", outcomes, err)
	}
	expectRun(t, p, Options{Resume: true}, Skipped, Written, Written)

	save(t, "in/a.png", frame(t, 0.1))
	save(t, "out/b.png", frame(t, 0.2))
	if outcomes := expectRun(t, p, Options{Resume: true}, Failed, Failed, Skipped); !errors.Is(outcomes[1].Err, safefile.ErrExists) {
		t.Errorf("a retouched result: %v", outcomes[1].Err)
	}
	again := Options{Resume: true, Overwrite: true}
	expectRun(t, p, again, Written, Written, Skipped)
	p.Images[2].Strength = 0.9
	expectRun(t, p, again, Skipped, Skipped, Written)
	save(t, "reference.png", example.Sunset.Picture(90, 60))
	expectRun(t, p, again, Written, Written, Written)
}

func TestOutputsNeverShareAName(t *testing.T) {
	plan, err := NewPlan(projectOf("x/a.jpg", "y/A.JPG", "x/a.heic", "x/a-2.jpg", "x/b.bmp", "x/c.d"), "out", "")
	must(t, err)
	var names []string
	for _, output := range plan.Outputs() {
		names = append(names, filepath.Base(output))
	}
	if want := []string{"a.jpg", "A-3.JPG", "a-4.jpg", "a-2.jpg", "b.png", "c.d.png"}; !slices.Equal(names, want) || len(plan.Notices) != 2 {
		t.Errorf("got %v with %q, want %v", names, plan.Notices, want)
	}
}

func TestInputsAndOutputsStayApart(t *testing.T) {
	p := setUp(t)
	if _, err := NewPlan(p, "in/../in", ".jpg"); err == nil {
		t.Error("the images' own folder was accepted")
	}
	expectRun(t, p, Options{}, Written, Written, Written)
	images, _ := List([]string{"in", "out", "in/a.png"})
	p = projectOf(images...)
	p.References[0].Path = "out/c.png"
	expectRun(t, p, Options{Overwrite: true}, Written, Written, Failed)

	p.References[0].Path = "missing.png"
	plan, err := NewPlan(p, "other", "")
	must(t, err)
	if outcomes, err := plan.Run(t.Context(), engine.New(), Options{}); outcomes != nil || err == nil {
		t.Errorf("without the reference: %v, %v", outcomes, err)
	}
}
