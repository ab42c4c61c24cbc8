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
