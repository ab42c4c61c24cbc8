package control

import (
	"image/color"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/ui/theme"
)

// Toast is a message that blocks nothing.
type Toast struct {
	Text    string
	Icon    string
	Color   color.NRGBA
	Life    time.Duration // zero: until it is dismissed
	Actions []Action      // each also dismisses it
}

// Action is a button of a toast or a dialog.
type Action struct {
	Title string
	Run   func() // may be nil
}

// Toasts is a layer that stacks the latest few messages at its bottom.
type Toasts struct {
	*fyne.Container
	cards *fyne.Container
	texts []string
}

const (
	mostToasts = 3
	toastWidth = 400
)

// NewToasts starts empty. Stack its Container over other content.
func NewToasts() *Toasts {
	t := &Toasts{cards: Column(theme.Gap)}
	t.Container = Inset(0, 2*theme.Gap, Column(0, Grow(), Row(0, Grow(), t.cards, Grow())))
	return t
}

// Add shows a message, in place of an equal one.
func (t *Toasts) Add(toast Toast) {
	t.Remove(toast.Text)
	if len(t.texts) == mostToasts {
		t.Remove(t.texts[0])
	}
	dismiss := func() { t.Remove(toast.Text) }
	body := Column(theme.Gap, NewParagraph(toast.Text, Body, toastWidth))
	if len(toast.Actions) > 0 {
		buttons := Row(theme.Gap)
		for _, action := range toast.Actions {
			buttons.Add(NewButton(action.Title, Plain, func() {
				dismiss()
				action.Run()
			}))
		}
		body.Add(buttons)
	}
	top := func(o fyne.CanvasObject) fyne.CanvasObject { return Column(0, Sized(0, theme.ControlHeight, o)) }
	face := Row(theme.Gap, top(NewIcon(toast.Icon, toast.Color, theme.IconSize).Container),
		Grow(Inset(0, 5, body)), top(NewIconButton("close", "", dismiss)))
	card := NewTile(Inset(theme.Gap+2, 6, face), func() {}) // a click on it must not paint on the picture below
	card.Fill, card.HoverFill, card.Outline = theme.Raised, theme.Raised, theme.Edge
	t.texts, t.cards.Objects = append(t.texts, toast.Text), append(t.cards.Objects, container.NewStack(card))
	t.changed()
	if toast.Life > 0 {
		time.AfterFunc(toast.Life, func() { fyne.Do(dismiss) })
	}
}

// Remove takes a message away, if it shows.
func (t *Toasts) Remove(text string) {
	if i := slices.Index(t.texts, text); i >= 0 {
		t.texts, t.cards.Objects = slices.Delete(t.texts, i, i+1), slices.Delete(t.cards.Objects, i, i+1)
		t.changed()
	}
}

func (t *Toasts) changed() {
	Arrange(t.Container)
	t.Refresh()
}
