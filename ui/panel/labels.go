package panel

import (
	"fmt"
	"image/color"
	"time"

	"fyne.io/fyne/v2"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// Labels is the section that lists the labels, with the settings of the selected one and of the brush.
func Labels(e *editor.Editor) Part {
	count := func() int { return len(e.Project().Labels) }
	selected := func(p *project.Project) *project.LabelSettings {
		if i := e.SelectedLabel(); i >= 0 {
			return &p.Labels[i].LabelSettings
		}
		return nil
	}
	uses := func(p project.Project, name string) bool {
		return name == "action" || selected(&p).Action != project.ActionKeep
	}
	invitation := control.NewParagraph("Pair parts of the image with parts of a reference, such as sky with sky. "+
		"Add a label, then scribble on both pictures.", control.Caption, InspectorText)
	advice := control.NewParagraph("", control.Caption, InspectorText)
	body := Stack(theme.Gap,
		When(func() bool { return count() == 0 }, Part{CanvasObject: invitation}),
		List(1, count, func(i int) (Part, func()) { return labelRow(e, i), nil }),
		Part{advice, func() {
			text := ""
			if i := e.SelectedLabel(); i >= 0 {
				if word, hint, ink := partnerState(e, e.Project().Labels[i]); word == notPainted || ink == theme.Warning {
					text = hint
				}
			}
			advice.SetText(text)
		}},
		Form[project.LabelSettings]{Editor: e, In: selected, Enabled: uses}.Part())
	add := control.NewIconButton("add", "New label (N)", e.AddLabel)
	labels := Part{control.NewSection("Labels", true, body.CanvasObject, add).Container, func() {
		add.SetEnabled(len(e.Project().Images) > 0)
		body.Sync()
	}}
	return Stack(0, labels, When(func() bool { return e.Workspace().Tool.Paints() }, brush(e)))
}

func nrgba(c project.Color) color.NRGBA { return color.NRGBA{c[0], c[1], c[2], 0xff} }

func labelRow(e *editor.Editor, index int) Part {
	label := func() project.Label { return e.Project().Labels[index] }
	dot, name, state := control.Plate(theme.Clear, 6), control.NewElasticText("", control.Body), control.NewText("", control.Caption)
	var row *control.Tile
	var tapped time.Time // Fyne would hold every click back to see whether a second follows
	items := func() []*fyne.MenuItem {
		l := label()
		return []*fyne.MenuItem{
			fyne.NewMenuItem("Name and Color…", func() { DescribeLabel(e, control.CanvasOf(row), l) }),
			fyne.NewMenuItem("Delete", func() { e.RemoveLabel(l.Key) }),
		}
	}
	more := control.NewIconButton("more", "Rename, recolor or delete", nil)
	more.OnTap = func() { control.MenuUnder(more, items()...) }
	face := control.Row(theme.Gap, control.Space(1), control.Center(control.Sized(12, 12, dot)), control.Grow(name), control.Row(0, state, more))
	row = control.NewTile(face, func() {
		if index == e.SelectedLabel() && time.Since(tapped) < fyne.CurrentApp().Driver().DoubleTapDelay() {
			DescribeLabel(e, control.CanvasOf(row), label())
		}
		tapped = time.Now()
		e.Arrange(func(w *editor.Workspace) { w.Label = label().Key })
	})
	row.OnMenu = func(fyne.Position) { more.OnTap() }
	return Part{row, func() {
		l := label()
		if dot.FillColor != nrgba(l.Color) {
			dot.FillColor = nrgba(l.Color)
			dot.Refresh()
		}
		word, hint, ink := partnerState(e, l)
		name.SetText(l.Name)
		state.SetText(word)
		state.SetColor(ink)
		row.SetSelected(index == e.SelectedLabel())
		if row.Hint = hint; index < 9 {
			row.Hint += fmt.Sprintf(" Key %d selects it.", index+1)
		}
	}}
}

const notPainted = "not painted"

// partnerState says in a word and in a sentence whether a label is on both sides, in a color that warns if need be.
func partnerState(e *editor.Editor, l project.Label) (word, hint string, ink color.NRGBA) {
	switch onImage, onReference := e.Presence(l.Key); {
	case !onImage && !onReference:
		return notPainted, "Scribble on the image and on a reference.", theme.Muted
	case !onImage:
		return "not on image", "It is only on a reference. Paint it on the image too.", theme.Warning
	case l.Action == project.ActionKeep:
		return "unchanged", "This region stays as it is.", theme.Muted
	case e.Project().UsesLook():
		return "", "This region gets the LUT at its own strength.", theme.Muted
	case !onReference:
		return "no partner", "Paint it on a reference too. Until then it follows what is unlabeled there.", theme.Warning
	}
	return "paired", "It is on the image and on a reference.", theme.Muted
}

func brush(e *editor.Editor) Part {
	size := control.NewSlider("Size", "The brush's width, as a part of the picture's longer side. The keys [ and ] change it.",
		control.Scale{Min: editor.LeastBrush, Max: editor.MostBrush, Default: editor.DefaultBrush, Log: true, Percent: true},
		func(value float64) { e.Arrange(func(w *editor.Workspace) { w.BrushSize = value }) })
	softness := control.NewSlider("Softness", "How much of the brush fades out toward its rim.",
		control.Scale{Max: 1, Default: editor.DefaultSoftness, Percent: true},
		func(value float64) { e.Arrange(func(w *editor.Workspace) { w.Softness = value }) })
	size.InLine(56)
	softness.InLine(56)
	soft := When(func() bool { return e.Workspace().Tool != editor.ToolSmart }, Part{softness.Container, func() { softness.SetValue(e.Workspace().Softness) }})
	return Section("Brush", true, Part{size.Container, func() { size.SetValue(e.Workspace().BrushSize) }}, soft)
}
