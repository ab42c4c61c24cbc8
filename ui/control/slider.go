package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/theme"
)

// Slider is a titled track, with a number that can be typed and a button that resets it.
type Slider struct {
	*fyne.Container
	OnChange func(value float64) // at every move
	OnSettle func()              // when a drag, a key or a typed value is complete; may be nil

	scale Scale
	value float64
	title *Text
	field *field
	reset *Button
	track *Track
}

// NewSlider starts at the default. Add its Container to a layout.
func NewSlider(title, hint string, scale Scale, onChange func(value float64)) *Slider {
	s := &Slider{OnChange: onChange, scale: scale, title: NewElasticText(title, Body)}
	s.field = newField(func(text string) {
		if value, ok := scale.parse(text); ok {
			s.jump(value)
		}
	})
	s.reset = NewIconButton("reset", "Reset to "+scale.format(scale.Default), func() { s.jump(scale.Default) })
	s.track = &Track{slider: s}
	s.track.extend(s.track)
	s.track.Hint = hint
	s.Container = Column(0, Row(2, Grow(s.title), Sized(22, 22, s.reset), s.field), s.track)
	s.SetValue(scale.Default)
	return s
}

// InLine sets the slider on one line, after a title of a given width.
func (s *Slider) InLine(titleWidth float32) {
	s.Container = Row(theme.Gap, Sized(titleWidth, 0, s.title), Grow(s.track), Sized(22, 22, Grow(s.reset)), Sized(32, 0, s.field))
}

// Value is the current value.
func (s *Slider) Value() float64 { return s.value }

// SetValue moves the knob.
func (s *Slider) SetValue(value float64) {
	set(s.track, &s.value, value)
	set(s.field, &s.field.text, s.scale.format(value))
	Show(s.reset, value != s.scale.Default && !s.track.disabled)
}

// SetEnabled sets whether the control responds.
func (s *Slider) SetEnabled(enabled bool) {
	s.track.SetEnabled(enabled)
	s.field.SetEnabled(enabled)
	s.title.SetColor(s.track.ink(theme.Text))
	s.SetValue(s.value)
}

func (s *Slider) move(value float64) {
	if value != s.value {
		s.SetValue(value)
		s.OnChange(value)
	}
}

func (s *Slider) settle() {
	if s.OnSettle != nil {
		s.OnSettle()
	}
}

func (s *Slider) jump(value float64) {
	s.move(value)
	s.settle()
}

const knobSize = 12

// Track is the part of a Slider that is dragged.
type Track struct {
	base
	slider *Slider
	held   bool
	grip   float32 // from the knob's center to the pointer, so that taking hold of the knob doesn't move it
}

// Title is the slider's.
func (t *Track) Title() string { return t.slider.title.text }

func (t *Track) knobAt(value float64) float32 {
	return knobSize/2 + float32(t.slider.scale.fraction(value))*(t.Size().Width-knobSize)
}

func (t *Track) follow(x float32) {
	t.slider.move(t.slider.scale.value(float64((x - t.grip - knobSize/2) / (t.Size().Width - knobSize))))
}

// MouseDown implements desktop.Mouseable.
func (t *Track) MouseDown(event *desktop.MouseEvent) {
	if event.Button != desktop.MouseButtonPrimary || !t.press() {
		return
	}
	t.held, t.grip = true, event.Position.X-t.knobAt(t.slider.value)
	if max(t.grip, -t.grip) > knobSize/2 {
		t.grip = 0
		t.follow(event.Position.X)
	}
}

// Dragged implements fyne.Draggable.
func (t *Track) Dragged(event *fyne.DragEvent) {
	if t.held {
		t.follow(event.Position.X)
	}
}

// MouseUp implements desktop.Mouseable.
func (t *Track) MouseUp(*desktop.MouseEvent) { t.DragEnd() }

// DragEnd implements fyne.Draggable.
func (t *Track) DragEnd() {
	if t.held {
		t.held = false
		t.slider.settle()
	}
}

// TypedKey implements fyne.Focusable.
func (t *Track) TypedKey(key *fyne.KeyEvent) {
	switch s := t.slider; key.Name {
	case fyne.KeyLeft, fyne.KeyDown:
		s.jump(s.scale.step(s.value, -1))
	case fyne.KeyRight, fyne.KeyUp:
		s.jump(s.scale.step(s.value, 1))
	default:
		passOn(t, key)
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Track) CreateRenderer() fyne.WidgetRenderer {
	rail, filled, knob := Plate(theme.Edge, 1.5), Plate(theme.Accent, 1.5), Plate(theme.Text, knobSize/2)
	arrange := func(size fyne.Size) {
		x, y := t.knobAt(t.slider.value), size.Height/2
		Place(rail, 0, y-1.5, size.Width, 3)
		Place(filled, 0, y-1.5, x, 3)
		Place(knob, x-knobSize/2, y-knobSize/2, knobSize, knobSize)
	}
	update := func() {
		filled.FillColor, knob.FillColor = t.ink(theme.Accent), t.ink(theme.Text)
		switch {
		case t.focused:
			knob.FillColor = theme.Accent
		case t.hovered:
			knob.FillColor = t.ink(theme.White)
		}
		arrange(t.Size())
		knob.Refresh()
	}
	update()
	return &Renderer{Parts: []fyne.CanvasObject{rail, filled, knob}, Arrange: arrange, Least: AtLeast(60, 17), Update: update}
}
