package ui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"monge/engine/imageio"
	"monge/engine/project"
	"monge/ui/chooser"
	"monge/ui/editor"
	"monge/ui/panel"
)

// dropped gives files the role of the place where they land.
func (w *window) dropped(at fyne.Position, items []fyne.URI) {
	var paths []string
	for _, item := range items {
		paths = append(paths, filepath.FromSlash(item.Path()))
	}
	role := editor.AsNeeded
	switch {
	case w.asking():
		return
	case panel.Covers(w.stage.CanvasObject, at):
		role = w.stage.RoleAt(at)
	case panel.Covers(w.filmstrip.CanvasObject, at):
		role = editor.AsMoreImages
	case !w.blank() && panel.Covers(w.sources.CanvasObject, at):
		role = w.sources.RoleAt(at)
	}
	w.open(role, paths)
}

// open adds pictures, folders and LUTs in a role. The first project among them takes this window, and others get their own.
func (w *window) open(role editor.Role, paths []string) {
	var projects, others []string
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		if editor.IsProject(path) {
			projects = append(projects, path)
		} else {
			others = append(others, path)
		}
	}
	if len(projects) == 0 {
		w.editor.Add(role, others...)
		return
	}
	for _, path := range projects[1:] {
		w.app.newWindow().open(role, []string{path})
	}
	p, err := project.Load(projects[0])
	if w.failed(err) {
		return
	}
	w.leave(func() {
		w.app.remember(projects[0])
		w.editor.Reset(p, projects[0])
		w.editor.Add(role, others...)
	})
}

// ask shows a file dialog in the folder that was last used.
func (w *window) ask(kind chooser.Kind, title string, extensions []string, chosen func(paths []string)) {
	chooser.Show(w.Window, chooser.Request{Kind: kind, Title: title, Extensions: extensions, Folder: w.app.folder(openFolderKey)}, chosen)
}

func openable() []string {
	return slices.Concat(imageio.Extensions(), []string{".cube", project.Extension})
}

func (w *window) choose(role editor.Role) {
	title := "Choose Images"
	if role >= editor.AsReferences {
		title = "Choose References"
	}
	w.ask(chooser.Files, title, openable(), func(paths []string) { w.open(role, paths) })
}

func (w *window) chooseToOpen() {
	w.ask(chooser.Files, "Open", openable(), func(paths []string) {
		if editor.Complete(w.editor.Project()) {
			w.open(editor.AsImage, paths)
		} else {
			w.open(editor.AsNeeded, paths)
		}
	})
}

func (w *window) chooseFolder() {
	w.ask(chooser.Folder, "Add a Folder", nil, func(paths []string) { w.open(editor.AsMoreImages, paths) })
}

func (w *window) chooseLook() {
	w.ask(chooser.OneFile, "Choose a .cube or Hald LUT", []string{".cube", ".png"}, func(paths []string) { w.editor.AddLook(paths[0]) })
}

func (w *window) importMask(subject editor.Subject) {
	w.ask(chooser.OneFile, "Import a Mask", imageio.Extensions(), func(paths []string) { w.editor.ImportMask(subject, paths[0]) })
}

// locate asks for the new place of a file.
func (w *window) locate(path string) {
	w.ask(chooser.OneFile, "Locate "+filepath.Base(path), nil, func(paths []string) { w.editor.Relocate(path, paths[0]) })
}
