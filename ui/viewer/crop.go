package viewer

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// cropFrame dims what a reference leaves out, and has grips while the crop tool is in hand.
type cropFrame struct {
	*fyne.Container
	shades  [4]*canvas.Rectangle
	grips   [8]*canvas.Rectangle
	outline *canvas.Rectangle
}

func newCropFrame() cropFrame {
	f := cropFrame{Container: container.NewWithoutLayout(), outline: &canvas.Rectangle{StrokeColor: theme.White, StrokeWidth: 1}}
	for i := range f.shades {
		f.shades[i] = canvas.NewRectangle(theme.Shade)
		f.Add(f.shades[i])
	}
	f.Add(f.outline)
	for i := range f.grips {
		f.grips[i] = &canvas.Rectangle{FillColor: theme.White, StrokeColor: theme.Line, StrokeWidth: 1}
		f.Add(f.grips[i])
	}
	return f
}

// kept is the two corners of what the reference's crop keeps.
func (v *Viewer) kept() [2]Point {
	c := v.editor.CropOf(v.subject)
	return [2]Point{{c.Left, c.Top}, {1 - c.Right, 1 - c.Bottom}}
}

func (v *Viewer) arrangeCrop() {
	const side = 9
	f := v.parts.crop
	cropping := v.subject.IsReference() && v.editor.Workspace().Tool == editor.ToolCrop
	control.Show(f.Container, cropping || v.editor.CropOf(v.subject) != project.Crop{})
	if !f.Visible() {
		return
	}
	kept := v.kept()
	span := func(o fyne.CanvasObject, from, to Point) {
		a, b := v.PositionOf(from), v.PositionOf(to)
		control.Place(o, a.X, a.Y, b.X-a.X, b.Y-a.Y)
	}
	left, top, right, bottom := kept[0][0], kept[0][1], kept[1][0], kept[1][1]
	span(f.shades[0], Point{0, 0}, Point{1, top})
	span(f.shades[1], Point{0, bottom}, Point{1, 1})
	span(f.shades[2], Point{0, top}, Point{left, bottom})
	span(f.shades[3], Point{right, top}, Point{1, bottom})
	span(f.outline, kept[0], kept[1])
	x, y := (left+right)/2, (top+bottom)/2
	for i, p := range []Point{{left, top}, {x, top}, {right, top}, {left, y}, {right, y}, {left, bottom}, {x, bottom}, {right, bottom}} {
		at := v.PositionOf(p)
		control.Show(f.grips[i], cropping)
		control.Place(f.grips[i], at.X-side/2, at.Y-side/2, side, side)
	}
}

// startCrop drags the edges that are near the press, or else draws a new frame from there.
func (v *Viewer) startCrop(at fyne.Position) {
	const reach = 10
	subject, press, size := v.subject, v.pointAt(at), v.camera.box().Size()
	corners := v.kept()
	var moves [2][2]bool // by corner and axis
	slack := Point{reach * v.density / float64(size.X), reach * v.density / float64(size.Y)}
	for axis := range 2 {
		other := 1 - axis
		alongside := press[other] > corners[0][other]-slack[other] && press[other] < corners[1][other]+slack[other]
		moves[0][axis] = alongside && math.Abs(press[axis]-corners[0][axis]) < slack[axis]
		moves[1][axis] = alongside && !moves[0][axis] && math.Abs(press[axis]-corners[1][axis]) < slack[axis]
	}
	if moves == [2][2]bool{} {
		corners, moves[1] = [2]Point{press, press}, [2]bool{true, true}
	}
	v.drag.move = func(at fyne.Position) {
		for axis, to := range v.pointAt(at) {
			for corner := range 2 {
				if moves[corner][axis] {
					corners[corner][axis] = to
				}
			}
		}
		v.editor.Crop(subject, corners[0], corners[1])
	}
	v.drag.end = v.editor.Settle
}
