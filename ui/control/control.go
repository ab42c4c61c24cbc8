// Package control holds small widgets and layouts that know nothing of the product.
//
// A setter never calls back, and does nothing when nothing changes, so a panel can restate all its values after every edit.
// A control takes the keyboard by Tab only: after a click, the window's single-key shortcuts still work.
package control

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"monge/ui/theme"
)

// Renderer makes a widget's renderer out of functions.
type Renderer struct {
	Parts   []fyne.CanvasObject
	Arrange func(fyne.Size)
	Least   func() fyne.Size
	Update  func() // may be nil
}

// Objects implements fyne.WidgetRenderer.
func (r *Renderer) Objects() []fyne.CanvasObject { return r.Parts }

// Layout implements fyne.WidgetRenderer.
func (r *Renderer) Layout(size fyne.Size) { r.Arrange(size) }

// MinSize implements fyne.WidgetRenderer.
func (r *Renderer) MinSize() fyne.Size { return r.Least() }

// Destroy implements fyne.WidgetRenderer.
func (r *Renderer) Destroy() {}

// Refresh implements fyne.WidgetRenderer.
func (r *Renderer) Refresh() {
	if r.Update != nil {
		r.Update()
	}
}

// AtLeast is a Renderer.Least that never changes.
func AtLeast(width, height float32) func() fyne.Size {
	return func() fyne.Size { return fyne.NewSize(width, height) }
}

// base is what the controls share: a hint, and being hovered, focused or disabled.
type base struct {
	widget.BaseWidget
	Hint string

	self                       fyne.Widget
	hovered, focused, disabled bool
}

func (b *base) extend(self fyne.Widget) {
	b.self = self
	b.ExtendBaseWidget(self)
}

// set stores a value that affects the looks of a widget.
func set[T comparable](w fyne.Widget, field *T, value T) {
	if *field != value {
		*field = value
		w.Refresh()
	}
}

func (b *base) MouseIn(*desktop.MouseEvent) {
	set(b.self, &b.hovered, true)
	offerHint(b.self, b.Hint)
}

func (b *base) MouseOut() {
	set(b.self, &b.hovered, false)
	offerHint(b.self, "")
}

func (b *base) MouseMoved(*desktop.MouseEvent) {}
func (b *base) FocusGained()                   { set(b.self, &b.focused, true) }
func (b *base) FocusLost()                     { set(b.self, &b.focused, false) }
func (b *base) TypedRune(rune)                 {}
func (b *base) Enable()                        { b.SetEnabled(true) }
func (b *base) Disable()                       { b.SetEnabled(false) }
func (b *base) Disabled() bool                 { return b.disabled }

// SetEnabled sets whether the control responds.
func (b *base) SetEnabled(enabled bool) { set(b.self, &b.disabled, !enabled) }

// press ends any typing and hint, and reports whether the control should respond to a click.
func (b *base) press() bool {
	offerHint(b.self, "")
	if c := CanvasOf(b.self); c != nil {
		c.Unfocus()
	}
	return !b.disabled
}

// activates reports whether a key presses the focused control. Other keys go on to the window.
func (b *base) activates(key *fyne.KeyEvent) bool {
	if key.Name == fyne.KeySpace || key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
		return !b.disabled
	}
	passOn(b.self, key)
	return false
}

// passOn gives the window a key that the focused widget has no use for.
func passOn(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := CanvasOf(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

// ink is c, or gray while the control is disabled.
func (b *base) ink(c color.NRGBA) color.NRGBA {
	if b.disabled {
		return theme.Disabled
	}
	return c
}

// ring outlines a plate while the control has the keyboard.
func (b *base) ring(plate *canvas.Rectangle) {
	plate.StrokeColor, plate.StrokeWidth = theme.Accent, 0
	if b.focused {
		plate.StrokeWidth = 1
	}
	plate.Refresh()
}

// CanvasOf is the canvas that shows an object, or nil.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// PositionOf is an object's position in its window.
func PositionOf(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// Plate is a rounded rectangle.
func Plate(fill color.Color, radius float32) *canvas.Rectangle {
	return &canvas.Rectangle{FillColor: fill, CornerRadius: radius}
}

// Icon is one of the theme's icons, which knows when it needs drawing again.
type Icon struct {
	*fyne.Container
	image *canvas.Raster
	name  string
	color color.NRGBA
}

// NewIcon is an icon of a given size, centered in whatever room it gets. Add its Container to a layout.
func NewIcon(name string, c color.NRGBA, size float32) *Icon {
	icon := &Icon{}
	icon.image = canvas.NewRaster(func(pixels, _ int) image.Image { return theme.DrawIcon(icon.name, icon.color, size, pixels) })
	icon.image.SetMinSize(fyne.NewSquareSize(size))
	icon.Container = Center(icon.image)
	icon.Set(name, c)
	return icon
}

// Set changes the icon. The empty name hides it.
func (i *Icon) Set(name string, c color.NRGBA) {
	Show(i.Container, name != "")
	if name != "" && (name != i.name || c != i.color) {
		i.name, i.color = name, c
		i.image.Refresh()
	}
}
