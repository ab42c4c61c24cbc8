// Package ui is the window: it wires the editor to the panels, and holds the commands and the dialogs.
package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"monge/ui/editor"
	_ "monge/ui/locale" // before Fyne reads the locale
	"monge/ui/theme"
)

const appID = "app.monge.Monge"

// ErrNoDisplay says that no window can be opened.
var ErrNoDisplay = errors.New("there is no display to open the window on; \"monge --help\" lists the commands that need none")

// Run opens the window on some pictures or a project, and returns when the last window has closed.
// It must be called from the main goroutine.
func Run(files []string) error {
	if !hasDisplay() {
		return ErrNoDisplay
	}
	a := newApplication()
	w := a.newWindow()
	a.Lifecycle().SetOnStarted(func() {
		w.open(editor.AsNeeded, files)
		a.offerLeftovers(w)
	})
	a.Run()
	for _, w := range a.windows { // a signal has ended the application
		w.editor.Stop()
	}
	return nil
}

// application is what the windows share.
type application struct {
	fyne.App
	windows []*window
}

func newApplication() *application {
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: "Monge", Icon: theme.AppIcon, Migrations: map[string]bool{"fyneDo": true}})
	a := &application{App: app.NewWithID(appID)}
	a.Settings().SetTheme(theme.Theme{})
	a.SetIcon(theme.AppIcon)
	return a
}

// storage is a folder of the application's own.
func (a *application) storage(name string) string {
	return filepath.Join(a.Storage().RootURI().Path(), name)
}

// quit closes the windows one by one, and stops at the first that the user keeps.
func (a *application) quit() {
	if len(a.windows) > 0 {
		a.windows[len(a.windows)-1].requestClose(a.quit)
	}
}

// The keys of the preferences.
const (
	widthKey        = "width"
	heightKey       = "height"
	plotKey         = "plot"
	recentKey       = "recent"
	openFolderKey   = "open folder"
	exportFolderKey = "export folder"
)

const mostRecent = 10

func (a *application) recent() []string { return a.Preferences().StringList(recentKey) }

// remember puts a file at the top of the recent ones, and its folder in the next file dialog.
func (a *application) remember(path string) {
	recent := append([]string{path}, slices.DeleteFunc(slices.Clone(a.recent()), func(other string) bool { return other == path })...)
	a.Preferences().SetStringList(recentKey, recent[:min(len(recent), mostRecent)])
	a.Preferences().SetString(openFolderKey, filepath.Dir(path))
}

// folder is the remembered one if it is still there, or else the first of the others that is, or else the user's home.
func (a *application) folder(key string, others ...string) string {
	for _, folder := range append([]string{a.Preferences().String(key)}, others...) {
		if exists(folder) {
			return folder
		}
	}
	home, _ := os.UserHomeDir() // the dialog copes with none
	return home
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
