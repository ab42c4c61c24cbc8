// Package panel holds the parts of the window around the picture.
//
// Each is a function of the editor's state: it changes things only through the editor, and its Sync restates all that it shows.
package panel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Part is a piece of the window.
type Part struct {
	fyne.CanvasObject
	Sync func() // catches up with the editor; may be nil
}

// Stack sets parts in a column.
func Stack(gap float32, parts ...Part) Part { return gather(control.Column(gap), parts) }

// Beside sets parts in a row.
func Beside(parts ...Part) Part { return gather(control.Row(0), parts) }

// Grow gives a part the spare room of its row or column, with any layers over it.
func Grow(part Part, layers ...fyne.CanvasObject) Part {
	return Part{control.Grow(append([]fyne.CanvasObject{part.CanvasObject}, layers...)...), part.Sync}
}

func gather(into *fyne.Container, parts []Part) Part {
	for _, part := range parts {
		into.Objects = append(into.Objects, part.CanvasObject)
	}
	return Part{into, func() {
		for _, part := range parts {
			if part.Sync != nil {
				part.Sync()
			}
		}
	}}
}

// When hides a part, and lets it rest, unless a condition holds.
func When(holds func() bool, part Part) Part {
	return Part{part.CanvasObject, func() {
		control.Show(part.CanvasObject, holds())
		if part.Visible() && part.Sync != nil {
			part.Sync()
		}
	}}
}

// Section puts parts under a heading that folds.
func Section(title string, open bool, parts ...Part) Part {
	body := Stack(theme.Gap, parts...)
	return Part{control.NewSection(title, open, body.CanvasObject).Container, body.Sync}
}

// List keeps a column of as many rows as count says. A row shows whatever is at its index; its close function may be nil.
func List(gap float32, count func() int, build func(index int) (row Part, closeRow func())) Part {
	column := control.Column(gap)
	var rows []Part
	var closers []func()
	return Part{column, func() {
		for len(rows) < count() {
			row, closeRow := build(len(rows))
			rows, closers, column.Objects = append(rows, row), append(closers, closeRow), append(column.Objects, row.CanvasObject)
		}
		for last := len(rows) - 1; last >= count(); last-- {
			if closers[last] != nil {
				closers[last]()
			}
			rows, closers, column.Objects = rows[:last], closers[:last], column.Objects[:last]
			canvas.Refresh(column)
		}
		control.Show(column, len(rows) > 0)
		for _, row := range rows {
			row.Sync()
		}
	}}
}

// Host is what the panels need of the window.
type Host struct {
	Canvas     fyne.Canvas
	Choose     func(editor.Role) // files to add
	ImportMask func(editor.Subject)
	ExportMask func(editor.Subject)
}

// Covers reports whether an object is in sight and under a position in the window.
func Covers(o fyne.CanvasObject, at fyne.Position) bool {
	origin := control.PositionOf(o) // zero if a parent is hidden
	at = at.Subtract(origin)
	return !origin.IsZero() && at.X >= 0 && at.Y >= 0 && at.X < o.Size().Width && at.Y < o.Size().Height
}
