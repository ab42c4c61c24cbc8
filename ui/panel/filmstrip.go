package panel

import (
	"image"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

const (
	cellWidth  = 104
	cellHeight = 84
)

// filmstrip shows the images of a shoot. Only the cells in sight exist, however many images there are.
type filmstrip struct {
	editor  *editor.Editor
	scroll  *container.Scroll
	content *fyne.Container
	cells   []*cell
	current int
}

type cell struct {
	*control.Tile
	index   int
	picture *canvas.Image
	broken  *control.Icon
	name    *control.Text
}

// Filmstrip is the strip of images, which shows when there are several.
func Filmstrip(e *editor.Editor, host Host) Part {
	f := &filmstrip{editor: e}
	f.content = container.New(f)
	f.scroll = container.NewHScroll(f.content)
	f.scroll.OnScrolled = func(fyne.Position) { f.fill() }
	add := control.NewIconButton("add", "Add images to the shoot, or drop them here", func() { host.Choose(editor.AsMoreImages) })
	strip := control.Column(0, control.Rule(), control.Inset(theme.Gap, 3, control.Row(4, control.Grow(f.scroll), control.Center(add))))
	return When(func() bool { return len(e.Project().Images) > 1 }, Part{strip, f.sync})
}

func (f *filmstrip) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(len(f.editor.Project().Images))*cellWidth, cellHeight+6) // with room for the scroll bar
}

func (f *filmstrip) Layout([]fyne.CanvasObject, fyne.Size) { f.fill() }

func (f *filmstrip) sync() {
	if current := f.editor.Project().Current; current != f.current {
		f.current = current
		left := float32(current) * cellWidth
		f.scroll.ScrollToOffset(fyne.NewPos(max(min(f.scroll.Offset.X, left), left+cellWidth-f.scroll.Size().Width), 0))
	}
	f.fill()
}

func (f *filmstrip) fill() {
	if f.scroll == nil {
		return
	}
	p := f.editor.Project()
	for len(f.cells) < int(f.scroll.Size().Width/cellWidth)+2 {
		f.cells = append(f.cells, f.newCell())
		f.content.Objects = append(f.content.Objects, f.cells[len(f.cells)-1].Tile)
	}
	var inSight []string
	for n := range f.cells {
		index := int(f.scroll.Offset.X/cellWidth) + n
		c := f.cells[index%len(f.cells)]
		control.Show(c.Tile, index < len(p.Images))
		if index >= len(p.Images) {
			continue
		}
		path := p.Images[index].Path
		inSight = append(inSight, path)
		c.show(index, path, f.editor.Thumbnail(path))
		c.SetSelected(index == p.Current)
		control.Place(c.Tile, float32(index)*cellWidth, 0, cellWidth-2, cellHeight)
	}
	f.editor.WantThumbnails(slices.Clip(inSight))
}

func (f *filmstrip) newCell() *cell {
	c := &cell{
		picture: &canvas.Image{FillMode: canvas.ImageFillContain},
		broken:  control.NewIcon("warning", theme.Error, 22),
		name:    control.NewElasticText("", control.Caption.Aligned(fyne.TextAlignCenter)),
	}
	face := control.Inset(5, 4, control.Column(2, control.Grow(c.picture, c.broken.Container), c.name))
	c.Tile = control.NewTile(face, func() { f.editor.Select(c.index) })
	c.OnMenu = func(fyne.Position) {
		control.MenuUnder(c.Tile, fyne.NewMenuItem("Remove from the Shoot", func() { f.editor.RemoveImage(c.index) }))
	}
	return c
}

func (c *cell) show(index int, path string, thumbnail editor.Thumbnail) {
	c.index, c.Hint = index, path
	c.name.SetText(filepath.Base(path))
	if thumbnail.Err != nil {
		c.Hint = thumbnail.Err.Error()
	}
	control.Show(c.broken.Container, thumbnail.Err != nil)
	control.Show(c.picture, thumbnail.Pixels != nil)
	if thumbnail.Pixels != nil && c.picture.Image != image.Image(thumbnail.Pixels) {
		c.picture.Image = thumbnail.Pixels
		c.picture.Refresh()
	}
}
