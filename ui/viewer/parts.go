package viewer

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

const (
	gripSize = 28
	// Fyne rounds each edge of a picture to a pixel by itself. At a tie they could go different ways, and add a row.
	nudge = 0.013
)

// parts are the viewer's canvas objects. Each moves by itself, so that the pointer never causes a picture to be uploaded again.
type parts struct {
	before, after, marks     pane // marks holds the labels and the ink, across the divider
	line                     *canvas.Rectangle
	grip, handle             *fyne.Container
	handleIcon               *control.Icon
	leftTag, rightTag, draft tag
	crop                     cropFrame
	ring                     ring
	ink                      *ink
}

// pane is a clipped area with pictures in it.
type pane struct {
	clip   *container.Clip
	layers []*canvas.Image
}

func newPane(layers int) pane {
	var p pane
	content := container.NewWithoutLayout()
	for range layers {
		layer := &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
		layer.Hide()
		p.layers = append(p.layers, layer)
		content.Add(layer)
	}
	p.clip = container.NewClip(content)
	return p
}

// tag is a word on the picture.
type tag struct {
	*fyne.Container
	text *control.Text
}

func newTag() tag {
	text := control.NewText("", control.Caption.In(theme.White))
	return tag{control.On(theme.Shade, 4, control.Inset(7, 2, text)), text}
}

// put shows the tag if it has a text that fits between two x, at the left end (0), the middle (0.5) or the right end (1).
func (t tag) put(text string, left, right, align, y float32) {
	t.text.SetText(text)
	size := t.MinSize()
	spare := right - left - 2*theme.Gap - size.Width
	control.Show(t.Container, text != "" && spare >= 0)
	control.Place(t.Container, float32(int(left+theme.Gap+align*spare)), float32(int(y)), size.Width, size.Height)
}

func newParts() parts {
	knob := func(icon *control.Icon) *fyne.Container {
		plate := control.Plate(theme.Shade, gripSize/2)
		plate.StrokeColor, plate.StrokeWidth = theme.White, 1.2
		return container.NewStack(plate, icon.Container)
	}
	p := parts{
		before: newPane(1), after: newPane(1), marks: newPane(2), line: canvas.NewRectangle(theme.Faded(theme.White, 0xd0)),
		leftTag: newTag(), rightTag: newTag(), draft: newTag(), crop: newCropFrame(), ring: newRing(),
		handleIcon: control.NewIcon("", theme.White, theme.IconSize),
	}
	p.grip, p.handle = knob(control.NewIcon("grip", theme.White, theme.IconSize)), knob(p.handleIcon)
	return p
}

func (p *parts) all() []fyne.CanvasObject {
	return []fyne.CanvasObject{
		p.before.clip, p.after.clip, p.marks.clip, p.crop.Container, p.line, p.grip,
		p.leftTag.Container, p.rightTag.Container, p.draft.Container, p.handle, p.ring.Container,
	}
}

// arrange puts every part where the camera and the editor say that it belongs.
func (v *Viewer) arrange() {
	p, frame := &v.parts, v.screen.Frame()
	if v.empty() {
		for _, part := range p.all() {
			control.Show(part, false)
		}
		return
	}
	if (v.drag == nil || !v.drag.paints) && v.screen.LabelsAreCurrent() {
		p.ink = nil
	}
	width, pane := v.Size().Width, v.paneWidth()
	split, origin := float32(0), float32(0) // where the result's pane starts, and where its port does
	switch {
	case pane < width:
		split, origin = pane, pane
	case v.compare() == editor.CompareDivider:
		split = v.dividerX()
	}
	after := frame.After
	if v.editor.Workspace().Original && frame.Before.Pixels != nil {
		after = frame.Before
	}
	before := frame.Before
	if before.Pixels == nil {
		before = after
	}
	if v.editor.Adjusting() {
		frame.Labels = editor.Patch{} // their tint would hide what the slider does
	}
	v.fill(p.before, 0, split, 0, before)
	v.fill(p.after, split, width, origin, after)
	v.fill(p.marks, origin, width, origin, frame.Labels, p.ink.patch())
	v.arrangeSigns(split, origin)
	v.arrangeCrop()
	v.arrangeRing()
}

