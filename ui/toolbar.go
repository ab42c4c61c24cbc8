package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"monge/ui/control"
	"monge/ui/panel"
	"monge/ui/theme"
)

// toolbar is a row of buttons, each for a command.
type toolbar struct {
	window  *window
	buttons map[*command]*control.Button
}

func (t *toolbar) button(title string, weight control.Weight) *control.Button {
	c := t.window.command(title)
	b := control.NewButton("", weight, func() { t.window.do(c) })
	if b.SetIcon(c.icon); c.icon == "" {
		b.SetTitle(strings.TrimSuffix(title, "…"))
	}
	t.buttons[c] = b
	return b
}

func (t *toolbar) quiet(titles ...string) (buttons []fyne.CanvasObject) {
	for _, title := range titles {
		buttons = append(buttons, t.button(title, control.Quiet))
	}
	return buttons
}

func (w *window) newToolbar() panel.Part {
	t := &toolbar{w, map[*command]*control.Button{}}
	zoom := control.NewElasticText("", control.Caption.Aligned(fyne.TextAlignCenter))
	viewing := control.Row(theme.Gap,
		control.Group(t.quiet("Move", "Smart Brush", "Brush", "Eraser", "Crop Reference")...),
		control.Group(t.quiet("Divider", "Side by Side", "Reference Beside")...),
		control.Group(t.quiet("Labels", "Clipped Pixels", "LUT Only", "Repeat")...),
		control.Group(append(t.quiet("Fit", "100%"), control.Sized(44, 0, zoom))...))
	export, all := t.button("Export…", control.Primary), t.button("Export All…", control.Plain)
	export.SetIcon("export")
	t.buttons[w.command("100%")].SetTitle("1:1") // beside the present zoom, "100%" would read as another
	ending := control.Row(2, t.quiet("Undo", "Redo")...)
	row := control.Row(theme.Gap, control.Group(t.quiet("Color", "Texture", "Material")...),
		control.Grow(), viewing, control.Grow(), control.Center(control.Row(theme.Gap, ending, all, export)))
	bar := control.Column(0, control.Inset(theme.Gap, 5, row), control.Rule())
	return panel.Part{CanvasObject: bar, Sync: func() {
		for c, b := range t.buttons {
			b.Hint = c.tooltip()
			b.SetEnabled(c.isEnabled())
			switch v := w.stage.Active(); c.title {
			case "Fit":
				b.SetLit(v.Fits())
			case "100%":
				b.SetLit(!v.Fits() && v.Zoom() == 1)
			default:
				b.SetLit(c.isChecked())
			}
		}
		control.Show(all, w.isShoot() && !w.inMaterialMode())
		control.Show(viewing, !w.blank())
		control.Show(t.buttons[w.command("LUT Only")], w.inColorMode())
		control.Show(t.buttons[w.command("Repeat")], !w.inColorMode())
		if factor := w.stage.Active().Zoom(); factor > 0 {
			zoom.SetText(fmt.Sprintf("%.0f%%", 100*factor))
		} else {
			zoom.SetText("")
		}
	}}
}
