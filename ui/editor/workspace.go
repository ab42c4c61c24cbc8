package editor

import (
	"context"
	"image"
	"slices"

	"monge/engine"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

// Workspace is how the user looks at the project, and what they hold. It is neither saved nor undone.
type Workspace struct {
	Tool      Tool
	Label     project.Color // the key of the selected label
	BrushSize float64       // the brush's width, as a fraction of the picture's longer side
	Softness  float64
	Follow    string // the material map whose edges the smart brush follows
	Panning   bool   // whatever the tool, while a key is held

	Layout    Layout
	Reference int // the one that is shown large
	Compare   Compare
	Original  bool // the image as it was, while a key is held
	Overlay   bool // the labels, over the pictures
	Clipped   bool
	Repeat    bool // 2 x 2, to judge the seams of a tile
	Lens      Lens // nil shows the image and the result

	Map  material.Kind // which of a material's maps is shown, or Lit
	Lamp material.Lamp
}

// Tool is what a drag on a picture does.
type Tool int

// The tools.
const (
	ToolMove Tool = iota
	ToolSmart
	ToolBrush
	ToolEraser
	ToolCrop
)

var strokeTools = map[Tool]project.Tool{ToolSmart: project.ToolSmart, ToolBrush: project.ToolBrush, ToolEraser: project.ToolEraser}

// Paints reports whether the tool makes strokes.
func (t Tool) Paints() bool { return strokeTools[t] != "" }

// Layout says which pictures are large.
type Layout int

// The layouts.
const (
	LayoutImage Layout = iota
	LayoutReference
	LayoutBoth
)

// Compare is a way to show the image with its result.
type Compare int

// The ways to compare.
const (
	CompareOff Compare = iota
	CompareDivider
	CompareBeside
)

// A Lens decides what the views of the image show. It is a comparable value: an unequal one draws them again, without a solve.
type Lens interface {
	// Before and After give the whole picture at a size. They are called in the background, and After only with a result.
	Before(ctx context.Context, scene Scene, size image.Point) (raster.Source, error)
	After(ctx context.Context, scene Scene, size image.Point) (raster.Source, error)
}

// Scene is what a Lens looks at.
type Scene struct {
	Engine  *engine.Engine
	Picture *engine.Picture
	Project project.Project // as it was solved, with the present strengths
	Result  *engine.Result  // nil until there is one
}

// The range of Workspace.BrushSize.
const (
	LeastBrush   = 0.001
	DefaultBrush = 0.03
	MostBrush    = 0.5
)

// DefaultSoftness is that of a new workspace.
const DefaultSoftness = 0.3

func newWorkspace() Workspace {
	return Workspace{BrushSize: DefaultBrush, Softness: DefaultSoftness, Compare: CompareDivider, Map: Lit, Lamp: material.DefaultLamp}
}

// BrushSoftness is that of the tool in hand. The smart brush has none, since the picture's edges decide where it ends.
func (w Workspace) BrushSoftness() float64 {
	if w.Tool == ToolSmart {
		return 0
	}
	return w.Softness
}

// fit lets go of whatever the project no longer has.
func (w *Workspace) fit(p project.Project) {
	if len(p.Labels) > 0 && labelIndex(p, w.Label) < 0 {
		w.Label = p.Labels[len(p.Labels)-1].Key
	}
	w.BrushSize = min(max(w.BrushSize, LeastBrush), MostBrush)
	w.Reference = max(0, min(w.Reference, len(p.References)-1))
	if len(p.References) == 0 || p.UsesLook() {
		w.Layout = LayoutImage
	}
	if w.Tool == ToolCrop && w.Layout == LayoutImage {
		w.Tool = ToolMove
	}
	if p.Mode == project.ModeColor {
		w.Repeat = false
	} else if w.Lens == (TableLens{}) {
		w.Lens = nil
	}
}

func labelIndex(p project.Project, key project.Color) int {
	return slices.IndexFunc(p.Labels, func(l project.Label) bool { return l.Key == key })
}

// Workspace is the present workspace.
func (e *Editor) Workspace() Workspace { return e.workspace }

// Arrange changes the workspace.
func (e *Editor) Arrange(change func(*Workspace)) {
	change(&e.workspace)
	e.changed()
}

// Take picks up a tool and shows what it needs: the labels for a brush, a reference for the crop.
func (e *Editor) Take(tool Tool) {
	e.Arrange(func(w *Workspace) {
		if tool.Paints() != w.Tool.Paints() {
			w.Overlay = tool.Paints()
		}
		if tool.Paints() {
			w.Repeat = false
		}
		if tool == ToolCrop && w.Layout == LayoutImage {
			w.Layout = LayoutBoth
		}
		w.Tool = tool
	})
}

// Subject names the current image or a reference.
type Subject int

// TheImage is the current image. The subject of a reference is its index.
const TheImage Subject = -1

// IsReference reports whether the subject is not the image.
func (s Subject) IsReference() bool { return s != TheImage }

// In is the subject's picture in a project, or nil.
func (s Subject) In(p *project.Project) *project.Picture {
	switch {
	case s == TheImage && p.Current < len(p.Images):
		return &p.Images[p.Current].Picture
	case s != TheImage && int(s) < len(p.References):
		return &p.References[s].Picture
	}
	return nil
}

// subjects lists the pictures of a project that are on show.
func subjects(p project.Project) []Subject {
	var all []Subject
	for s := TheImage; int(s) < len(p.References); s++ {
		if s.In(&p) != nil && (s == TheImage || !p.UsesLook()) {
			all = append(all, s)
		}
	}
	return all
}
