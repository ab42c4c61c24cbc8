package editor

import (
	"slices"

	"monge/engine/project"
)

// leastCrop is the least that a crop keeps of each side of a reference.
const leastCrop = 0.02

// Select makes another image of the shoot the current one. That is no edit.
func (e *Editor) Select(index int) {
	if index >= 0 && index < len(e.Project().Images) {
		e.history.settle()
		e.history.amend(func(p *project.Project) { p.Current = index })
		e.changed()
	}
}

// RemoveImage takes an image out of the project.
func (e *Editor) RemoveImage(index int) {
	e.Edit("Remove Image", func(p *project.Project) {
		p.Images = slices.Delete(p.Images, index, index+1)
		if p.Current > index || p.Current == len(p.Images) {
			p.Current = max(0, p.Current-1)
		}
	})
}

// RemoveReference takes a reference out of the project.
func (e *Editor) RemoveReference(s Subject) {
	e.Edit("Remove Reference", func(p *project.Project) { p.References = slices.Delete(p.References, int(s), int(s)+1) })
}

// CanSwap reports whether there are an image and a reference to exchange.
func (e *Editor) CanSwap() bool { return Complete(e.Project()) && !e.Project().UsesLook() }

// Swap exchanges the image and the selected reference, each with its labels.
func (e *Editor) Swap() {
	if !e.CanSwap() {
		return
	}
	e.Edit("Swap", func(p *project.Project) {
		image, reference := &p.Images[p.Current], &p.References[e.workspace.Reference]
		image.Picture, reference.Picture, reference.Crop = reference.Picture, image.Picture, project.Crop{}
	})
}

// CropOf is what a subject leaves out.
func (e *Editor) CropOf(s Subject) project.Crop {
	if references := e.Project().References; s.IsReference() && int(s) < len(references) {
		return references[s].Crop
	}
	return project.Crop{}
}

// Crop keeps what lies between two opposite corners of a reference, as an adjustment. It ignores a frame that is too thin.
func (e *Editor) Crop(s Subject, a, b [2]float64) {
	var low, high [2]float64
	for axis := range 2 {
		low[axis], high[axis] = max(0, min(a[axis], b[axis])), min(1, max(a[axis], b[axis]))
		if high[axis]-low[axis] < leastCrop {
			return
		}
	}
	e.Adjust("Crop", func(p *project.Project) {
		if s.In(p) != nil {
			p.References[s].Crop = project.Crop{Left: tidy(low[0]), Top: tidy(low[1]), Right: tidy(1 - high[0]), Bottom: tidy(1 - high[1])}
		}
	})
}

// SetMode changes the kind of transfer.
func (e *Editor) SetMode(mode project.Mode) {
	e.Edit("Mode", func(p *project.Project) { p.Mode = mode })
}
