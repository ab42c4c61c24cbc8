package editor

import (
	"context"
	"time"

	"monge/engine"
	"monge/engine/project"
)

// Pace is how far some work has come.
type Pace struct {
	Stage    string
	Fraction float64

	first float64 // the first fraction above 0: the way there is mostly setting up, and says little of the rest
	since time.Time
}

func (p *Pace) advance(fraction float64) {
	if p.Fraction = fraction; p.first == 0 {
		p.first, p.since = fraction, time.Now()
	}
}

// Left estimates the time to go. It is zero until there is enough to go by.
func (p Pace) Left() time.Duration {
	spent, done := time.Since(p.since), p.Fraction-p.first
	if spent < time.Second || done < 0.03 {
		return 0
	}
	return time.Duration(float64(spent) * (1 - p.Fraction) / done)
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
