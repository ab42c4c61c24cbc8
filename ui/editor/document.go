package editor

import (
	"path/filepath"
	"slices"
	"strings"

	"monge/engine/project"
)

// Path is the project file's, or empty if the project has never been saved.
func (e *Editor) Path() string { return e.path }

// Unsaved reports whether closing would lose anything.
func (e *Editor) Unsaved() bool {
	p := e.Project()
	return e.history.present.revision != e.saved && (e.path != "" || len(p.Files()) > 0)
}

// Name is what to call a project: after its file, or else after its image.
func Name(p project.Project, path string) string {
	if path == "" && len(p.Images) > 0 {
		return Title(p.Images[p.Current].Picture)
	}
	if path == "" {
		return "Untitled"
	}
	return Stem(path)
}

// Title is what to call a picture: after its file, or a material after its folder.
func Title(picture project.Picture) string {
	if picture.Maps != nil {
		return filepath.Base(strings.TrimSuffix(filepath.Dir(picture.Path), string(filepath.Separator)+"textures"))
	}
	return Stem(picture.Path)
}

// Stem is a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Reset replaces the project, and its history, with one from a file, or with project.New() and no path.
func (e *Editor) Reset(p project.Project, path string) {
	e.begin(p, path)
	if slices.ContainsFunc(p.Pictures(), func(picture *project.Picture) bool { return picture.Mask.Path != "" && picture.Mask.Digest == "" }) {
		e.adoptMasks(p)
	}
	e.changed()
}

func (e *Editor) begin(p project.Project, path string) {
	e.intake.abort()
	e.inputs.lane.abort()
	e.inputs = inputs{lane: e.inputs.lane, digests: map[string]string{}, exported: map[string]bool{}}
	e.preview.result, e.preview.asked = nil, nil
	e.history.reset(p)
	e.path, e.saved = path, e.history.present.revision
	e.workspace = newWorkspace()
	if len(p.Labels) > 0 {
		e.workspace.Label = p.Labels[0].Key
	}
}

// Save writes the project to a file, which it replaces.
func (e *Editor) Save(path string) error {
	e.history.settle()
	if err := project.Save(path, e.Project(), true); err != nil {
		return err
	}
	e.path, e.saved = path, e.history.present.revision
	e.keepSafe()
	e.OnChange()
	return nil
}
