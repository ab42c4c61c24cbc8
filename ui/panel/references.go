package panel

import (
	"path/filepath"

	"fyne.io/fyne/v2"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
	"monge/ui/viewer"
)

func (s *Sources) referenceCard(index int) (Part, func()) {
	e, subject := s.editor, editor.Subject(index)
	large := func() bool { return e.Workspace().Layout != editor.LayoutImage && e.Workspace().Reference == index }
	view := viewer.NewThumbnail(e, s.host.Canvas, subject)
	view.OnScroll = s.scroll.Scrolled
	view.OnOpen = func() {
		layout := editor.LayoutBoth
		if large() {
			layout = editor.LayoutImage
		}
		e.Arrange(func(w *editor.Workspace) { w.Reference, w.Layout = index, layout })
	}
	s.references = append(s.references, view)
	name := control.NewElasticText("", control.Caption)
	enlarge := control.NewIconButton("enlarge", "Show it large, beside the image, to paint or crop it", view.OnOpen)
	selecting := func(then func()) func() {
		return func() {
			e.Arrange(func(w *editor.Workspace) { w.Reference = index })
			then()
		}
	}
	menu := s.menu(subject, editor.Replacing(subject), func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			{Label: "Swap with the Image", Disabled: !e.CanSwap(), Action: selecting(e.Swap)},
			fyne.NewMenuItem("Crop", selecting(func() { e.Take(editor.ToolCrop) })),
			{Label: "Reset Crop", Disabled: e.CropOf(subject) == project.Crop{}, Action: func() {
				e.Edit("Reset Crop", func(p *project.Project) { p.References[index].Crop = project.Crop{} })
			}},
			fyne.NewMenuItem("Remove", func() { e.RemoveReference(subject) }),
		}
	})
	weight := Form[project.ReferenceSettings]{Editor: e, Indent: 46, In: func(p *project.Project) *project.ReferenceSettings {
		if len(p.References) < 2 {
			return nil
		}
		return &p.References[index].ReferenceSettings
	}}.Part()
	frame := control.Sized(0, 1, control.On(theme.Well, 0, view))
	card := control.Column(2, frame, control.Row(0, control.Grow(name), enlarge, menu), weight.CanvasObject)
	sync := func() {
		height := float32(sourcesText * 2 / 3)
		if size := e.SizeOf(subject); size.X > 0 {
			height = float32(min(max(sourcesText*size.Y/size.X, 60), 170))
		}
		frame.Layout = control.Sized(0, height, nil).Layout
		name.SetText(nameOf(e.Project().References[index].Picture))
		enlarge.SetLit(large())
		weight.Sync()
		view.Sync()
	}
	return Part{card, sync}, func() {
		view.Close()
		s.references = s.references[:index]
	}
}

func (s *Sources) lookCard() Part {
	e, name := s.editor, control.NewElasticText("", control.Body)
	remove := control.NewIconButton("close", "Remove the LUT", func() { e.Edit("Remove LUT", func(p *project.Project) { p.Look = project.File{} }) })
	words := control.Column(0, name, control.NewElasticText("A LUT, in place of references", control.Caption))
	card := control.Row(theme.Gap, control.NewIcon("cube", theme.Accent, 22).Container, control.Grow(words), control.Center(remove))
	return Part{card, func() { name.SetText(filepath.Base(e.Project().Look.Path)) }}
}
