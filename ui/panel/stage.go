package panel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
	"monge/ui/viewer"
)

// Stage is the middle of the window: the image and a reference, large, or an invitation for each that is missing.
type Stage struct {
	Part
	Image, Reference *viewer.Viewer

	editor      *editor.Editor
	left, right *fyne.Container
}

// NewStage makes the stage. An empty one shows more below its invitations.
func NewStage(e *editor.Editor, host Host, more Part) *Stage {
	s := &Stage{editor: e, Image: viewer.New(e, host.Canvas, editor.TheImage), Reference: viewer.New(e, host.Canvas, 0)}
	wantImage := invitation("picture", func() { host.Choose(editor.AsImage) })
	wantReference := invitation("drop", func() { host.Choose(editor.AsReferences) })
	s.left, s.right = control.Grow(s.Image, wantImage.object), control.Grow(s.Reference, wantReference.object)
	halves := container.New(&halves{s}, s.left, s.right)
	s.Part = Part{control.On(theme.Stage, 0, control.Column(0, control.Grow(halves), more.CanvasObject)), func() {
		p, w := e.Project(), e.Workspace()
		hasImage, hasReference := len(p.Images) > 0, len(p.References) > 0 || p.UsesLook()
		control.Show(s.left, !hasImage || w.Layout != editor.LayoutReference)
		control.Show(s.right, !hasReference || w.Layout != editor.LayoutImage || !hasImage && !p.UsesLook())
		wantImage.show(!hasImage, invitations[p.Mode][0])
		wantReference.show(!hasReference, invitations[p.Mode][1])
		s.Reference.SetSubject(editor.Subject(w.Reference))
		for v, shown := range map[*viewer.Viewer]bool{s.Image: hasImage && s.left.Visible(), s.Reference: hasReference && s.right.Visible()} {
			if control.Show(v, shown); shown {
				v.Sync()
			} else {
				v.Suspend()
			}
		}
		more.Sync()
	}}
	return s
}

// Active is the viewer that zoom commands go to: the one under the pointer, or else the image if it shows.
func (s *Stage) Active() *viewer.Viewer {
	if s.Reference.Visible() && (s.Reference.Hovered() || !s.Image.Visible()) {
		return s.Reference
	}
	return s.Image
}

// RoleAt is what a file becomes if it is dropped at a position on the stage.
func (s *Stage) RoleAt(at fyne.Position) editor.Role {
	switch {
	case Covers(s.left, at):
		return editor.AsImage
	case Covers(s.right, at):
		return editor.Replacing(s.Reference.Subject())
	}
	return editor.AsNeeded
}

// halves sets the two sides beside each other, or one above the other if that shows their pictures larger.
type halves struct{ stage *Stage }

func (h *halves) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(380, 260) }

func (h *halves) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	s := h.stage
	width, height := float32(int(size.Width/2)), float32(int(size.Height/2))
	switch {
	case !s.left.Visible() || !s.right.Visible():
		control.Place(s.left, 0, 0, size.Width, size.Height)
		control.Place(s.right, 0, 0, size.Width, size.Height)
	case s.Image.Visible() && s.Reference.Visible() && h.covered(size.Width, height) > h.covered(width, size.Height):
		control.Place(s.left, 0, 0, size.Width, height)
		control.Place(s.right, 0, height, size.Width, size.Height-height)
	default:
		control.Place(s.left, 0, 0, width, size.Height)
		control.Place(s.right, width, 0, size.Width-width, size.Height)
	}
}

// covered is the area that both pictures take when each fits a given room.
func (h *halves) covered(width, height float32) (area float32) {
	for _, v := range []*viewer.Viewer{h.stage.Image, h.stage.Reference} {
		if size := h.stage.editor.SizeOf(v.Subject()); size.X > 0 {
			scale := min(width/float32(size.X), height/float32(size.Y))
			area += scale * scale * float32(size.X) * float32(size.Y)
		}
	}
	return area
}

var invitations = map[project.Mode][2][2]string{
	project.ModeColor: {
		{"Drop your image", "The photo to change, or a whole shoot."},
		{"Drop a reference", "The picture whose colors you want, or a LUT."},
	},
	project.ModeTexture: {
		{"Drop your image", "Its layout stays."},
		{"Drop a reference", "The picture whose grain, pattern and color you want."},
	},
	project.ModeMaterial: {
		{"Drop a material", "A folder of PBR maps, or the maps themselves."},
		{"Drop a reference", "A photo of how it should look, or another material."},
	},
}

type invite struct {
	object      fyne.CanvasObject
	title, text *control.Paragraph
}

func invitation(icon string, choose func()) invite {
	const width = 150
	centered := fyne.TextAlignCenter
	i := invite{title: control.NewParagraph("", control.Title.Aligned(centered), width+20), text: control.NewParagraph("", control.Body.In(theme.Muted).Aligned(centered), width+30)}
	face := control.Column(theme.Gap, control.NewIcon(icon, theme.Accent, 44).Container, i.title, control.Sized(0, 46, i.text),
		control.Center(control.NewButton("Choose…", control.Plain, choose)))
	tile := control.NewTile(control.Center(face), choose)
	tile.Fill, tile.HoverFill, tile.Outline = theme.Zone, theme.Panel, theme.Raised
	i.object = control.Inset(theme.Margin+4, theme.Margin+4, tile)
	return i
}

func (i invite) show(shown bool, words [2]string) {
	control.Show(i.object, shown)
	i.title.SetText(words[0])
	i.text.SetText(words[1])
}
