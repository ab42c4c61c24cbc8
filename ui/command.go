package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/editor"
)

// command is one row of the table that the menus, the keys, the toolbar and the list of shortcuts all come from.
type command struct {
	menu, title string
	detail      func() string // follows the title in the menu; may be nil
	keys        []chord       // the first is shown
	icon, hint  string        // for the toolbar
	run         func()
	enabled     func() bool // nil: always
	checked     func() bool // nil: never
	group       bool        // whether a separator comes before it
}

// chord is a key with its modifiers.
type chord struct {
	key       fyne.KeyName
	modifiers fyne.KeyModifier
}

func key(names ...fyne.KeyName) []chord { return with(0, names...) }

func ctrl(names ...fyne.KeyName) []chord { return with(fyne.KeyModifierShortcutDefault, names...) }

func ctrlShift(name fyne.KeyName) []chord {
	return with(fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift, name)
}

func with(modifiers fyne.KeyModifier, names ...fyne.KeyName) (chords []chord) {
	for _, name := range names {
		chords = append(chords, chord{name, modifiers})
	}
	return chords
}

func (c *command) isEnabled() bool { return c.enabled == nil || c.enabled() }

func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

func (c *command) label() string {
	if c.detail == nil {
		return c.title
	}
	return strings.TrimSpace(c.title + " " + c.detail())
}

func (k chord) shortcut() fyne.Shortcut {
	switch k { // Fyne names these two itself
	case ctrl(fyne.KeyZ)[0]:
		return &fyne.ShortcutUndo{}
	case ctrl(fyne.KeyY)[0]:
		return &fyne.ShortcutRedo{}
	}
	return &desktop.CustomShortcut{KeyName: k.key, Modifier: k.modifiers}
}

func (k chord) String() string {
	name := string(k.key)
	if k.modifiers&fyne.KeyModifierShift != 0 {
		name = "Shift+" + name
	}
	switch {
	case k.modifiers&fyne.KeyModifierControl != 0:
		return "Ctrl+" + name
	case k.modifiers&fyne.KeyModifierSuper != 0:
		return "Cmd+" + name
	}
	return name
}

// toggle switches a field of the workspace between two values.
func toggle[T comparable](e *editor.Editor, c command, field func(*editor.Workspace) *T, on, off T) *command {
	c.checked = func() bool {
		w := e.Workspace()
		return *field(&w) == on
	}
	c.run = func() {
		value := on
		if c.checked() {
			value = off
		}
		e.Arrange(func(w *editor.Workspace) { *field(w) = value })
	}
	return &c
}

func (c *command) tooltip() string {
	text := strings.TrimSuffix(c.label(), "…")
	if len(c.keys) > 0 {
		text += " (" + c.keys[0].String() + ")"
	}
	if c.hint != "" {
		text += "\n" + c.hint + "."
	}
	return text
}