// fill shows patches in a pane that spans from left to right, of a port that starts at origin.
func (v *Viewer) fill(p pane, left, right, origin float32, patches ...editor.Patch) {
	control.Show(p.clip, right > left)
	control.Place(p.clip, left, 0, right-left, v.Size().Height)
	for i, patch := range patches {
		layer := p.layers[i]
		control.Show(layer, patch.Pixels != nil)
		if patch.Pixels == nil {
			layer.Image = nil
			continue
		}
		mode := canvas.ImageScaleFastest
		if !v.Fits() && (v.camera.zoom >= 3 || v.camera.zoom == float64(int(v.camera.zoom))) {
			mode = canvas.ImageScalePixels
		}
		if layer.Image != image.Image(patch.Pixels) || layer.ScaleMode != mode {
			layer.Image, layer.ScaleMode = patch.Pixels, mode
			layer.Refresh()
		}
		at := v.camera.place(patch.Region)
		control.Place(layer, origin-left+v.units(float64(at.Min.X)+nudge), v.units(float64(at.Min.Y)+nudge), v.units(float64(at.Dx())), v.units(float64(at.Dy())))
	}
}

// seen is the visible part of the picture in its port, in Fyne's units.
func (v *Viewer) seen() (left, top, right, bottom float32) {
	r := v.camera.box().Intersect(image.Rectangle{Max: v.camera.port})
	return v.units(float64(r.Min.X)), v.units(float64(r.Min.Y)), v.units(float64(r.Max.X)), v.units(float64(r.Max.Y))
}

func (v *Viewer) dividerX() float32 {
	left, _, right, _ := v.seen()
	return float32(int(left + v.divider*(right-left) + 0.5))
}

// arrangeSigns places the divider, the handle and the words that say what is on show.
func (v *Viewer) arrangeSigns(split, origin float32) {
	p := &v.parts
	left, top, right, bottom := v.seen()
	divided := v.compare() == editor.CompareDivider
	control.Show(p.line, divided)
	control.Show(p.grip, divided)
	control.Place(p.line, split-0.5, top, 1, bottom-top)
	control.Place(p.grip, split-gripSize/2, (top+bottom-gripSize)/2, gripSize, gripSize)

	before, after, draft := v.words()
	if divided {
		p.leftTag.put(before, left, split, 0, top+theme.Gap)
		p.rightTag.put(after, split, right, 1, top+theme.Gap)
	} else {
		p.leftTag.put(before, left, right, 0, top+theme.Gap)
		p.rightTag.put(after, origin+left, origin+right, 0, top+theme.Gap)
	}
	p.draft.put(draft, origin+left, origin+right, 1, bottom-theme.Gap-p.draft.MinSize().Height)

	control.Show(p.handle, v.handle != nil)
	if v.handle != nil {
		p.handleIcon.Set(v.handle.Icon, theme.White)
		at := v.PositionOf(v.handle.At)
		control.Place(p.handle, at.X-gripSize/2, at.Y-gripSize/2, gripSize, gripSize)
	}
}

func (v *Viewer) words() (before, after, draft string) {
	switch {
	case v.thumbnail:
		return "", "", ""
	case v.subject.IsReference():
		return "Reference", "", ""
	case v.editor.Workspace().Original && v.editor.HasResult():
		return "", "Before", ""
	case v.compare() != editor.CompareOff:
		before, after = "Before", "After"
	}
	draft = v.editor.Caveat()
	if draft == "" && v.editor.HasResult() && v.screen.Frame().Labels.Pixels != nil && !v.editor.Adjusting() {
		draft = "Tinted by the labels · L hides them"
	}
	return before, after, draft
}
