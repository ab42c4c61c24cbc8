package editor

import (
	"context"
	"sync/atomic"
)

// A task runs in the background and touches nothing of the editor. What it returns, unless nil, runs on the editor's goroutine.
type task func(ctx context.Context) (finish func())

// lane runs tasks of one kind, one at a time and in order. Each starts only when the last has been finished on the editor's
// goroutine, so a busy window is never sent more than it can show.
type lane struct {
	waiting []task
	cancel  context.CancelFunc // of the running task; nil when there is none
}

func (l *lane) running() bool { return l.cancel != nil }

// abort cancels the running task, whose outcome is then dropped, and forgets those waiting.
func (l *lane) abort() {
	l.waiting = nil
	if l.running() {
		l.cancel()
	}
}

// follow runs a task after the running one, in place of any that waits.
func (e *Editor) follow(l *lane, t task) {
	l.waiting = nil
	e.queue(l, t)
}

// queue runs a task after all that are in the lane.
func (e *Editor) queue(l *lane, t task) {
	l.waiting = append(l.waiting, t)
	e.advance(l)
}

func (e *Editor) advance(l *lane) {
	if l.running() || len(l.waiting) == 0 || e.ctx.Err() != nil {
		return
	}
	t := l.waiting[0]
	ctx, cancel := context.WithCancel(e.ctx)
	l.waiting, l.cancel = append([]task(nil), l.waiting[1:]...), cancel
	e.busy++
	e.tasks.Go(func() {
		finish := t(ctx)
		e.hand(func() {
			wanted := ctx.Err() == nil
			cancel()
			l.cancel = nil
			e.busy--
			e.advance(l)
			if wanted && finish != nil {
				finish()
			}
		})
	})
}

// hand runs f on the editor's goroutine, unless the editor has been closed by then.
func (e *Editor) hand(f func()) {
	e.post(func() {
		if e.ctx.Err() == nil {
			f()
		}
	})
}

// relay returns a function for a task to report through as often as it likes. Only the latest value waits to be received.
func relay[T any](ctx context.Context, e *Editor, receive func(T)) func(T) {
	var latest atomic.Pointer[T]
	return func(value T) {
		if latest.Swap(&value) == nil {
			e.hand(func() {
				if value := latest.Swap(nil); ctx.Err() == nil {
					receive(*value)
				}
			})
		}
	}
}
