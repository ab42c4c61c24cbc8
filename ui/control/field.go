package control

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/theme"
)

// field shows a short number. Typing replaces it; Return or leaving the field confirms, and Escape doesn't.
type field struct {
	base
	text, typed string
	onEnter     func(text string)
}

const longestNumber = 7

func newField(onEnter func(text string)) *field {
	f := &field{onEnter: onEnter}
	f.extend(f)
	f.Hint = "Click to type a value"
	return f
}

func (f *field) Cursor() desktop.Cursor { return desktop.TextCursor }

func (f *field) Tapped(*fyne.PointEvent) {
	if f.press() {
		CanvasOf(f).Focus(f)
	}
}

func (f *field) FocusLost() {
	typed := f.typed
	f.typed = ""
	f.base.FocusLost()
	if typed != "" {
		f.onEnter(typed)
	}
}

func (f *field) TypedRune(r rune) {
	if strings.ContainsRune("0123456789.,-", r) && len(f.typed) < longestNumber {
		set(f, &f.typed, f.typed+string(r))
	}
}

func (f *field) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyBackspace:
		set(f, &f.typed, f.typed[:max(0, len(f.typed)-1)])
	case fyne.KeyEscape:
		f.typed = ""
		fallthrough
	case fyne.KeyReturn, fyne.KeyEnter:
		CanvasOf(f).Unfocus()
	}
}

func (f *field) CreateRenderer() fyne.WidgetRenderer {
	number := NewText("", Body.Aligned(fyne.TextAlignTrailing))
	plate := Plate(theme.Clear, 3)
	update := func() {
		text, ink := f.text, f.ink(theme.Muted)
		plate.FillColor = theme.Clear
		if f.focused || f.hovered && !f.disabled {
			plate.FillColor, ink = theme.Well, theme.Text
		}
		if f.typed != "" {
			text = f.typed
		} else if f.focused {
			plate.FillColor = theme.Selected
		}
		number.SetText(text)
		number.SetColor(ink)
		f.ring(plate)
	}
	update()
	arrange := func(size fyne.Size) {
		Place(plate, 0, 0, size.Width+4, size.Height)
		number.Resize(size)
	}
	return &Renderer{Parts: []fyne.CanvasObject{plate, number}, Arrange: arrange, Least: AtLeast(48, 22), Update: update}
}
