package control

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"monge/ui/theme"
)

// Row lines objects up from the left. Those wrapped by Grow share the spare room.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap}, objects...)
}

// Column is a Row from the top.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(line{gap: gap, vertical: true}, objects...)
}

// Grow takes a share of the spare room in a Row or Column, and fills it with its objects, if any.
func Grow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(growing{layout.NewStackLayout()}, objects...)
}

// stack lets a layout embed Fyne's, whose method is also called Layout.
type stack = fyne.Layout

type growing struct{ stack }

func grows(o fyne.CanvasObject) bool {
	c, ok := o.(*fyne.Container)
	if ok {
		_, ok = c.Layout.(growing)
	}
	return ok
}

type line struct {
	gap      float32
	vertical bool
}

// turn swaps the axes of a column, so that one piece of code lays out both.
func (l line) turn(x, y float32) (float32, float32) {
	if l.vertical {
		return y, x
	}
	return x, y
}

func (l line) MinSize(objects []fyne.CanvasObject) fyne.Size {
	length, breadth := -l.gap, float32(0)
	for _, o := range objects {
		if o.Visible() {
			along, across := l.turn(o.MinSize().Components())
			length, breadth = length+along+l.gap, max(breadth, across)
		}
	}
	return fyne.NewSize(l.turn(max(0, length), breadth))
}

func (l line) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	length, breadth := l.turn(size.Components())
	least := make([]float32, len(objects))
	spare, growers := length+l.gap, float32(0)
	for i, o := range objects {
		if o.Visible() {
			least[i], _ = l.turn(o.MinSize().Components())
			spare -= least[i] + l.gap
			if grows(o) {
				growers++
			}
		}
	}
	at := float32(0)
	for i, o := range objects {
		if !o.Visible() {
			continue
		}
		if grows(o) {
			least[i] += max(0, spare) / growers
		}
		o.Move(fyne.NewPos(l.turn(at, 0)))
		o.Resize(fyne.NewSize(l.turn(least[i], breadth)))
		at += least[i] + l.gap
	}
}

// Inset leaves a margin around an object.
func Inset(horizontal, vertical float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

// Center shows an object at its least size.
func Center(o fyne.CanvasObject) *fyne.Container { return container.NewCenter(o) }

// Sized fixes the room that an object asks for. A zero leaves that side to the object.
func Sized(width, height float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(sized{layout.NewStackLayout(), width, height}, o)
}

type sized struct {
	stack
	width, height float32
}

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(s.width, s.height)
	if s.width == 0 {
		size.Width = objects[0].MinSize().Width
	}
	if s.height == 0 {
		size.Height = objects[0].MinSize().Height
	}
	return size
}

// Space is an empty stretch of a Row.
func Space(width float32) fyne.CanvasObject { return Sized(width, 1, Grow()) }

// On puts an object on a rounded plate.
func On(fill color.Color, radius float32, o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(Plate(fill, radius), o)
}

// Rule is a hairline across a Row or Column.
func Rule() fyne.CanvasObject {
	rule := canvas.NewRectangle(theme.Line)
	rule.SetMinSize(fyne.NewSquareSize(1))
	return rule
}

// Place moves and resizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	if at := fyne.NewPos(x, y); at != o.Position() {
		o.Move(at)
	}
	o.Resize(fyne.NewSize(width, height))
}

// Show shows or hides an object. Follow a batch of these with Arrange.
func Show(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		// An object that has never been drawn knows no canvas, and so can't ask for one to be painted.
		// Nor can it be named to each, which would have one window free the textures of another.
		for _, window := range fyne.CurrentApp().Driver().AllWindows() {
			window.Canvas().Refresh(&canvas.Rectangle{})
		}
	default:
		o.Hide()
	}
}

// Arrange lays a tree of containers out again. Unlike Refresh, it draws no text or picture anew.
func Arrange(o fyne.CanvasObject) {
	if !o.Visible() {
		return
	}
	switch o := o.(type) {
	case *Tile:
		Arrange(o.content)
	case *container.Scroll:
		Arrange(o.Content)
	case *fyne.Container:
		if o.Layout != nil {
			o.Layout.Layout(o.Objects, o.Size())
		}
		for _, child := range o.Objects {
			Arrange(child)
		}
	}
}
