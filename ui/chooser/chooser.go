// Package chooser asks for paths: through the desktop's own file dialog where there is one, and else through ours.
//
// It never opens or creates a file. Fyne's save dialog can't be used, because it empties the file that is chosen.
package chooser

import (
	"fyne.io/fyne/v2"
)

// Kind is what is asked for.
type Kind int

// The kinds.
const (
	OneFile Kind = iota
	Files
	Folder
	NewFile
)

// Request describes a dialog.
type Request struct {
	Kind       Kind
	Title      string
	Folder     string   // to start in
	Name       string   // of a NewFile
	Extensions []string // in lowercase, with their dots; nil shows all files
}

// Show asks, and calls chosen unless the user cancels. The user has agreed to replace a NewFile that exists.
func Show(window fyne.Window, request Request, chosen func(paths []string)) {
	ask := native(window, request)
	go func() {
		paths, err := ask()
		fyne.Do(func() {
			if err != nil {
				browse(window.Canvas(), request, chosen)
			} else if len(paths) > 0 {
				chosen(paths)
			}
		})
	}()
}
