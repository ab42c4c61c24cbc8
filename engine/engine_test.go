package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/safefile"
)

func TestAResultDependsOnItsProjectAlone(t *testing.T) {
	for _, method := range methods {
		p, e := projectOn(t, dayPhoto(), sunsetPhoto()), New()
		p.Color.Method = method
		solved(t, e, p.Edit(func(p *project.Project) { p.Color.Smoothness = 0.9 }))
		drafts := 0
		result, err := e.Solve(t.Context(), p, func(progress Progress) {
			if progress.Draft != nil && progress.Draft.Draft {
				drafts++
			}
		})
		if err != nil || result.Draft || drafts == 0 {
			t.Fatalf("%s: %d drafts, %v", method, drafts, err)
		}
		cores := runtime.GOMAXPROCS(5)
		fresh := graded(t, p)
		runtime.GOMAXPROCS(cores)
		if !samePixels(pixelsOf(t, result, p), fresh) {
			t.Errorf("%s: earlier edits or the number of cores changed the result", method)
		}
	}
}

func TestCancelingOneSolveLeavesAnotherAlone(t *testing.T) {
	p, e := projectOn(t, dayPhoto(), sunsetPhoto()), New()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var other sync.WaitGroup
	var once sync.Once
	var result *Result
	var otherErr error
	_, err := e.Finish(ctx, p, func(Progress) {
		once.Do(func() { other.Go(func() { result, otherErr = e.Finish(t.Context(), p, nil) }) })
		cancel()
	})
	other.Wait()
	if !errors.Is(err, context.Canceled) || otherErr != nil {
		t.Fatalf("got %v and %v", err, otherErr)
	}
	if !samePixels(pixelsOf(t, result, p), graded(t, p)) {
		t.Error("the cancellation left something behind")
	}
}

func TestExportWritesWhatThePreviewShows(t *testing.T) {
	p, path := projectOn(t, dayPhoto(), sunsetPhoto()), filepath.Join(t.TempDir(), "out.png")
	result := solved(t, New(), p)
	if _, err := Export(t.Context(), result, p, path, ExportOptions{}); err != nil {
		t.Fatal(err)
	}
	file, err := imageio.Read(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if got := deltaE(planesOf(file.Image), pixelsOf(t, result, p)); got > 1e-3 {
		t.Errorf("ΔE %g", got)
	}
	if _, err := Export(t.Context(), result, p, path, ExportOptions{}); !errors.Is(err, safefile.ErrExists) {
		t.Errorf("exporting again gave %v", err)
	}
}

func TestAPictureThatChangedIsNoticed(t *testing.T) {
	e := New()
	p, err := e.Pin(t.Context(), projectOn(t, dayPhoto(), sunsetPhoto()))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(saved(t, srgb(flat(8, 8, 1, 0, 0))).Path, p.Images[0].Path); err != nil {
		t.Fatal(err)
	}
	var changed *ChangedError
	if _, err := e.Finish(t.Context(), p, nil); !errors.As(err, &changed) || changed.Path != p.Images[0].Path {
		t.Errorf("got %v", err)
	}
}
