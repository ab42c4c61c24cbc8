package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"monge/engine/project"
	"monge/engine/raster"
)

// solveShared gives the current image the look that all of its shoot get.
func (e *Engine) solveShared(ctx context.Context, p project.Project, l listener) (*Result, error) {
	fitted, err := e.solveColor(ctx, p.ForLook(p.Images[p.Current].Labeled()), listener{drafts: l.drafts, report: func(at Progress) {
		if at.Draft != nil {
			at.Draft, _ = e.Carry(ctx, at.Draft, p) // the final result meets the same error
		}
		l.report(at)
	}})
	if err != nil {
		return nil, err
	}
	r, err := e.Carry(ctx, fitted, p)
	if err == nil && p.Current == p.LookImage() {
		r.Notices, r.Arrows = fitted.Notices, fitted.Arrows
	}
	return r, err
}

// Carry gives the project's current image the look that was fitted to another, in color mode.
// Nothing is measured on the new image, noise included, so a color turns out the same in every frame of a film.
func (e *Engine) Carry(ctx context.Context, fitted *Result, p project.Project) (*Result, error) {
	from, ok := fitted.outcome.(*colorOutcome)
	if !ok {
		return nil, errors.New("only colors can be fitted once for several images")
	}
	side := e.sides(p)[0]
	picture, err := open(ctx, side.cache, side.File)
	if err != nil {
		return nil, err
	}
	labels, err := side.labels(ctx, from.keys)
	if err != nil {
		return nil, err
	}
	to := *from
	to.image, to.looks = input{Picture: picture, labels: labels}, slices.Clone(from.looks)
	for i, l := range to.looks {
		if l.Map == nil || picture.Working.Space.Same(from.image.Working.Space) {
			continue
		}
		if to.looks[i].table, err = l.Table(ctx, picture.Working.Space, l.table.Size, to.keepBrightness); err != nil {
			return nil, err
		}
	}
	r := &Result{Image: picture, Draft: fitted.Draft, Summary: fitted.Summary, Notices: slices.Clone(picture.Notices), outcome: tableOnly{&to}}
	for plane, l := range from.labels {
		fits := slices.ContainsFunc(from.regions, func(r region) bool { return slices.Contains(r.planes, plane) })
		if labels != nil && labels.Area(plane) > 0 && !fits && l.Action != project.ActionKeep {
			r.Notices = append(r.Notices, fmt.Sprintf("The label %q is not in the image that the look was fitted to, so it stays unchanged.", l.Name))
		}
	}
	return r, nil
}

// tableOnly is an outcome that is always rendered as its LUTs would be.
type tableOnly struct{ *colorOutcome }

func (o tableOnly) picture(v view) raster.Source {
	v.tableOnly = true
	return o.colorOutcome.picture(v)
}
