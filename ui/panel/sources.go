package panel

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
	"monge/ui/viewer"
)

const sourcesText = theme.SourcesWidth - 2*theme.Margin

// Sources is the panel of the image and its references.
type Sources struct {
	Part
	editor     *editor.Editor
	host       Host
	scroll     *container.Scroll
	image      fyne.CanvasObject
	references []*viewer.Viewer
}

// NewSources makes the panel, with another part fixed below it.
func NewSources(e *editor.Editor, host Host, below Part) *Sources {
	s := &Sources{editor: e, host: host}
	looks := func() bool { return e.Project().UsesLook() }
	count := func() int {
		if looks() {
			return 0
		}
		return len(e.Project().References)
	}
	face := control.Row(6, control.NewIcon("add", theme.Muted, 16).Container, control.NewText("Add or drop a reference", control.Body.In(theme.Muted)))
	add := control.NewTile(control.Sized(0, 30, control.Center(face)), func() { host.Choose(editor.AsReferences) })
	add.Outline, add.Hint = theme.Edge, "Several references blend by their weights, and each label can come from a different one. A .cube LUT works too."
	swap := control.NewIconButton("swap", "Swap the image and the reference (X)", e.Swap)
	references := Stack(6, When(looks, s.lookCard()), List(theme.Margin, count, s.referenceCard), Part{CanvasObject: add})
	section := control.NewSection("References", true, references.CanvasObject, swap)
	section.Rule.Hide()
	image := Section("Image", true, s.imageCard())
	s.image = image.CanvasObject
	all := Stack(0, image, Part{section.Container, func() {
		swap.SetEnabled(e.CanSwap())
		references.Sync()
	}})
	s.scroll = container.NewVScroll(all.CanvasObject)
	whole := Stack(0, Part{control.Grow(s.scroll), all.Sync}, below)
	s.Part = Part{control.Sized(theme.SourcesWidth, 0, whole.CanvasObject), whole.Sync}
	return s
}

// RoleAt is what a file becomes if it is dropped at a position on this panel.
func (s *Sources) RoleAt(at fyne.Position) editor.Role {
	if Covers(s.scroll, at) {
		if Covers(s.image, at) {
			return editor.AsImage
		}
		for _, v := range s.references {
			if Covers(v, at) {
				return editor.Replacing(v.Subject())
			}
		}
	}
	return editor.AsReferences
}

// menu is a button with what can be done to a picture, and items of the caller's after those.
func (s *Sources) menu(subject editor.Subject, replace editor.Role, more func() []*fyne.MenuItem) *control.Button {
	button := control.NewIconButton("more", "Replace, masks and more", nil)
	button.OnTap = func() {
		p := s.editor.Project()
		picture := subject.In(&p)
		bare := !picture.Labeled()
		control.MenuUnder(button, append([]*fyne.MenuItem{
			fyne.NewMenuItem("Replace…", func() { s.host.Choose(replace) }),
			{Label: "Map Files…", Disabled: picture.Maps == nil, Action: func() { CorrectMaps(s.editor, s.host.Canvas, subject) }},
			fyne.NewMenuItemSeparator(),
			fyne.NewMenuItem("Import Mask…", func() { s.host.ImportMask(subject) }),
			{Label: "Export Mask…", Disabled: bare, Action: func() { s.host.ExportMask(subject) }},
			{Label: "Clear Labels", Disabled: bare, Action: func() { s.editor.ClearLabels(subject) }},
			fyne.NewMenuItemSeparator(),
		}, more()...)...)
	}
	return button
}

func (s *Sources) imageCard() Part {
	e := s.editor
	name, facts := control.NewElasticText("", control.Body), control.NewElasticText("", control.Caption)
	menu := s.menu(editor.TheImage, editor.AsImage, func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("Add Images…", func() { s.host.Choose(editor.AsMoreImages) }),
			fyne.NewMenuItem("Remove", func() { e.RemoveImage(e.Project().Current) }),
		}
	})
	return Part{control.Row(4, control.Grow(control.Column(0, name, facts)), control.Center(menu)), func() {
		p := e.Project()
		control.Show(menu, len(p.Images) > 0)
		if len(p.Images) == 0 {
			name.SetText("None yet")
			facts.SetText("Drop the picture to change here.")
			return
		}
		name.SetText(nameOf(p.Images[p.Current].Picture))
		facts.SetText(describe(e, editor.TheImage))
	}}
}

// describe gives a picture's size, depth and color space.
func describe(e *editor.Editor, subject editor.Subject) string {
	picture := e.Picture(subject)
	switch {
	case picture == nil && e.Loading():
		return "Opening…"
	case picture == nil:
		return "Not available"
	}
	f := picture.Image.Format()
	return fmt.Sprintf("%d × %d · %d bits · %s", f.Width, f.Height, f.Depth, f.Space.Name)
}
