package panel

import (
	"fmt"
	"path/filepath"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Troubles is a banner that asks what to do about a file that has moved or changed. Locate asks for its new place.
func Troubles(e *editor.Editor, locate func(path string)) Part {
	var trouble editor.Trouble
	title, detail := control.NewElasticText("", control.Strong), control.NewElasticText("", control.Caption.In(theme.Text))
	find := control.NewButton("Locate…", control.Plain, func() { locate(trouble.Path) })
	accept := control.NewButton("Use It Anyway", control.Plain, func() { e.AcceptChange(trouble.Path) })
	row := control.Row(theme.Margin, control.NewIcon("warning", theme.Warning, 22).Container,
		control.Grow(control.Column(0, title, detail)), control.Center(control.Row(theme.Gap, accept, find)))
	banner := control.Column(0, control.On(theme.Faded(theme.Warning, 0x22), 0, control.Inset(theme.Margin, theme.Gap, row)), control.Rule())
	return When(func() bool { return len(e.Troubles()) > 0 }, Part{banner, func() {
		troubles := e.Troubles()
		trouble = troubles[0]
		what, why := "has changed on disk", "It is not the file that you worked on."
		switch {
		case trouble.Missing():
			what, why = "is missing", "Your labels and settings are kept. It was in "+filepath.Dir(trouble.Path)
		case trouble.Err != nil:
			what, why = "can't be read", Sentence(trouble.Err.Error())
		case trouble.Exported:
			what, why = "was replaced by your export", "Using it would apply the look a second time."
		}
		if len(troubles) > 1 {
			what += fmt.Sprintf(" (1 of %d)", len(troubles))
		}
		title.SetText(filepath.Base(trouble.Path) + " " + what)
		detail.SetText(why)
		control.Show(accept, trouble.Err == nil)
	}})
}
