package editor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"monge/engine/project"
)

// Trouble is an input that is no longer the file that the user worked on.
type Trouble struct {
	Path     string
	Err      error // why it can't be read; nil if it only has changed
	Exported bool  // whether our own export changed it
}

// Missing reports whether the file is gone.
func (t Trouble) Missing() bool { return errors.Is(t.Err, fs.ErrNotExist) }

// Troubles lists the inputs that stop the work until the user has decided about them.
func (e *Editor) Troubles() []Trouble {
	var troubles []Trouble
	p := inUse(e.Project())
	for _, file := range p.Files() {
		f, ok := e.inputs.found[file.Path]
		if ok && (f.err != nil || f.digest != file.Digest) && !slices.ContainsFunc(troubles, func(t Trouble) bool { return t.Path == file.Path }) {
			troubles = append(troubles, Trouble{file.Path, f.err, e.inputs.exported[file.Path]})
		}
	}
	return troubles
}

// AcceptChange goes on with a file as it now is on disk.
func (e *Editor) AcceptChange(path string) {
	digest := e.inputs.found[path].digest
	e.Edit("Reload "+filepath.Base(path), func(p *project.Project) {
		for _, file := range p.Files() {
			if file.Path == path {
				file.Digest = digest
			}
		}
	})
}

// Relocate points the project to a file's new place, keeping all that was done to it.
// Other files that are missing from the same folder are looked for beside it. If it is not the same picture, that is a Trouble.
func (e *Editor) Relocate(from, to string) {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	e.Edit("Locate "+filepath.Base(from), func(p *project.Project) {
		for _, file := range p.Files() {
			within, err := filepath.Rel(filepath.Dir(from), file.Path)
			if beside := filepath.Join(filepath.Dir(to), within); file.Path == from {
				file.Path = to
			} else if err == nil && !exists(file.Path) && exists(beside) {
				file.Path = beside
			}
		}
	})
}

// Forget goes on without a file: the image, reference, mask, map or LUT that it was leaves the project.
func (e *Editor) Forget(path string) {
	e.Edit("Remove "+filepath.Base(path), func(p *project.Project) {
		p.Images = slices.DeleteFunc(p.Images, func(image project.Image) bool { return image.Path == path })
		p.References = slices.DeleteFunc(p.References, func(reference project.Reference) bool { return reference.Path == path })
		p.Current = max(0, min(p.Current, len(p.Images)-1))
		for _, picture := range p.Pictures() {
			picture.Maps = slices.DeleteFunc(picture.Maps, func(m project.Map) bool { return m.Path == path })
		}
		for _, file := range p.Files() {
			if file.Path == path {
				*file = project.File{}
			}
		}
	})
}
