package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"monge/ui/theme"
)

// DialogWidth is the room that a dialog gives its content, unless that asks for more.
const DialogWidth = 440

// Dialog is a question that covers the window.
type Dialog struct {
	popUp   *widget.PopUp
	content *fyne.Container
	keys    func(*fyne.KeyEvent) // the canvas's handler before this dialog
	// Accept is the last button, which Return presses.
	Accept  *Button
	OnClose func() // may be nil
}

// ShowDialog asks a question with buttons from left to right. The first is also Escape's. Each closes the dialog.
func ShowDialog(c fyne.Canvas, title string, content fyne.CanvasObject, actions ...Action) *Dialog {
	d := &Dialog{keys: c.OnTypedKey()}
	buttons := Row(theme.Gap, Grow())
	var first *Button
	for i, action := range actions {
		weight := Plain
		if i == len(actions)-1 {
			weight = Primary
		}
		d.Accept = NewButton(action.Title, weight, func() {
			d.Close()
			if action.Run != nil {
				action.Run()
			}
		})
		if i == 0 {
			first = d.Accept
		}
		buttons.Add(d.Accept)
	}
	heading := Sized(DialogWidth, 0, NewElasticText(title, Title))
	d.content = Inset(20, 16, Column(14, heading, content, buttons))
	d.popUp = widget.NewModalPopUp(d.content, c)
	c.Unfocus()
	withdrawHints()
	c.SetOnTypedKey(func(key *fyne.KeyEvent) {
		switch key.Name {
		case fyne.KeyEscape:
			first.Tapped(nil)
		case fyne.KeyReturn, fyne.KeyEnter:
			d.Accept.Tapped(nil)
		}
	})
	d.popUp.Show()
	return d
}

// Fit resizes the dialog after its content has changed.
func (d *Dialog) Fit() {
	d.popUp.Resize(d.popUp.MinSize())
	Arrange(d.content)
}

// Close takes the dialog away.
func (d *Dialog) Close() {
	d.popUp.Canvas.SetOnTypedKey(d.keys)
	d.popUp.Hide()
	if d.OnClose != nil {
		d.OnClose()
	}
}

// Ask shows a dialog that holds only text.
func Ask(c fyne.Canvas, title, text string, actions ...Action) *Dialog {
	return ShowDialog(c, title, NewParagraph(text, Body, DialogWidth), actions...)
}
