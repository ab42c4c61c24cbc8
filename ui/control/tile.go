package control

import (
	"image/color"

	"fyne.io/fyne/v2"

	"monge/ui/theme"
)

// Tile makes any content clickable: a row of a list, a thumbnail, a place to drop files.
type Tile struct {
	base
	OnTap     func()
	OnMenu    func(at fyne.Position) // for a secondary click; may be nil
	Fill      color.NRGBA
	HoverFill color.NRGBA
	Outline   color.NRGBA
	content   fyne.CanvasObject
	selected  bool
}

// NewTile wraps content.
func NewTile(content fyne.CanvasObject, onTap func()) *Tile {
	t := &Tile{content: content, OnTap: onTap, HoverFill: theme.Button}
	t.extend(t)
	return t
}

// SetSelected marks the tile as the chosen one.
func (t *Tile) SetSelected(selected bool) { set(t, &t.selected, selected) }

// Tapped implements fyne.Tappable.
func (t *Tile) Tapped(*fyne.PointEvent) {
	if t.press() {
		t.OnTap()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (t *Tile) TappedSecondary(event *fyne.PointEvent) {
	if t.press() && t.OnMenu != nil {
		t.OnMenu(event.AbsolutePosition)
	}
}

// TypedKey implements fyne.Focusable.
func (t *Tile) TypedKey(key *fyne.KeyEvent) {
	if t.activates(key) {
		t.OnTap()
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	plate := Plate(t.Fill, theme.Radius)
	update := func() {
		plate.FillColor, plate.StrokeColor, plate.StrokeWidth = t.Fill, t.Outline, 0
		switch {
		case t.selected:
			plate.FillColor = theme.Selected
		case t.hovered && !t.disabled:
			plate.FillColor = t.HoverFill
		}
		if t.focused {
			plate.StrokeColor = theme.Accent
		}
		if plate.StrokeColor != theme.Clear {
			plate.StrokeWidth = 1
		}
		plate.Refresh()
	}
	update()
	arrange := func(size fyne.Size) {
		plate.Resize(size)
		t.content.Resize(size)
	}
	return &Renderer{Parts: []fyne.CanvasObject{plate, t.content}, Arrange: arrange, Least: t.content.MinSize, Update: update}
}
