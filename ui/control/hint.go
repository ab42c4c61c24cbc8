package control

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/ui/theme"
)

const (
	hintDelay = 550 * time.Millisecond
	hintWidth = 250
)

// Hints is a layer that shows the hint of the control under the pointer. It takes no clicks.
type Hints struct {
	*fyne.Container
	canvas fyne.Canvas
	bubble *fyne.Container
	text   *Paragraph
	timer  *time.Timer
	offers int // tells a timer that the pointer has moved on
}

var hintsOf = map[fyne.Canvas]*Hints{}

// NewHints serves the controls of a canvas. Stack its Container over all of the window's content.
func NewHints(c fyne.Canvas) *Hints {
	h := &Hints{canvas: c, text: NewParagraph("", Caption.In(theme.Text), hintWidth)}
	plate := Plate(theme.Line, theme.Radius)
	plate.StrokeColor, plate.StrokeWidth = theme.Edge, 1
	h.bubble = container.NewStack(plate, Inset(theme.Gap, 5, h.text))
	h.bubble.Hide()
	h.Container = container.NewWithoutLayout(h.bubble)
	hintsOf[c] = h
	return h
}

// Close stops the layer.
func (h *Hints) Close() {
	h.withdraw()
	delete(hintsOf, h.canvas)
}

func (h *Hints) withdraw() {
	h.offers++
	if h.timer != nil {
		h.timer.Stop()
	}
	Show(h.bubble, false)
}

func withdrawHints() {
	for _, h := range hintsOf {
		h.withdraw()
	}
}

// offerHint shows a hint beside an object after a pause. The empty hint takes the last one away.
func offerHint(o fyne.CanvasObject, hint string) {
	withdrawHints()
	h := hintsOf[CanvasOf(o)]
	if h == nil || hint == "" {
		return
	}
	offer := h.offers
	h.timer = time.AfterFunc(hintDelay, func() {
		fyne.Do(func() {
			if offer == h.offers && h.canvas.Overlays().Top() == nil {
				h.show(o, hint)
			}
		})
	})
}

func (h *Hints) show(o fyne.CanvasObject, hint string) {
	const gap = 6
	h.text.SetText(hint)
	size, at := h.bubble.MinSize(), PositionOf(o).Subtract(PositionOf(h.Container))
	x := min(max(gap, at.X+(o.Size().Width-size.Width)/2), h.Size().Width-size.Width-gap)
	y := at.Y + o.Size().Height + gap
	if y+size.Height > h.Size().Height {
		y = at.Y - size.Height - gap
	}
	Place(h.bubble, x, y, size.Width, size.Height)
	Show(h.bubble, true)
}
