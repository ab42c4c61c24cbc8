package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"monge/ui/theme"
)

// Choice picks one of several titles from a menu.
type Choice struct {
	*Tile
	OnChange func(index int)
	titles   []string
	index    int
	shown    *Text
}

// NewChoice starts at the first title. Add its Tile to a layout.
func NewChoice(titles []string, onChange func(index int)) *Choice {
	c := &Choice{OnChange: onChange, titles: titles, shown: NewElasticText(titles[0], Body)}
	face := Row(4, Grow(c.shown), NewIcon("down", theme.Muted, theme.IconSize).Container)
	c.Tile = NewTile(Sized(0, theme.ControlHeight, Inset(theme.Gap, 0, face)), c.open)
	c.Fill, c.HoverFill = theme.Button, theme.Hover
	return c
}

// Index is the chosen title's.
func (c *Choice) Index() int { return c.index }

// SetIndex chooses a title.
func (c *Choice) SetIndex(index int) {
	c.index = index
	c.shown.SetText(c.titles[index])
}

// SetEnabled sets whether the control responds.
func (c *Choice) SetEnabled(enabled bool) {
	c.Tile.SetEnabled(enabled)
	c.shown.SetColor(c.ink(theme.Text))
}

func (c *Choice) open() {
	items := make([]*fyne.MenuItem, len(c.titles))
	for i, title := range c.titles {
		items[i] = &fyne.MenuItem{Label: title, Checked: i == c.index, Action: func() {
			c.SetIndex(i)
			c.OnChange(i)
		}}
	}
	MenuUnder(c.Tile, items...)
}

// MenuUnder opens a menu below an object, at least as wide as it.
func MenuUnder(o fyne.CanvasObject, items ...*fyne.MenuItem) {
	menu := widget.NewPopUpMenu(fyne.NewMenu("", items...), CanvasOf(o))
	menu.Resize(menu.MinSize().Max(fyne.NewSize(o.Size().Width, 0)))
	menu.ShowAtPosition(PositionOf(o).AddXY(0, o.Size().Height+2))
}

// Check is a box to tick.
type Check struct {
	*Tile
	on    bool
	title *Text
	mark  *Icon
	box   *fyne.Container
}

// NewCheck starts unticked. Add its Tile to a layout.
func NewCheck(title string, onChange func(on bool)) *Check {
	c := &Check{title: NewText(title, Body), mark: NewIcon("", theme.Line, 16)}
	empty := Plate(theme.Well, 3)
	empty.StrokeColor, empty.StrokeWidth = theme.Disabled, 1
	c.box = On(theme.Accent, 3, c.mark.Container)
	face := Row(theme.Gap, Center(Sized(16, 16, container.NewStack(empty, c.box))), c.title)
	c.Tile = NewTile(Sized(0, 24, face), func() {
		c.SetOn(!c.on)
		onChange(c.on)
	})
	c.HoverFill = theme.Clear
	c.mark.Set("check", theme.Line)
	c.SetOn(false)
	return c
}

// SetOn ticks or clears the box.
func (c *Check) SetOn(on bool) {
	c.on = on
	Show(c.box, on)
}

// SetEnabled sets whether the control responds.
func (c *Check) SetEnabled(enabled bool) {
	if c.disabled == enabled {
		c.Tile.SetEnabled(enabled)
		c.title.SetColor(c.ink(theme.Text))
		c.box.Objects[0] = Plate(c.ink(theme.Accent), 3)
		c.box.Refresh()
	}
}
