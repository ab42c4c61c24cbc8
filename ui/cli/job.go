package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/mapset"
	"monge/engine/project"
	"monge/engine/safefile"
)

// job is a project on its way to one output.
type job struct {
	project     project.Project
	out         string
	saveProject string // may be empty
	named       int    // how many of the project's labels were named by flags, which must be in the image
	lut         lutFlags
	writeFlags
}

// report is what a job prints when it is done.
type report struct {
	Output  string   `json:"output"`
	LUTs    []string `json:"luts,omitempty"` // and their mattes
	Summary string   `json:"summary,omitempty"`
	Notices []string `json:"notices,omitempty"`
	Seconds float64  `json:"seconds"`
}

// run solves and exports, as the window would.
func (j job) run(ctx context.Context, host Host) error {
	start := time.Now()
	if err := j.check(); err != nil {
		return err
	}
	bar, e := host.newProgress(), engine.New()
	defer bar.close()
	solving := 0.9 // of the bar
	if j.project.Mode == project.ModeColor {
		solving = 0.3
	}
	result, err := e.Finish(ctx, j.project, func(p engine.Progress) { bar.show(p.Stage, solving*p.Fraction) })
	if err != nil {
		return err
	}
	if j.project, err = e.Pin(ctx, j.project); err != nil {
		return err
	}
	if err := j.checkNamedLabels(ctx, e); err != nil {
		return err
	}
	var together safefile.Group
	defer together.Discard()
	luts, lutNotices, err := j.lut.export(ctx, result, j.project, &together, j.Overwrite)
	if err != nil {
		return err
	}
	notices, err := engine.Export(ctx, result, j.project, j.out, engine.ExportOptions{
		Overwrite: j.Overwrite, Progress: func(fraction float64) { bar.show("Writing", solving+(1-solving)*fraction) },
	})
	if err != nil {
		return err
	}
	if err := together.Commit(); err != nil {
		return err
	}
	if j.saveProject != "" {
		if err := project.Save(j.saveProject, j.project, j.Overwrite); err != nil {
			return err
		}
	}
	bar.close()
	return report{j.out, luts, result.Summary, slices.Concat(result.Notices, notices, lutNotices), time.Since(start).Seconds()}.print(host, j.JSON)
}

// check finds what would stop the job at its end.
func (j job) check() error {
	if err := j.checkBeside(j.out); err != nil {
		return err
	}
	if p := j.project; p.Mode == project.ModeMaterial && len(p.Images) > 0 {
		return mapset.Check(mapset.MapsOf(p.Images[p.Current].Picture), j.out, j.Overwrite)
	}
	return imageio.Check(j.out, j.Overwrite)
}

// checkBeside checks the project, and the files that are written beside the given pictures.
func (j job) checkBeside(pictures ...string) error {
	if err := j.project.Validate(); err != nil {
		return usageError{err}
	}
	if err := j.lut.check(append(pictures, j.saveProject)...); err != nil {
		return err
	}
	if j.saveProject == "" {
		return nil
	}
	if slices.Contains(pictures, j.saveProject) {
		return misuse("the project and the result cannot both be %s", j.saveProject)
	}
	return safefile.Check(j.saveProject, j.Overwrite)
}

// checkNamedLabels keeps a mistyped color from silently leaving a region unprotected.
func (j job) checkNamedLabels(ctx context.Context, e *engine.Engine) error {
	labels, err := e.Labels(ctx, j.project, j.project.Images[j.project.Current].Picture)
	for plane := 0; plane < j.named && err == nil; plane++ {
		if labels == nil || labels.Area(plane) == 0 {
			err = fmt.Errorf("--label names %s, but the image has no label of that color", j.project.Labels[plane].Key)
		}
	}
	return err
}

func (r report) print(host Host, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(host.Stdout).Encode(r)
	}
	host.tell(r.Notices...)
	_, err := fmt.Fprintln(host.Stdout, strings.Join(append([]string{r.Output}, r.LUTs...), "\n"))
	return err
}
