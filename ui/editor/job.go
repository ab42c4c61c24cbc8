package editor

import (
	"context"
	"errors"
	"slices"

	"monge/engine"
	"monge/engine/project"
	"monge/engine/safefile"
)

// Job is an export that runs while editing goes on.
type Job struct {
	Title  string
	Pace   Pace
	cancel context.CancelFunc
	lane   lane
}

// Cancel stops the job. It leaves the list once it has cleaned up.
func (j *Job) Cancel() { j.cancel() }

// Work is the body of a job. It runs in the background on a snapshot of the project.
type Work func(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (Outcome, error)

// Report takes a job's progress, from 0 to 1.
type Report = func(fraction float64)

// Outcome is what a job has done.
type Outcome struct {
	Summary  string
	Notices  []string
	Failures []string // that didn't stop it
	Written  []string // paths
	Insist   func()   // starts the job again with leave to replace files; set by one that learns their names as it goes
}

// Jobs lists the running jobs, oldest first.
func (e *Editor) Jobs() []*Job { return e.jobs }

// Start runs a job. The title says what it is doing, as in "Exporting beach.jpg".
func (e *Editor) Start(title string, work Work) { e.startOn(e.Project(), title, work) }

func (e *Editor) startOn(p project.Project, title string, work Work) {
	ctx, cancel := context.WithCancel(e.ctx)
	job := &Job{Title: title, cancel: cancel}
	e.jobs = append(e.jobs, job)
	report := relay(ctx, e, func(fraction float64) {
		job.Pace.advance(fraction)
		e.OnChange()
	})
	e.queue(&job.lane, func(context.Context) func() {
		outcome, err := work(ctx, e.engine, p, report)
		return func() {
			canceled := ctx.Err() != nil
			cancel()
			e.jobs = slices.DeleteFunc(slices.Clone(e.jobs), func(other *Job) bool { return other == job })
			e.tell(Failure, outcome.Failures...)
			switch {
			case err == nil:
				for _, path := range outcome.Written {
					e.inputs.exported[path] = true
				}
				e.tell(Notice, outcome.Notices...)
				e.tell(Done, outcome.Summary)
			case canceled:
				e.tell(Done, title+" was canceled.")
			case outcome.Insist != nil && errors.Is(err, safefile.ErrExists):
				e.OnConflict(err, outcome.Insist)
			default:
				e.tell(Failure, err.Error())
			}
			e.CheckFiles()
			e.OnChange()
		}
	})
	e.OnChange()
}
