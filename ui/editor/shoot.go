package editor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"monge/engine"
	"monge/engine/project"
	"monge/engine/shoot"
)

// holdLook keeps a shared look on the image where it was chosen, so that stepping through the shoot changes nothing.
func (e *Editor) holdLook() {
	p := e.Project()
	once := p.Shoot.Fit == project.FitOnce
	if len(p.Images) > 0 && p.Images[p.LookImage()].SetsLook != once {
		e.history.amend(func(p *project.Project) { markLook(p, once) })
	}
}

func markLook(p *project.Project, marked bool) {
	for i := range p.Images {
		p.Images[i].SetsLook = marked && i == p.Current
	}
}

// FitHere has the shoot's shared look fitted on the current image.
func (e *Editor) FitHere() {
	e.Edit("Fit on This Image", func(p *project.Project) { markLook(p, true) })
}

// StrengthsDiffer reports whether any image of the shoot has another strength than the current one.
func (e *Editor) StrengthsDiffer() bool {
	p := e.Project()
	return slices.ContainsFunc(p.Images, func(image project.Image) bool { return image.Strength != p.Images[p.Current].Strength })
}

// ShareStrength gives every image the current one's strength.
func (e *Editor) ShareStrength() {
	e.Edit("Strength for All", func(p *project.Project) {
		for i := range p.Images {
			p.Images[i].Strength = p.Images[p.Current].Strength
		}
	})
}

// ExportAll carries out a plan in the background. It skips the outputs that are up to date, and one bad image stops no other.
func (e *Editor) ExportAll(plan *shoot.Plan, folder string, overwrite bool) {
	e.Start(fmt.Sprintf("Exporting %d images", len(plan.Items)), func(ctx context.Context, eng *engine.Engine, _ project.Project, report Report) (Outcome, error) {
		items, err := plan.Run(ctx, eng, shoot.Options{Overwrite: overwrite, Resume: true, Progress: func(_ int, fraction float64) { report(fraction) }})
		var failures []string
		notices, count := slices.Clone(plan.Notices), map[shoot.Status]int{}
		for _, item := range items {
			count[item.Status]++
			notices = append(notices, item.Notices...)
			if item.Status == shoot.Failed {
				failures = append(failures, item.Err.Error())
			}
		}
		summary := fmt.Sprintf("Exported %d of %d images to %s", count[shoot.Written]+count[shoot.Skipped], len(items), folder)
		if count[shoot.Skipped] > 0 {
			summary += fmt.Sprintf(" (%d up to date already)", count[shoot.Skipped])
		}
		slices.Sort(notices)
		return Outcome{Summary: summary, Notices: brief(slices.Compact(notices)), Failures: brief(failures), Written: plan.Outputs()}, err
	})
}

// brief makes at most one message of many.
func brief(lines []string) []string {
	const most = 4
	switch {
	case len(lines) > most:
		lines = append(lines[:most:most], fmt.Sprintf("And %d more", len(lines)-most))
	case len(lines) == 0:
		return nil
	}
	return []string{strings.Join(lines, "\n")}
}
