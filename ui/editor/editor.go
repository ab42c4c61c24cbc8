// Package editor holds a window's open project: its history, its files, and the engine's work on it. It knows nothing of Fyne.
//
// An Editor belongs to one goroutine, the window's. Slow work runs in lanes, on copies, and hands its outcome back through
// the post function, so the editor needs no locks.
package editor

import (
	"context"
	"sync"
	"time"

	"monge/engine"
	"monge/engine/project"
)

// Editor is one open project.
type Editor struct {
	OnChange   func()                          // anything that a window shows may differ
	OnMessage  func(Message)                   // there is something to tell the user
	OnAdded    func(path string)               // a file or folder has joined the project
	OnConflict func(err error, replace func()) // a job has found files in its way, and has written nothing

	engine *engine.Engine
	post   func(func())
	ctx    context.Context
	stop   context.CancelFunc
	tasks  sync.WaitGroup
	busy   int // tasks whose outcome has not come back

	history   history
	path      string // of the project file; empty until it is saved
	saved     int    // the revision that is in that file
	workspace Workspace
	surfaces  [2]keptSurface // of a material, before and after

	intake     lane
	inputs     inputs
	preview    preview
	labeling   labeling
	colors     colorsWork
	thumbnails thumbnails
	recovery   *recovery
	screens    []*Screen
	jobs       []*Job
}

// Level is how serious a Message is.
type Level int

// The levels.
const (
	Done Level = iota
	Notice
	Failure
)

// Message is a sentence or two for the user.
type Message struct {
	Level Level
	Text  string
}

// New opens an empty project. Post must run a function on the editor's goroutine, later and in order, without blocking.
func New(post func(func())) *Editor {
	e := &Editor{engine: engine.New(), post: post, workspace: newWorkspace()}
	e.OnChange, e.OnMessage, e.OnConflict = func() {}, func(Message) {}, func(err error, _ func()) { e.tell(Failure, err.Error()) }
	e.OnAdded = func(string) {}
	e.ctx, e.stop = context.WithCancel(context.Background())
	e.thumbnails.made = map[string]Thumbnail{}
	e.begin(project.New(), "")
	e.tasks.Go(e.keepTime)
	return e
}

// keepTime looks after the files once a second.
func (e *Editor) keepTime() {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-e.ctx.Done():
			return
		case <-ticker.C:
			e.hand(func() {
				e.CheckFiles()
				e.keepSafe()
			})
		}
	}
}

// Stop cancels all work and waits for it to clean up. Unsaved work will be offered back, as after a crash.
func (e *Editor) Stop() {
	e.stop()
	e.tasks.Wait()
}

// Close is Stop when the user has saved their work or given it up.
func (e *Editor) Close() {
	e.Stop()
	e.recovery.discard()
}

// Idle reports whether every frame, preview and job is up to date.
func (e *Editor) Idle() bool { return e.busy == 0 }

// Project is the present state of the project.
func (e *Editor) Project() project.Project { return e.history.present.project }

// Edit makes a change that is one step to undo. The name completes "Undo ...".
func (e *Editor) Edit(name string, change func(*project.Project)) {
	e.history.settle()
	e.history.record(name, e.Project().Edit(change))
	e.history.settle()
	e.changed()
}

// Adjust is Edit for a drag: all the changes of one name up to Settle are one step.
func (e *Editor) Adjust(name string, change func(*project.Project)) {
	e.history.record(name, e.Project().Edit(change))
	e.changed()
}

// Adjusting reports whether a drag is going on.
func (e *Editor) Adjusting() bool { return e.history.open }

// Settle ends a drag.
func (e *Editor) Settle() {
	e.history.settle()
	e.changed()
}

// Undo takes back the last step, if there is one.
func (e *Editor) Undo() {
	e.history.undo()
	e.changed()
}

// Redo repeats the step that was last taken back, if there is one.
func (e *Editor) Redo() {
	e.history.redo()
	e.changed()
}

// UndoName names the step that Undo would take back, or is empty.
func (e *Editor) UndoName() string { return e.history.undoName() }

// RedoName names the step that Redo would repeat, or is empty.
func (e *Editor) RedoName() string { return e.history.redoName() }

// changed brings every kind of background work in line with the project and the workspace.
func (e *Editor) changed() {
	e.holdLook()
	e.workspace.fit(e.Project())
	e.load()
	e.solve()
	e.label()
	for _, screen := range e.screens {
		screen.render()
	}
	e.sampleColors()
	e.OnChange()
}

func (e *Editor) tell(level Level, texts ...string) {
	for _, text := range texts {
		e.OnMessage(Message{level, text})
	}
}
