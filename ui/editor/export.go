package editor

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/project"
)

// IsInput reports whether a path is one of the files that the project reads, under any name.
func (e *Editor) IsInput(path string) bool {
	p := e.Project()
	target, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(p.Files(), func(f *project.File) bool {
		input, err := os.Stat(f.Path)
		return err == nil && os.SameFile(input, target)
	})
}

// Solved is the final result for a job's project. It reports as much of the job's progress as it takes, and returns the
// report for the rest. What the preview has solved is not solved again.
func Solved(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (*engine.Result, Report, error) {
	share := 0.9
	if p.Mode == project.ModeColor {
		share = 0.1
	}
	reached := 0.0
	result, err := eng.Finish(ctx, p, func(progress engine.Progress) {
		reached = share * progress.Fraction
		report(reached)
	})
	return result, func(fraction float64) { report(reached + (1-reached)*fraction) }, err
}

// Export writes the current image's result in the background.
func (e *Editor) Export(path string, overwrite bool) {
	e.Start("Exporting "+filepath.Base(path), func(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (Outcome, error) {
		if err := imageio.Check(path, overwrite); err != nil {
			return Outcome{}, err
		}
		result, report, err := Solved(ctx, eng, p, report)
		if err != nil {
			return Outcome{}, err
		}
		notices, err := engine.Export(ctx, result, p, path, engine.ExportOptions{Overwrite: overwrite, Progress: report})
		return wrote(path, notices), err
	})
}

func wrote(path string, notices []string) Outcome {
	return Outcome{Summary: "Exported " + path, Notices: notices, Written: []string{path}}
}
