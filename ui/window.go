package ui

import (
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/panel"
	"monge/ui/theme"
)

// window shows one editor.
type window struct {
	fyne.Window
	app      *application
	editor   *editor.Editor
	commands []*command
	menus    string // what the menu bar was last built from

	content   panel.Part
	sources   *panel.Sources
	stage     *panel.Stage
	filmstrip panel.Part
	toolbar   panel.Part
	toasts    *control.Toasts
	hints     *control.Hints

	syncing, again bool
	dialogSync     func() // of a dialog that shows a part of the project; nil if there is none
	exportPath     string // of the last export, whose format the next one starts from
	lastShoot      shootExport
}

func (a *application) newWindow() *window {
	w := &window{Window: a.NewWindow("Monge"), app: a, editor: editor.New(fyne.Do), toasts: control.NewToasts()}
	a.windows = append(a.windows, w)
	w.hints = control.NewHints(w.Canvas())
	w.commands = w.commandTable()
	w.build()
	w.editor.OnChange, w.editor.OnMessage, w.editor.OnAdded, w.editor.OnConflict = w.sync, w.tell, a.remember, w.conflict
	if err := w.editor.KeepSafeIn(a.storage(recoveryFolder)); err != nil {
		w.tell(editor.Message{Level: editor.Notice, Text: "Your work can't be recovered after a crash, so save often: " + err.Error()})
	}
	w.listenToKeys()
	w.SetOnDropped(w.dropped)
	w.SetCloseIntercept(func() { w.requestClose(func() {}) })
	w.SetPadded(false)
	w.SetContent(container.NewStack(w.content.CanvasObject, w.hints.Container))
	w.sync()
	w.Resize(fyne.NewSize(float32(a.Preferences().IntWithFallback(widthKey, 1280)), float32(a.Preferences().IntWithFallback(heightKey, 720))))
	w.Show()
	return w
}

func (w *window) build() {
	e, preferences := w.editor, w.app.Preferences()
	host := panel.Host{Canvas: w.Canvas(), Choose: w.choose, ImportMask: w.importMask, ExportMask: w.exportMask}
	plot := panel.Colors(e, w.Canvas(), preferences.BoolWithFallback(plotKey, true), func(open bool) { preferences.SetBool(plotKey, open) })
	w.sources = panel.NewSources(e, host, plot)
	w.stage = panel.NewStage(e, host, w.welcome())
	w.filmstrip = panel.Filmstrip(e, host)
	w.toolbar = w.newToolbar()
	zoomed := func() {
		if !w.syncing {
			w.toolbar.Sync()
		}
	}
	w.stage.Image.OnZoom, w.stage.Reference.OnZoom = zoomed, zoomed

	working, rule := func() bool { return !w.blank() }, func() panel.Part { return panel.Part{CanvasObject: control.Rule()} }
	left := panel.When(working, panel.Beside(w.sources.Part, rule()))
	middle := panel.Stack(0, panel.Troubles(e, w.locate), panel.Grow(w.stage.Part, w.toasts.Container), w.filmstrip)
	right := panel.When(working, panel.Beside(rule(), panel.Inspector(e, w.materialPanel())))
	body := panel.Grow(panel.Beside(left, panel.Grow(middle), right))
	w.content = panel.Stack(0, w.toolbar, body, panel.StatusLine(e))
}

// blank reports whether the project has no file yet.
func (w *window) blank() bool {
	p := w.editor.Project()
	return len(p.Files()) == 0
}

// sync restates the whole window from the editor.
func (w *window) sync() {
	if w.again = true; w.syncing {
		return
	}
	w.syncing = true
	for w.again {
		w.again = false
		w.content.Sync()
		control.Arrange(w.content.CanvasObject)
	}
	w.toolbar.Sync() // the zoom follows from the layout
	if w.dialogSync != nil {
		w.dialogSync()
	}
	w.syncMenus()
	if title := w.title(); title != w.Title() {
		w.SetTitle(title)
	}
	w.syncing = false
}

func (w *window) title() string {
	if w.blank() && w.editor.Path() == "" {
		return "Monge"
	}
	name := editor.Name(w.editor.Project(), w.editor.Path())
	if w.editor.Path() != "" {
		name = filepath.Base(w.editor.Path())
	}
	if w.editor.Unsaved() {
		name += " (edited)"
	}
	return name + " - Monge"
}

func (w *window) tell(message editor.Message) {
	toast := map[editor.Level]control.Toast{
		editor.Done:    {Icon: "check", Color: theme.Accent, Life: 5 * time.Second},
		editor.Notice:  {Icon: "info", Color: theme.Warning, Life: 12 * time.Second},
		editor.Failure: {Icon: "warning", Color: theme.Error},
	}[message.Level]
	toast.Text = panel.Sentence(message.Text)
	w.toasts.Add(toast)
}

// conflict offers to replace the files that stopped an export. The user has gone on editing, so it blocks nothing.
func (w *window) conflict(err error, replace func()) {
	w.toasts.Add(control.Toast{
		Text: panel.Sentence(err.Error()) + " Nothing was written.", Icon: "warning", Color: theme.Warning,
		Actions: []control.Action{{Title: "Replace the Files", Run: replace}},
	})
}

// failed tells the user of an error, if there is one.
func (w *window) failed(err error) bool {
	if err != nil {
		w.tell(editor.Message{Level: editor.Failure, Text: err.Error()})
	}
	return err != nil
}

// close ends the window without asking.
func (w *window) close() {
	size := w.Canvas().Size()
	w.app.Preferences().SetInt(widthKey, int(size.Width))
	w.app.Preferences().SetInt(heightKey, int(size.Height))
	w.app.windows = slices.DeleteFunc(w.app.windows, func(other *window) bool { return other == w })
	w.Hide() // canceled work may take a moment to clean up
	w.hints.Close()
	w.editor.Close()
	w.Close()
}
