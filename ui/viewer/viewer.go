// Package viewer shows a picture of the open project, to pan, zoom, compare, paint and crop.
//
// It renders nothing itself. It asks the editor for the region in view, and keeps the last frame in place until the next arrives.
package viewer

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Viewer shows the image or one reference.
type Viewer struct {
	widget.BaseWidget
	OnZoom   func()                  // may be nil
	OnScroll func(*fyne.ScrollEvent) // of a thumbnail, which doesn't zoom
	OnOpen   func()                  // a double click on a thumbnail

	editor    *editor.Editor
	canvas    fyne.Canvas
	screen    *editor.Screen
	subject   editor.Subject
	thumbnail bool
	handle    *Handle

	camera  camera
	density float64 // screen pixels for one of Fyne's units
	divider float32 // as a fraction of the picture's visible width
	parts   parts
	pointer *fyne.Position // nil while it is elsewhere
	drag    *drag
}

// Handle is an icon on the picture that can be dragged whatever the tool, such as a light.
type Handle struct {
	Icon   string
	At     Point
	OnDrag func(to Point)
}

// New is a large viewer.
func New(e *editor.Editor, c fyne.Canvas, subject editor.Subject) *Viewer {
	v := &Viewer{editor: e, canvas: c, subject: subject, density: 1, divider: 0.5, parts: newParts()}
	v.screen = e.NewScreen(v.arrange)
	v.ExtendBaseWidget(v)
	return v
}

// NewThumbnail is a viewer that always fits and never compares. It can still be painted on.
func NewThumbnail(e *editor.Editor, c fyne.Canvas, subject editor.Subject) *Viewer {
	v := New(e, c, subject)
	v.thumbnail = true
	return v
}

// Close stops the viewer's frames.
func (v *Viewer) Close() { v.screen.Close() }

// Subject is the picture on show.
func (v *Viewer) Subject() editor.Subject { return v.subject }

// SetSubject shows another picture from the next Sync on.
func (v *Viewer) SetSubject(subject editor.Subject) { v.subject = subject }

// SetHandle shows a handle, or none if nil, from the next Sync on.
func (v *Viewer) SetHandle(handle *Handle) { v.handle = handle }

// Zoom is the number of screen pixels for one of the picture's, or 0 while there is no picture.
func (v *Viewer) Zoom() float64 {
	if v.empty() {
		return 0
	}
	return v.camera.scale()
}

// Fits reports whether the zoom follows the window's size.
func (v *Viewer) Fits() bool { return v.camera.zoom == 0 }

// Fit shows the whole picture.
func (v *Viewer) Fit() {
	v.camera.zoom = 0
	v.moved()
}

// SetZoom zooms around the pointer, or around the middle if the pointer is elsewhere.
func (v *Viewer) SetZoom(zoom float64) {
	if v.empty() {
		return
	}
	x, y := float64(v.camera.port.X)/2, float64(v.camera.port.Y)/2
	if v.pointer != nil {
		x, y = v.inPort(*v.pointer)
	}
	v.camera.zoomAt(zoom, x, y)
	v.moved()
}

// ZoomBy multiplies the zoom.
func (v *Viewer) ZoomBy(factor float64) {
	if !v.empty() {
		v.SetZoom(v.camera.stepped(factor))
	}
}

func (v *Viewer) moved() {
	v.Sync()
	if v.OnZoom != nil {
		v.OnZoom()
	}
}

func (v *Viewer) empty() bool {
	return v.camera.picture.X == 0 || v.camera.port.X <= 0 || v.camera.port.Y <= 0
}

// large reports whether this is the main view of the image, which alone compares, repeats and marks clipping.
func (v *Viewer) large() bool { return !v.thumbnail && !v.subject.IsReference() }

func (v *Viewer) compare() editor.Compare {
	if w := v.editor.Workspace(); v.large() && !w.Original && v.editor.HasResult() {
		return w.Compare
	}
	return editor.CompareOff
}

func (v *Viewer) repeats() bool { return v.large() && v.editor.Workspace().Repeat }

// paneWidth is the width of the port, in Fyne's units.
func (v *Viewer) paneWidth() float32 {
	if v.large() && v.editor.HasResult() && v.editor.Workspace().Compare == editor.CompareBeside {
		return float32(int(v.Size().Width / 2))
	}
	return v.Size().Width
}

// Sync catches up with the editor and with the viewer's size.
func (v *Viewer) Sync() {
	x, _ := v.canvas.PixelCoordinateForPosition(fyne.NewPos(1000, 0)) // Canvas.Scale omits the Retina factor
	v.density = float64(x) / 1000
	picture := v.editor.SizeOf(v.subject)
	if v.repeats() {
		picture = picture.Mul(2)
	}
	if picture != v.camera.picture {
		v.camera = camera{picture: picture}
	}
	v.camera.port = image.Pt(v.pixels(v.paneWidth()), v.pixels(v.Size().Height))
	if !v.thumbnail {
		v.camera.margin = v.pixels(theme.Margin + 4)
	}
	view := editor.View{Subject: v.subject}
	if w := v.editor.Workspace(); !v.empty() {
		view.Region, view.Repeat = v.camera.region(), v.repeats()
		view.Before = v.large() && (w.Compare != editor.CompareOff || w.Original)
		view.Clipped, view.Labels = v.large() && w.Clipped, w.Overlay && !view.Repeat
	}
	v.screen.Show(view)
	v.arrange()
}

// Suspend stops rendering for a viewer that is out of sight, until its next Sync.
func (v *Viewer) Suspend() { v.screen.Show(editor.View{Subject: v.subject}) }

func (v *Viewer) pixels(units float32) int { return int(math.Round(float64(units) * v.density)) }

func (v *Viewer) units(pixels float64) float32 { return float32(pixels / v.density) }

// paneAt is the left edge of the pane that holds a position.
func (v *Viewer) paneAt(at fyne.Position) float32 {
	if v.drag != nil {
		return v.drag.pane
	}
	if width := v.paneWidth(); width < v.Size().Width && at.X >= width {
		return width
	}
	return 0
}

// inPort converts a position in the widget for the camera.
func (v *Viewer) inPort(at fyne.Position) (x, y float64) {
	return float64(at.X-v.paneAt(at)) * v.density, float64(at.Y) * v.density
}

func (v *Viewer) pointAt(at fyne.Position) Point { return v.camera.pointAt(v.inPort(at)) }

// PositionOf is where a point of the picture lies in the viewer; side by side, in its right pane.
func (v *Viewer) PositionOf(p Point) fyne.Position {
	x, y := v.camera.positionOf(p)
	at := fyne.NewPos(v.units(x), v.units(y))
	if width := v.paneWidth(); width < v.Size().Width {
		at.X += width
	}
	return at
}

// CreateRenderer implements fyne.Widget.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer {
	return &control.Renderer{Parts: v.parts.all(), Arrange: func(fyne.Size) { v.moved() }, Least: control.AtLeast(40, 40), Update: v.Sync}
}
