package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"monge/ui/theme"
)

// Section is a heading that folds the content below it away.
type Section struct {
	*fyne.Container
	OnToggle func(open bool)   // may be nil
	Rule     fyne.CanvasObject // below it
	body     fyne.CanvasObject
	arrow    *Icon
}

// NewSection makes a section with buttons at the right of its heading. Add its Container to a layout.
func NewSection(title string, open bool, content fyne.CanvasObject, buttons ...fyne.CanvasObject) *Section {
	s := &Section{Rule: Rule(), arrow: NewIcon("down", theme.Muted, 14)}
	s.body = container.New(layout.NewCustomPaddedLayout(0, theme.Margin, theme.Margin, theme.Margin), content)
	heading := NewTile(Row(4, s.arrow.Container, Grow(NewElasticText(title, Strong))), func() {
		s.SetOpen(!s.Open())
		if s.OnToggle != nil {
			s.OnToggle(s.Open())
		}
	})
	heading.HoverFill = theme.Clear
	bar := Row(0, append([]fyne.CanvasObject{Grow(heading)}, buttons...)...)
	s.Container = Column(0, Inset(theme.Gap, 4, Sized(0, theme.ControlHeight, bar)), s.body, s.Rule)
	s.SetOpen(open)
	return s
}

// Open reports whether the content shows.
func (s *Section) Open() bool { return s.body.Visible() }

// SetOpen shows or hides the content.
func (s *Section) SetOpen(open bool) {
	if open == s.Open() {
		return
	}
	Show(s.body, open)
	if open {
		s.arrow.Set("down", theme.Muted)
	} else {
		s.arrow.Set("right", theme.Muted)
	}
	Arrange(s.Container)
}
