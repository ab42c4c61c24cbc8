package panel

import (
	"image/color"

	"fyne.io/fyne/v2"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Form makes controls from the declarations of a settings struct.
type Form[T any] struct {
	Editor  *editor.Editor
	In      func(*project.Project) *T                 // finds the struct; nil if the project has none now
	Only    func(name string) bool                    // which settings get a control; nil for all
	Enabled func(p project.Project, name string) bool // nil for always
	Explain float32                                   // if set, the help stands under each control, at this width
	Indent  float32                                   // if set, each title stands to the left of its control, at this width
}

// Part builds the controls. It hides them while the struct is not there.
func (f Form[T]) Part() Part {
	var parts []Part
	for _, s := range project.SettingsOf[T]() {
		if f.Only == nil || f.Only(s.Name) {
			parts = append(parts, f.control(s))
		}
	}
	return When(func() bool { return len(parts) > 0 && f.section() != nil }, Stack(theme.Gap, parts...))
}

func (f Form[T]) section() *T {
	p := f.Editor.Project()
	return f.In(&p)
}

func (f Form[T]) control(s project.Setting) Part {
	adjust := func(value float64) {
		f.Editor.Adjust(s.Title, func(p *project.Project) {
			if section := f.In(p); section != nil {
				s.Set(section, value)
			}
		})
	}
	object, show := f.widget(s, adjust)
	if f.Explain > 0 {
		object = control.Column(1, object, f.indented(control.NewParagraph(s.Help, control.Caption, f.Explain)))
	}
	return Part{object, func() { show(s.Get(f.section()), f.Enabled == nil || f.Enabled(f.Editor.Project(), s.Name)) }}
}

func (f Form[T]) indented(o fyne.CanvasObject) fyne.CanvasObject {
	if f.Indent == 0 {
		return o
	}
	return control.Row(theme.Gap, control.Space(f.Indent), control.Grow(o))
}

// widget gives the control of a setting's kind, and the function that restates it.
func (f Form[T]) widget(s project.Setting, adjust func(float64)) (fyne.CanvasObject, func(value float64, enabled bool)) {
	hint, settle := s.Help, f.Editor.Settle
	if f.Explain > 0 {
		hint = ""
	}
	pick := func(value float64) {
		adjust(value)
		settle()
	}
	switch s.Kind {
	case project.Switch:
		check := control.NewCheck(s.Title, func(on bool) {
			if on {
				pick(1)
			} else {
				pick(0)
			}
		})
		check.Hint = hint
		return f.indented(check.Tile), func(value float64, enabled bool) {
			check.SetOn(value != 0)
			check.SetEnabled(enabled)
		}
	case project.Choice:
		title := control.NewElasticText(s.Title, control.Body)
		choice := control.NewChoice(s.Titles, func(index int) { pick(float64(index)) })
		choice.Hint = hint
		both := control.Column(3, title, choice.Tile)
		if f.Indent > 0 {
			both = control.Row(theme.Gap, control.Sized(f.Indent, 0, title), control.Grow(choice.Tile))
		}
		return both, func(value float64, enabled bool) {
			choice.SetIndex(int(value))
			choice.SetEnabled(enabled)
			title.SetColor(inkFor(enabled))
		}
	}
	scale := control.Scale{Min: s.Min, Max: s.Max, Default: s.Default, Log: s.Log, Whole: s.Kind == project.Integer}
	scale.Percent = s.Min == 0 && s.Max == 1 && !scale.Whole
	slider := control.NewSlider(s.Title, hint, scale, adjust)
	slider.OnSettle = settle
	if f.Indent > 0 {
		slider.InLine(f.Indent)
	}
	return slider.Container, func(value float64, enabled bool) {
		slider.SetValue(value)
		slider.SetEnabled(enabled)
	}
}

func inkFor(enabled bool) color.NRGBA {
	if enabled {
		return theme.Text
	}
	return theme.Disabled
}
