package control

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/ui/theme"
)

// Weight is how much a button stands out.
type Weight int

// The weights.
const (
	Quiet   Weight = iota // no plate until it is hovered
	Plain                 // a gray plate
	Primary               // the accent
)

// Button has an icon, a title or both. It can stay lit, as a toggle or one of a group.
type Button struct {
	base
	OnTap       func()
	icon, title string
	weight      Weight
	lit         bool
}

// NewButton is a button with a title.
func NewButton(title string, weight Weight, onTap func()) *Button {
	b := &Button{title: title, weight: weight, OnTap: onTap}
	b.extend(b)
	return b
}

// NewIconButton is a quiet button that needs its hint.
func NewIconButton(icon, hint string, onTap func()) *Button {
	b := NewButton("", Quiet, onTap)
	b.icon, b.Hint = icon, hint
	return b
}

// Title is the button's text.
func (b *Button) Title() string { return b.title }

// SetTitle changes the text.
func (b *Button) SetTitle(title string) { set(b, &b.title, title) }

// SetIcon changes the icon.
func (b *Button) SetIcon(icon string) { set(b, &b.icon, icon) }

// SetLit marks the button as on.
func (b *Button) SetLit(lit bool) { set(b, &b.lit, lit) }

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(*fyne.PointEvent) {
	if b.press() {
		b.OnTap()
	}
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if b.activates(key) {
		b.OnTap()
	}
}

func (b *Button) colors() (fill, ink color.NRGBA) {
	switch {
	case b.disabled && b.weight == Quiet:
		return theme.Clear, theme.Disabled
	case b.disabled:
		return theme.Button, theme.Disabled
	case b.weight == Primary && b.hovered:
		return theme.Faded(theme.Accent, 0xd8), theme.Line
	case b.weight == Primary:
		return theme.Accent, theme.Line
	case b.lit:
		return theme.Selected, theme.Accent
	case b.hovered:
		return theme.Hover, theme.White
	case b.weight == Plain:
		return theme.Button, theme.Text
	}
	return theme.Clear, theme.Muted
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	style := Body
	style.Bold = b.weight == Primary
	plate, icon, title := Plate(theme.Clear, theme.Radius), NewIcon("", theme.Text, theme.IconSize), NewText("", style)
	face := Row(6, icon.Container, title)
	all := container.NewStack(plate, Center(face))
	var least fyne.Size
	update := func() {
		fill, ink := b.colors()
		plate.FillColor = fill
		b.ring(plate)
		icon.Set(b.icon, ink)
		title.SetText(b.title)
		title.SetColor(ink)
		Show(title, b.title != "")
		least = fyne.NewSquareSize(theme.ControlHeight)
		if b.title != "" {
			least.Width = float32(int(face.MinSize().Width)) + 2*theme.Margin - 2
		}
		Arrange(all)
	}
	update()
	return &Renderer{Parts: []fyne.CanvasObject{all}, Arrange: all.Resize, Least: func() fyne.Size { return least }, Update: update}
}

// Group sets buttons of which one is lit side by side in a well.
func Group(buttons ...fyne.CanvasObject) *fyne.Container {
	return On(theme.Well, theme.Radius+2, Inset(2, 2, Row(2, buttons...)))
}
