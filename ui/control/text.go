package control

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Text is one line without margins.
type Text struct {
	widget.BaseWidget
	text    string
	style   Style
	elastic bool
}

// NewText is a line that asks for all its width.
func NewText(text string, style Style) *Text {
	t := &Text{text: text, style: style}
	t.ExtendBaseWidget(t)
	return t
}

// NewElasticText is a line that asks for no width, and shortens itself to what it gets.
func NewElasticText(text string, style Style) *Text {
	t := NewText(text, style)
	t.elastic = true
	return t
}

// Text is the whole text.
func (t *Text) Text() string { return t.text }

// SetText changes the text.
func (t *Text) SetText(text string) { set(t, &t.text, text) }

// SetColor changes the color.
func (t *Text) SetColor(c color.NRGBA) { set(t, &t.style.Color, c) }

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	line := &canvas.Text{}
	var least fyne.Size
	arrange := func(size fyne.Size) {
		if t.elastic {
			t.style.draw(line, t.style.shorten(t.text, size.Width))
		} else {
			t.style.draw(line, t.text)
		}
		line.Resize(size)
	}
	update := func() {
		least = fyne.NewSize(0, t.style.measure("M").Height)
		if !t.elastic {
			least.Width = t.style.measure(t.text).Width
		}
		arrange(t.Size())
	}
	update()
	return &Renderer{Parts: []fyne.CanvasObject{line}, Arrange: arrange, Least: func() fyne.Size { return least }, Update: update}
}

// Paragraph is text wrapped at a fixed width, so that its height is known before it is laid out.
type Paragraph struct {
	widget.BaseWidget
	text  string
	style Style
	width float32
}

// NewParagraph makes a paragraph.
func NewParagraph(text string, style Style, width float32) *Paragraph {
	p := &Paragraph{text: text, style: style, width: width}
	p.ExtendBaseWidget(p)
	return p
}

// Text is the whole text.
func (p *Paragraph) Text() string { return p.text }

// SetText changes the text, and hides the paragraph while it is empty.
func (p *Paragraph) SetText(text string) {
	set(p, &p.text, text)
	Show(p, text != "")
}

// Wrapping has a paragraph wrap at whatever width it is given. Its height follows one frame later.
func Wrapping(p *Paragraph) *fyne.Container { return container.New(wrapping{p}, p) }

type wrapping struct{ *Paragraph }

func (w wrapping) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(120, w.Paragraph.MinSize().Height)
}

func (w wrapping) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	set(w.Paragraph, &w.width, max(120, size.Width))
	w.Resize(size)
}

// SetColor changes the color.
func (p *Paragraph) SetColor(c color.NRGBA) { set(p, &p.style.Color, c) }

// CreateRenderer implements fyne.Widget.
func (p *Paragraph) CreateRenderer() fyne.WidgetRenderer {
	var least fyne.Size
	height := float32(int(p.style.measure("M").Height + 1))
	r := &Renderer{Least: func() fyne.Size { return least }}
	r.Arrange = func(size fyne.Size) {
		for i, line := range r.Parts {
			Place(line, 0, float32(i)*height, size.Width, height)
		}
	}
	r.Update = func() {
		r.Parts, least = nil, fyne.Size{}
		for _, text := range p.style.wrap(p.text, p.width) {
			line := &canvas.Text{}
			p.style.draw(line, text)
			r.Parts = append(r.Parts, line)
			least = fyne.NewSize(max(least.Width, line.MinSize().Width), least.Height+height)
		}
		r.Arrange(p.Size())
		canvas.Refresh(p)
	}
	r.Update()
	return r
}
