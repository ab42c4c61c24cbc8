package editor

import (
	"context"
	"reflect"
	"time"

	"monge/engine"
	"monge/engine/project"
)

// preview is the solving of the current image.
type preview struct {
	lane    lane
	asked   *project.Project // the problem of the running or finished solve; nil if there is none
	drafted bool             // whether the running solve has shown anything yet
	pace    Pace
	took    time.Duration
	err     error

	result *engine.Result  // the last good one, which stays up while the next is made
	solved project.Project // what it answers
}

// Pace is how far some work has come.
type Pace struct {
	Stage    string
	Fraction float64
	Started  time.Time
}

// Left estimates the time to go. It is zero until there is enough to go by.
func (p Pace) Left() time.Duration {
	spent := time.Since(p.Started)
	if spent < time.Second || p.Fraction < 0.02 {
		return 0
	}
	return time.Duration(float64(spent) * (1 - p.Fraction) / p.Fraction)
}

// Status is the state of the preview.
type Status struct {
	Solving bool
	Pace    Pace
	Stopped bool           // the user has canceled it
	Result  *engine.Result // may be nil; out of date while Solving
	Took    time.Duration
	Err     error
}

// Status reports on the preview.
func (e *Editor) Status() Status {
	v := &e.preview
	stopped := v.err == context.Canceled //nolint:errorlint // StopPreview's own mark
	status := Status{Solving: v.lane.running() && v.asked != nil && !stopped, Pace: v.pace, Stopped: stopped, Result: v.result, Took: v.took}
	if !stopped {
		status.Err = v.err
	}
	return status
}

// Complete reports whether a project has all that a result needs.
func Complete(p project.Project) bool {
	return len(p.Images) > 0 && (len(p.References) > 0 || p.UsesLook())
}

// HasResult reports whether there is something to compare the image with.
func (e *Editor) HasResult() bool { return e.preview.result != nil }

// Caveat says in a word how the picture on show differs from what export would write, if it does.
func (e *Editor) Caveat() string {
	switch v := &e.preview; {
	case v.result == nil:
		return ""
	case v.result.Draft && (v.err != nil || e.Project().Mode != project.ModeColor): // color's drafts pass too quickly to be read
		return "Draft"
	case v.err != nil || len(e.Troubles()) > 0:
		return "Out of date"
	case e.workspace.Lens == TableLens{}:
		return "LUT only"
	}
	return ""
}

// problem is a project without what only affects rendering.
func problem(p project.Project) *project.Project {
	p = p.Edit(func(p *project.Project) {
		p.Output, p.Shoot = project.OutputSettings{}, project.ShootSettings{}
		for i := range p.Images {
			p.Images[i].Strength = 0
		}
		for i := range p.Labels {
			p.Labels[i].Strength, p.Labels[i].Color = 0, project.Color{}
		}
	})
	return &p
}

// solve starts over if the problem has changed.
func (e *Editor) solve() {
	v, p := &e.preview, e.Project()
	if v.result != nil && (!Complete(p) || p.Mode != v.solved.Mode || TheImage.In(&p).File != TheImage.In(&v.solved).File) {
		v.result = nil
	}
	if !Complete(p) || e.Loading() || len(e.Troubles()) > 0 {
		v.lane.abort()
		v.asked, v.err = nil, nil
		return
	}
	wanted := problem(p)
	if reflect.DeepEqual(wanted, v.asked) {
		return
	}
	// A drag outruns any solver. Were each of its moves to cancel the last, the picture would stand still until it ended.
	if e.history.open && v.lane.running() && v.asked != nil && !v.drafted {
		return
	}
	v.lane.abort()
	v.asked, v.drafted, v.err, v.pace = wanted, false, nil, Pace{Started: time.Now()}
	e.queue(&v.lane, func(ctx context.Context) func() {
		started := time.Now()
		drafts := relay(ctx, e, func(draft *engine.Result) {
			v.result, v.solved, v.drafted = draft, p, true
			e.changed()
		})
		paces := relay(ctx, e, func(progress engine.Progress) {
			v.pace.Stage, v.pace.Fraction = progress.Stage, progress.Fraction
			e.OnChange()
		})
		result, err := e.engine.Solve(ctx, p, func(progress engine.Progress) {
			if progress.Draft != nil {
				drafts(progress.Draft)
			}
			paces(progress)
		})
		took := time.Since(started)
		return func() {
			v.result, v.solved, v.took, v.err = result, p, took, err
			e.changed()
		}
	})
}

// StopPreview cancels the running solve, until the next edit or ResumePreview.
func (e *Editor) StopPreview() {
	if e.Status().Solving {
		e.preview.lane.abort()
		e.preview.err = context.Canceled
		e.OnChange()
	}
}

// ResumePreview solves again.
func (e *Editor) ResumePreview() {
	e.preview.asked = nil
	e.changed()
}

// scene is what there is to show of the image.
func (e *Editor) scene() Scene {
	scene := Scene{Engine: e.engine, Picture: e.Picture(TheImage), Project: e.Project(), Result: e.preview.result}
	if now := scene.Project; scene.Result != nil {
		scene.Project = e.preview.solved.Edit(func(p *project.Project) {
			p.Images[p.Current].ImageSettings, p.Output = now.Images[now.Current].ImageSettings, now.Output
			for i := range p.Labels {
				if j := labelIndex(now, p.Labels[i].Key); j >= 0 {
					p.Labels[i].Strength = now.Labels[j].Strength
				}
			}
		})
	}
	return scene
}
