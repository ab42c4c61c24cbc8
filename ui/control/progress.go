package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"monge/ui/theme"
)

// Progress is a thin bar.
type Progress struct {
	widget.BaseWidget
	fraction float64
}

// NewProgress starts empty.
func NewProgress() *Progress {
	p := &Progress{}
	p.ExtendBaseWidget(p)
	return p
}

// SetFraction fills a part of the bar, from 0 to 1.
func (p *Progress) SetFraction(fraction float64) { set(p, &p.fraction, min(max(fraction, 0), 1)) }

// CreateRenderer implements fyne.Widget.
func (p *Progress) CreateRenderer() fyne.WidgetRenderer {
	const thickness = 4
	rail, filled := Plate(theme.Edge, thickness/2), Plate(theme.Accent, thickness/2)
	arrange := func(size fyne.Size) {
		y := (size.Height - thickness) / 2
		Place(rail, 0, y, size.Width, thickness)
		Place(filled, 0, y, max(thickness, size.Width*float32(p.fraction)), thickness)
	}
	return &Renderer{Parts: []fyne.CanvasObject{rail, filled}, Arrange: arrange, Least: AtLeast(120, thickness), Update: func() { arrange(p.Size()) }}
}
