package ui

import (
	"fmt"
	"path/filepath"
	"strings"

	"monge/engine/project"
	"monge/ui/chooser"
	"monge/ui/control"
	"monge/ui/editor"
)

const recoveryFolder = "recovery"

var cancel = control.Action{Title: "Cancel"}

func (w *window) name() string { return editor.Name(w.editor.Project(), w.editor.Path()) }

// workFolder is where the project or its image is, unless that is an example of our own.
func (w *window) workFolder() string {
	path := w.editor.Path()
	if p := w.editor.Project(); path == "" && len(p.Images) > 0 {
		path = p.Images[p.Current].Path
	}
	if path == "" || strings.HasPrefix(path, w.app.storage(exampleFolder)) {
		return w.app.folder(openFolderKey)
	}
	return filepath.Dir(path)
}

// askToWrite asks for a new file's path. A name typed without the extension gets it.
func (w *window) askToWrite(title, name string, chosen func(path string)) {
	extension := filepath.Ext(name)
	request := chooser.Request{Kind: chooser.NewFile, Title: title, Folder: w.workFolder(), Name: name, Extensions: []string{extension}}
	chooser.Show(w.Window, request, func(paths []string) {
		switch path := paths[0]; {
		case strings.EqualFold(filepath.Ext(path), extension):
			chosen(path)
		case exists(path + extension):
			chooser.ConfirmReplace(w.Canvas(), path+extension, func() { chosen(path + extension) })
		default:
			chosen(path + extension)
		}
	})
}

// save calls then once the project is on disk.
func (w *window) save(then func()) {
	if w.editor.Path() == "" {
		w.saveAs(then)
	} else if !w.failed(w.editor.Save(w.editor.Path())) {
		then()
	}
}

func (w *window) saveAs(then func()) {
	w.askToWrite("Save Project", w.name()+project.Extension, func(path string) {
		if !w.failed(w.editor.Save(path)) {
			w.app.remember(path)
			w.sync()
			then()
		}
	})
}

// leave calls then once the user has saved the project or given it up.
func (w *window) leave(then func()) {
	if !w.editor.Unsaved() {
		then()
		return
	}
	control.Ask(w.Canvas(), "Save the project?", "Your labels and settings for “"+w.name()+"” are lost if you don't. Exported pictures stay either way.",
		cancel, control.Action{Title: "Don't Save", Run: then}, control.Action{Title: "Save", Run: func() { w.save(then) }})
}

// requestClose closes the window and calls then, unless the user keeps it for a running export or unsaved work.
func (w *window) requestClose(then func()) {
	w.RequestFocus()
	if w.asking() {
		return
	}
	leave := func() {
		w.leave(func() {
			w.close()
			then()
		})
	}
	if jobs := w.editor.Jobs(); len(jobs) > 0 {
		control.Ask(w.Canvas(), "Stop the export?", jobs[0].Title+" is not finished. Files that were there before stay whole.",
			control.Action{Title: "Keep Exporting"}, control.Action{Title: "Stop and Close", Run: leave})
		return
	}
	leave()
}

// offerLeftovers offers back the work of each window that was open in a crash, each in a window of its own.
// It reports whether there was any.
func (a *application) offerLeftovers(first *window) bool {
	leftovers := editor.Leftovers(a.storage(recoveryFolder))
	for i, leftover := range leftovers {
		w := first
		if i > 0 || !first.blank() || first.editor.Adding() {
			w = a.newWindow()
		}
		decline := func(how func()) func() {
			return func() {
				if how(); w != first {
					w.close()
				}
			}
		}
		control.Ask(w.Canvas(), "Recover your work?",
			fmt.Sprintf("Monge ended before “%s” was saved. It was last changed on %s.",
				editor.Name(leftover.Project, leftover.Path), leftover.Time.Format("January 2 at 15:04")),
			control.Action{Title: "Later", Run: decline(leftover.Release)},
			control.Action{Title: "Discard", Run: decline(leftover.Discard)},
			control.Action{Title: "Recover", Run: func() { w.editor.Restore(leftover) }})
	}
	return len(leftovers) > 0
}

// recoverWork finds what was put off for later, or was still held at the start by a program that was slow to die.
func (w *window) recoverWork() {
	if !w.app.offerLeftovers(w) {
		w.tell(editor.Message{Level: editor.Done, Text: "No crash has left any work behind."})
	}
}
