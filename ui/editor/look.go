package editor

import "monge/engine/project"

// AddLook has a LUT stand in for the references.
func (e *Editor) AddLook(path string) {
	e.Edit("Use LUT", func(p *project.Project) { p.Mode, p.Look = project.ModeColor, project.File{Path: path} })
}
