package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/panel"
	"monge/ui/theme"
)

const exampleFolder = "examples"

// welcome is what the empty window offers besides its two drops.
func (w *window) welcome() panel.Part {
	const mostShown = 4
	recent := panel.List(0, func() int { return min(len(w.app.recent()), mostShown) }, func(i int) (panel.Part, func()) {
		name := control.NewElasticText("", control.Body)
		row := control.NewTile(control.Inset(theme.Gap, 3, name), func() { w.open(editor.AsNeeded, w.app.recent()[i:i+1]) })
		return panel.Part{CanvasObject: row, Sync: func() {
			row.Hint = w.app.recent()[i]
			name.SetText(withFolder(row.Hint))
		}}, nil
	})
	example := control.NewButton("Try an Example", control.Primary, w.tryExample)
	example.Hint = "Open pictures that Monge draws itself, ready to play with."
	open := control.NewButton("Open a Project…", control.Plain, w.chooseToOpen)
	heading := panel.Part{CanvasObject: control.Inset(theme.Gap, 0, control.NewText("Recent", control.Caption))}
	recent = panel.When(func() bool { return len(w.app.recent()) > 0 }, panel.Stack(2, heading, recent))
	const width = 300
	column := control.Column(theme.Margin, control.Row(theme.Gap, control.Grow(example), control.Grow(open)), recent.CanvasObject)
	centered := control.Inset(0, theme.Margin, control.Center(control.Sized(width, 0, column)))
	return panel.When(w.blank, panel.Part{CanvasObject: centered, Sync: recent.Sync})
}

func (w *window) tryExample() {
	mode := w.editor.Project().Mode
	w.leave(func() { w.editor.OpenExample(mode, w.app.storage(exampleFolder)) })
}

func (w *window) showShortcuts() {
	line := func(title, keys string) fyne.CanvasObject {
		return control.Row(theme.Margin, control.Grow(control.NewText(title, control.Body)), control.NewText(keys, control.Body.In(theme.Muted)))
	}
	groups := map[string]*fyne.Container{}
	for _, title := range []string{"File", "Edit", "Labels", "View", "Help", "On a picture"} {
		groups[title] = control.Column(1, control.NewText(title, control.Strong.In(theme.Accent)))
	}
	for _, c := range w.commands {
		if len(c.keys) > 0 {
			groups[c.menu].Add(line(strings.TrimSuffix(c.title, "…"), c.keys[0].String()))
		}
	}
	groups["Labels"].Add(line("Select a Label", "1 to 9"))
	for _, gesture := range [][2]string{
		{"See the Original", `Hold O or \`}, {"Pan with Any Tool", "Hold Space"}, {"Zoom at the Pointer", "Scroll"}, {"Fit or 100%", "Double-click"},
	} {
		groups["On a picture"].Add(line(gesture[0], gesture[1]))
	}
	columns := control.Row(32)
	for _, pair := range [][2]string{{"File", "Edit"}, {"Labels", "On a picture"}, {"View", "Help"}} {
		columns.Add(control.Column(theme.Margin, groups[pair[0]], groups[pair[1]]))
	}
	height := min(columns.MinSize().Height, w.Canvas().Size().Height-150)
	control.ShowDialog(w.Canvas(), "Keyboard Shortcuts", control.Sized(0, height, container.NewVScroll(columns)), control.Action{Title: "Close"})
}

func (w *window) showAbout() {
	const side = 72
	text := control.NewParagraph("Gives one picture the color or appearance of another, by optimal transport.\n\n"+
		"It builds on “Approximate Discrete Optimal Transport Plan with Auxiliary Measure Method” by An, Lei and Gu, and on "+
		"“Controlling Material Appearance by Examples” by Hu, Hašan, Guerrero, Rushmeier and Deschaintre.", control.Body, control.DialogWidth-side-theme.Margin)
	icon := control.Column(0, control.Sized(side, side, canvas.NewImageFromResource(theme.AppIcon)))
	control.ShowDialog(w.Canvas(), "Monge", control.Row(theme.Margin, icon, text), control.Action{Title: "Close"})
}
