package panel

import (
	"fmt"
	"path/filepath"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Troubles is a banner that says why there is no result: a file has moved or changed, or the engine has refused.
// Locate asks for a file's new place.
func Troubles(e *editor.Editor, locate func(path string)) Part {
	var trouble editor.Trouble
	title, detail := control.NewParagraph("", control.Strong, 400), control.NewParagraph("", control.Caption.In(theme.Text), 400)
	forget := control.NewButton("Remove", control.Plain, func() { e.Forget(trouble.Path) })
	accept := control.NewButton("Use It Anyway", control.Plain, func() { e.AcceptChange(trouble.Path) })
	buttons := control.Center(control.Row(theme.Gap, forget, accept, control.NewButton("Locate…", control.Plain, func() { locate(trouble.Path) })))
	words := control.Column(0, control.Wrapping(title), control.Wrapping(detail))
	row := control.Row(theme.Margin, control.NewIcon("warning", theme.Warning, 22).Container, control.Grow(words), buttons)
	banner := control.Column(0, control.On(theme.Faded(theme.Warning, 0x22), 0, control.Inset(theme.Margin, theme.Gap, row)), control.Rule())
	return When(func() bool { return len(e.Troubles()) > 0 || e.Status().Err != nil }, Part{banner, func() {
		troubles := e.Troubles()
		if control.Show(buttons, len(troubles) > 0); len(troubles) == 0 {
			title.SetText("There is no result")
			detail.SetText(Sentence(e.Status().Err.Error()))
			return
		}
		trouble = troubles[0]
		what, why := explain(trouble)
		if len(troubles) > 1 {
			what += fmt.Sprintf(" (1 of %d)", len(troubles))
		}
		title.SetText(filepath.Base(trouble.Path) + " " + what)
		detail.SetText(why)
		control.Show(accept, trouble.Err == nil)
		control.Show(forget, trouble.Err != nil)
	}})
}

func explain(trouble editor.Trouble) (what, why string) {
	switch {
	case trouble.Missing():
		return "is missing", "Its labels and settings are kept. It was in " + filepath.Dir(trouble.Path) + "."
	case trouble.Err != nil:
		return "can't be read", Sentence(trouble.Err.Error())
	case trouble.Exported:
		return "was replaced by your export", "Using it would apply the look a second time. Locate a copy of the original to go on."
	}
	return "has changed on disk", "It is not the file that you worked on. Use it as it is now, or locate the earlier one."
}
