package editor

import (
	"context"
	"reflect"
	"slices"
	"time"

	"monge/engine"
	"monge/engine/project"
)

// preview is the solving of the current image.
type preview struct {
	lane    lane
	asked   *project.Project // the problem of the running or finished solve; nil if there is none
	drafted bool             // whether the running solve has shown anything yet
	drawn   func()           // lets the solver go on once its draft is on screen; nil if it is not waiting
	pace    Pace
	took    time.Duration
	err     error

	result *engine.Result  // the last good one, which stays up while the next is made
	solved project.Project // what it answers
}

// Complete reports whether a project has all that a result needs.
func Complete(p project.Project) bool {
	return len(p.Images) > 0 && (len(p.References) > 0 || p.UsesLook())
}

// HasResult reports whether there is something to compare the image with.
func (e *Editor) HasResult() bool { return e.preview.result != nil }

// problem is a project without what only affects rendering.
func problem(p project.Project) *project.Project {
	p = p.Edit(func(p *project.Project) {
		p.Output = project.OutputSettings{}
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
	v.asked, v.drafted, v.err, v.pace = wanted, false, nil, Pace{}
	earlier, solved := v.result, v.solved
	e.queue(&v.lane, func(ctx context.Context) func() {
		started := time.Now()
		if earlier != nil {
			e.anticipate(ctx, p, earlier, solved)
		}
		paces := relay(ctx, e, func(progress engine.Progress) {
			v.pace.Stage = progress.Stage
			v.pace.advance(progress.Fraction)
			e.OnChange()
		})
		result, err := e.engine.Solve(ctx, p, func(progress engine.Progress) {
			if progress.Draft != nil {
				e.showDraft(ctx, progress.Draft, p)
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

// showDraft is called by the solver, and holds it up for a moment so that the draft's frame has every core.
func (e *Editor) showDraft(ctx context.Context, draft *engine.Result, p project.Project) {
	const patience = 40 * time.Millisecond
	waiting, drawn := context.WithTimeout(ctx, patience)
	defer drawn()
	e.hand(func() {
		if v := &e.preview; ctx.Err() == nil {
			v.result, v.solved, v.drafted, v.drawn = draft, p, true, drawn
			e.changed()
			e.frameDone()
		}
	})
	<-waiting.Done()
}

// anticipate shows what a stroke on the image has done to an earlier result as soon as its region is known, ahead of any fitting.
func (e *Editor) anticipate(ctx context.Context, p project.Project, earlier *engine.Result, solved project.Project) {
	labels, _ := e.engine.Labels(ctx, p, *TheImage.In(&p)) // the solve meets the same error
	if draft := earlier.Relabeled(labels); draft != nil {
		e.showDraft(ctx, draft, solved)
	}
}

// frameDone lets the solver go on if no frame is in the making.
func (e *Editor) frameDone() {
	if v := &e.preview; v.drawn != nil && !slices.ContainsFunc(e.screens, func(s *Screen) bool { return s.pictureLane.running() }) {
		v.drawn()
		v.drawn = nil
	}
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
