package editor

import (
	"reflect"
	"slices"

	"monge/engine/project"
)

// mostSteps bounds the history's memory. Steps share their strokes' points, so each is small.
const mostSteps = 500

// step is a state of the project, and the edit that led to it.
type step struct {
	name     string
	project  project.Project
	revision int
}

// history is a list of snapshots.
type history struct {
	past, future []step
	present      step
	open         bool // whether the present step is a drag that is still going on
	revisions    int
}

func (h *history) reset(p project.Project) {
	*h = history{revisions: h.revisions + 1, present: step{project: p, revision: h.revisions + 1}}
}

// record opens a step, or continues the open one if it has the same name.
func (h *history) record(name string, p project.Project) {
	if !h.open || name != h.present.name {
		h.settle()
		h.past, h.open = append(h.past, h.present), true
	}
	h.revisions++
	h.present = step{name, p, h.revisions}
}

// settle closes the open step. One that changed nothing leaves no trace, and costs no redo.
func (h *history) settle() {
	if !h.open {
		return
	}
	h.open = false
	if before := h.past[len(h.past)-1]; reflect.DeepEqual(before.project, h.present.project) {
		h.present, h.past = before, h.past[:len(h.past)-1]
		return
	}
	h.past, h.future = slices.Delete(h.past, 0, max(0, len(h.past)-mostSteps)), nil
}

// amend changes the present in a way that is no edit of the user's.
func (h *history) amend(change func(*project.Project)) {
	h.present.project = h.present.project.Edit(change)
}

func (h *history) undo() { h.travel(&h.past, &h.future) }
func (h *history) redo() { h.travel(&h.future, &h.past) }

func (h *history) travel(from, to *[]step) {
	h.settle()
	if last := len(*from) - 1; last >= 0 {
		*to, h.present, *from = append(*to, h.present), (*from)[last], (*from)[:last]
	}
}

func (h *history) undoName() string {
	if len(h.past) == 0 {
		return ""
	}
	return h.present.name
}

func (h *history) redoName() string {
	if len(h.future) == 0 {
		return ""
	}
	return h.future[len(h.future)-1].name
}
