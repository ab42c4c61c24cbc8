package panel

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"monge/engine/label"
	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// labelColors are those that new labels get, in their order.
func labelColors() []project.Color {
	var labels []project.Label
	for range 10 {
		next, _ := label.Next(labels) // there is room for ten
		labels = append(labels, next)
	}
	return label.KeysOf(labels)
}

// DescribeLabel asks for a label's name and color.
func DescribeLabel(e *editor.Editor, c fyne.Canvas, l project.Label) {
	name, swatches := control.NewEntry(l.Name), control.Row(4)
	colors := labelColors()
	var tiles []*control.Tile
	choose := func(chosen project.Color) {
		l.Color = chosen
		for i, tile := range tiles {
			tile.SetSelected(colors[i] == chosen)
		}
	}
	for _, swatch := range colors {
		tile := control.NewTile(control.Inset(8, 8, control.Sized(20, 20, control.Plate(nrgba(swatch), 10))), func() { choose(swatch) })
		tiles, swatches.Objects = append(tiles, tile), append(swatches.Objects, tile)
	}
	choose(l.Color)
	dialog := control.ShowDialog(c, "Label", control.Column(theme.Gap, name, swatches), control.Action{Title: "Cancel"}, control.Action{Title: "Done", Run: func() {
		e.EditLabel("Name and Color", l.Key, func(changed *project.Label) {
			changed.Name, changed.Color = cmp.Or(strings.TrimSpace(name.Text), l.Name), l.Color
		})
	}})
	name.OnSubmitted = func(string) { dialog.Accept.OnTap() }
	name.Select(c)
}
