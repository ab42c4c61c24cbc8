package viewer

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/editor"
)

// drag is what the pointer does from a press to its release.
type drag struct {
	move   func(at fyne.Position)
	end    func() // may be nil
	pane   float32
	paints bool
}

// target is what a press at some position would take hold of.
type target int

const (
	onPicture target = iota
	onDivider
	onHandle
	onPaint
	onCrop
)

func within(o fyne.CanvasObject, at fyne.Position) bool {
	at = at.Subtract(o.Position())
	return o.Visible() && at.X >= 0 && at.Y >= 0 && at.X <= o.Size().Width && at.Y <= o.Size().Height
}

func (v *Viewer) targetAt(at fyne.Position) target {
	const reach = 6
	switch w := v.editor.Workspace(); {
	case w.Panning || v.empty():
		return onPicture
	case within(v.parts.handle, at):
		return onHandle
	case within(v.parts.grip, at):
		return onDivider
	case w.Tool.Paints() && !v.repeats():
		return onPaint
	case w.Tool == editor.ToolCrop && v.subject.IsReference():
		return onCrop
	case v.parts.line.Visible() && math.Abs(float64(at.X-v.dividerX())) <= reach:
		return onDivider
	}
	return onPicture
}

// MouseDown starts a drag at once, since Fyne reports one only after the pointer has gone some way.
func (v *Viewer) MouseDown(event *desktop.MouseEvent) {
	if v.empty() || v.drag != nil || event.Button == desktop.MouseButtonSecondary {
		return
	}
	at := event.Position
	target := v.targetAt(at)
	if event.Button == desktop.MouseButtonTertiary {
		target = onPicture
	}
	v.pointer, v.drag = &at, &drag{pane: v.paneAt(at)}
	switch target {
	case onPaint:
		v.startStroke(at)
	case onCrop:
		v.startCrop(at)
	case onHandle:
		handle := v.handle
		v.drag.move = func(at fyne.Position) {
			p := v.pointAt(at)
			handle.OnDrag(Point{min(max(p[0], 0), 1), min(max(p[1], 0), 1)})
		}
	case onDivider:
		v.drag.move = func(at fyne.Position) {
			left, _, right, _ := v.seen()
			v.divider = min(max((at.X-left)/(right-left), 0), 1)
			v.arrange()
		}
	case onPicture:
		held := v.pointAt(at)
		v.drag.move = func(at fyne.Position) {
			x, y := v.inPort(at)
			v.camera.pin(held, x, y)
			v.Sync()
		}
	}
}

// Dragged implements fyne.Draggable.
func (v *Viewer) Dragged(event *fyne.DragEvent) {
	v.pointer = &event.Position
	if v.drag != nil && !v.empty() {
		v.drag.move(event.Position)
		v.arrangeRing()
	}
}

// MouseUp implements desktop.Mouseable.
func (v *Viewer) MouseUp(*desktop.MouseEvent) { v.DragEnd() }

// DragEnd implements fyne.Draggable.
func (v *Viewer) DragEnd() {
	ended := v.drag
	v.drag = nil
	if ended != nil && ended.end != nil {
		ended.end()
	}
}

// DoubleTapped goes between the fit and 100%, or opens a thumbnail.
func (v *Viewer) DoubleTapped(event *fyne.PointEvent) {
	switch {
	case v.targetAt(event.Position) != onPicture:
	case v.thumbnail:
		v.OnOpen()
	case v.Fits():
		v.SetZoom(1)
	default:
		v.Fit()
	}
}

// Scrolled zooms at the pointer.
func (v *Viewer) Scrolled(event *fyne.ScrollEvent) {
	const zoomRate = 0.008
	if v.thumbnail {
		v.OnScroll(event)
	} else if v.drag == nil {
		v.pointer = &event.Position
		v.ZoomBy(math.Exp(zoomRate * float64(event.Scrolled.DY)))
	}
}

// MouseIn implements desktop.Hoverable.
func (v *Viewer) MouseIn(event *desktop.MouseEvent) { v.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (v *Viewer) MouseMoved(event *desktop.MouseEvent) {
	v.pointer = &event.Position
	v.arrangeRing()
}

// MouseOut implements desktop.Hoverable.
func (v *Viewer) MouseOut() {
	if v.drag == nil {
		v.pointer = nil
		v.arrangeRing()
	}
}

// Cursor implements desktop.Cursorable.
func (v *Viewer) Cursor() desktop.Cursor {
	if v.pointer == nil {
		return desktop.DefaultCursor
	}
	switch v.targetAt(*v.pointer) {
	case onDivider:
		return desktop.HResizeCursor
	case onPaint, onCrop:
		return desktop.CrosshairCursor
	case onHandle:
		return desktop.PointerCursor
	}
	if !v.Fits() {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Hovered reports whether the pointer is over the viewer.
func (v *Viewer) Hovered() bool { return v.pointer != nil }
