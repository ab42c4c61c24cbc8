package ui

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/editor"
)

// The titles of the commands that the menu treats specially.
const (
	openRecent = "Open Recent"
	quit       = "Quit"
)

func (w *window) command(title string) *command {
	return w.commands[slices.IndexFunc(w.commands, func(c *command) bool { return c.title == title })]
}

// asking reports whether a dialog or a menu covers the window.
func (w *window) asking() bool { return w.Canvas().Overlays().Top() != nil }

// do runs a command if it applies now. Fyne sends shortcuts whatever the state of their menu items.
func (w *window) do(c *command) {
	if c.isEnabled() && !w.asking() {
		w.Canvas().Unfocus() // a number that is being typed counts
		c.run()
	}
}

// syncMenus builds the menu bar again if any item has changed.
func (w *window) syncMenus() {
	state := fmt.Sprint(w.app.recent())
	for _, c := range w.commands {
		state += fmt.Sprint(c.label(), c.isEnabled(), c.isChecked())
	}
	if state == w.menus {
		return
	}
	w.menus = state
	bar := fyne.NewMainMenu()
	for i, c := range w.commands {
		if i == 0 || c.menu != w.commands[i-1].menu {
			bar.Items = append(bar.Items, fyne.NewMenu(c.menu))
		}
		menu := bar.Items[len(bar.Items)-1]
		if c.group {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		menu.Items = append(menu.Items, w.menuItem(c))
	}
	w.SetMainMenu(bar)
}

func (w *window) menuItem(c *command) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: c.label(), Disabled: !c.isEnabled(), Checked: c.isChecked(), IsQuit: c.title == quit, Action: func() { w.do(c) }}
	// The menu bar of macOS would take a plain key away from whatever is being typed.
	if len(c.keys) > 0 && (c.keys[0].modifiers != 0 || runtime.GOOS != "darwin") {
		item.Label, item.Shortcut = item.Label+"     ", c.keys[0].shortcut() // Fyne leaves no gap between them
	}
	if c.title == openRecent {
		item.Action, item.ChildMenu = nil, fyne.NewMenu("")
		for _, path := range w.app.recent() {
			item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItem(withFolder(path), func() { w.open(editor.AsNeeded, []string{path}) }))
		}
		if len(item.ChildMenu.Items) == 0 {
			item.ChildMenu, item.Disabled = nil, true
		}
	}
	return item
}

// withFolder is enough of a path to tell it from others of the same name.
func withFolder(path string) string {
	return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
}

func (w *window) listenToKeys() {
	for _, c := range w.commands {
		for _, k := range c.keys {
			if k.modifiers != 0 {
				w.Canvas().AddShortcut(k.shortcut(), func(fyne.Shortcut) { w.do(c) })
			}
		}
	}
	w.Canvas().SetOnTypedKey(w.typed)
	if keyboard, ok := w.Canvas().(desktop.Canvas); ok {
		keyboard.SetOnKeyDown(func(event *fyne.KeyEvent) { w.held(event.Name, !w.asking()) })
		keyboard.SetOnKeyUp(func(event *fyne.KeyEvent) { w.held(event.Name, false) })
	}
}

func (w *window) typed(event *fyne.KeyEvent) {
	for _, c := range w.commands {
		if slices.Contains(c.keys, chord{key: event.Name}) {
			w.do(c)
		}
	}
	labels := w.editor.Project().Labels
	if n := strings.Index("123456789", string(event.Name)); len(event.Name) == 1 && n >= 0 && n < len(labels) {
		w.editor.Arrange(func(w *editor.Workspace) { w.Label = labels[n].Key })
	}
}

// held handles the keys that count for as long as they are down.
func (w *window) held(name fyne.KeyName, down bool) {
	switch name {
	case fyne.KeyO, fyne.KeyBackslash:
		driver, ok := w.app.Driver().(desktop.Driver)
		down = down && (!ok || driver.CurrentKeyModifiers() == 0) // not Ctrl+O
		w.editor.Arrange(func(w *editor.Workspace) { w.Original = down })
	case fyne.KeySpace:
		w.editor.Arrange(func(w *editor.Workspace) { w.Panning = down })
	}
}
