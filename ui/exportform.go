package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"monge/engine/project"
	"monge/ui/chooser"
	"monge/ui/control"
	"monge/ui/panel"
	"monge/ui/theme"
)

// fileType is a format that can be written. Its first extension is the one that we give.
type fileType struct {
	title      string
	extensions []string
	settings   []string // those of the output settings that only some formats have
}

var pictureTypes = []fileType{
	{"JPEG", []string{".jpg", ".jpeg"}, []string{"quality"}},
	{"PNG", []string{".png"}, []string{"depth"}},
	{"TIFF", []string{".tif", ".tiff"}, []string{"depth"}},
	{"WebP", []string{".webp"}, []string{"quality"}},
}

// typeOf is the index of the type that a name's extension says, or -1.
func typeOf(types []fileType, name string) int {
	return slices.IndexFunc(types, func(t fileType) bool { return slices.Contains(t.extensions, strings.ToLower(filepath.Ext(name))) })
}

// exportForm is a dialog that asks where to write, in what format and with what settings.
type exportForm struct {
	window       *window
	types        []fileType
	name, folder *control.Entry // name is nil when a whole folder is written
	format       *control.Choice
	rows         []panel.Part
	sync         func()
}

const (
	titleWidth = 84
	helpWidth  = control.DialogWidth - titleWidth - theme.Gap
)

func formRow(title string, o fyne.CanvasObject) panel.Part {
	return panel.Part{CanvasObject: control.Row(theme.Gap, control.Sized(titleWidth, 0, control.NewText(title, control.Body)), control.Grow(o))}
}

// newExportForm starts with a name, or none for a folder, and the type that an extension says.
func (w *window) newExportForm(name, folder string, types []fileType, extension string) *exportForm {
	f := &exportForm{window: w, types: types, folder: control.NewEntry(folder), sync: func() {}}
	var titles []string
	for _, t := range types {
		titles = append(titles, t.title)
	}
	f.format = control.NewChoice(titles, func(int) {
		if f.name != nil {
			f.name.Replace(f.stem() + f.extension())
		}
		f.sync()
	})
	f.format.SetIndex(max(0, typeOf(types, extension)))
	if name != "" {
		f.name = control.NewEntry(name + f.extension())
		f.name.OnChanged = func(name string) {
			if at := typeOf(types, name); at >= 0 {
				f.format.SetIndex(at)
				f.sync()
			}
		}
		f.rows = append(f.rows, formRow("Name", f.name))
	}
	browse := control.NewButton("Choose…", control.Plain, func() {
		request := chooser.Request{Kind: chooser.Folder, Title: "Export To", Folder: w.app.folder("", f.folderPath(), filepath.Dir(f.folderPath()))}
		chooser.Show(w.Window, request, func(paths []string) { f.folder.Replace(paths[0]) })
	})
	f.rows = append(f.rows, formRow("Folder", control.Row(theme.Gap, control.Grow(f.folder), browse)))
	if len(types) > 1 {
		f.rows = append(f.rows, formRow("Format", f.format.Tile))
	}
	return f
}

func (f *exportForm) extension() string { return f.types[f.format.Index()].extensions[0] }

func (f *exportForm) stem() string {
	if typeOf(f.types, f.name.Text) < 0 {
		return f.name.Text
	}
	return strings.TrimSuffix(f.name.Text, filepath.Ext(f.name.Text))
}

func (f *exportForm) folderPath() string {
	return chooser.Resolve(f.window.workFolder(), f.folder.Text)
}

func (f *exportForm) path() string {
	switch {
	case f.name == nil:
		return f.folderPath()
	case typeOf(f.types, f.name.Text) < 0:
		return chooser.Resolve(f.folderPath(), f.name.Text+f.extension())
	}
	return chooser.Resolve(f.folderPath(), f.name.Text)
}

// outputSettings has the controls that apply to the chosen format.
func (f *exportForm) outputSettings() panel.Part {
	var parts []panel.Part
	for _, s := range project.SettingsOf[project.OutputSettings]() {
		has := func(t fileType) bool { return slices.Contains(t.settings, s.Name) }
		form := panel.Form[project.OutputSettings]{
			Editor: f.window.editor, Indent: titleWidth, Explain: helpWidth,
			In: func(p *project.Project) *project.OutputSettings { return &p.Output }, Only: func(name string) bool { return name == s.Name },
		}
		applies := func() bool {
			chosen := f.types[f.format.Index()]
			return has(chosen) || chosen.settings == nil || !slices.ContainsFunc(f.types, has)
		}
		parts = append(parts, panel.When(applies, form.Part()))
	}
	return panel.Stack(theme.Gap, parts...)
}

func caption(text string) panel.Part {
	return panel.Part{CanvasObject: control.Row(theme.Gap, control.Space(titleWidth), control.NewParagraph(text, control.Caption, helpWidth))}
}

// show asks, with more parts below the rows. A file is written only once the user has agreed to replace any that is there.
func (f *exportForm) show(title string, write func(path string, overwrite bool), more ...panel.Part) {
	w := f.window
	content := panel.Stack(theme.Gap+2, append(f.rows, more...)...)
	content.Sync()
	dialog := control.ShowDialog(w.Canvas(), title, content.CanvasObject, cancel, control.Action{Title: "Export"})
	f.sync = func() {
		content.Sync()
		dialog.Accept.SetEnabled(f.name == nil || f.stem() != "")
		dialog.Fit()
	}
	dialog.Accept.OnTap = func() {
		path := f.path()
		start := func(overwrite bool) {
			dialog.Close()
			if f.name != nil {
				w.app.Preferences().SetString(exportFolderKey, filepath.Dir(path))
			}
			write(path, overwrite)
		}
		switch folder := filepath.Dir(path); {
		case f.name != nil && !exists(folder):
			control.Ask(w.Canvas(), "Make the folder?", folder+" does not exist yet.", cancel, control.Action{Title: "Make It", Run: func() {
				_ = os.MkdirAll(folder, 0o777) // the export says why, if it fails
				start(false)
			}})
		case f.name == nil || !exists(path):
			start(false)
		case w.editor.IsInput(path):
			control.Ask(w.Canvas(), "Replace your original?", path+" is one of this project's own files. If you replace it, the original is gone.",
				cancel, control.Action{Title: "Replace", Run: func() { start(true) }}, control.Action{Title: "Keep It"})
		default:
			chooser.ConfirmReplace(w.Canvas(), path, func() { start(true) })
		}
	}
	w.dialogSync, dialog.OnClose = f.sync, func() { w.dialogSync = nil }
	first := cmp.Or(f.name, f.folder)
	first.OnSubmitted = func(string) { dialog.Accept.Tapped(nil) }
	f.folder.OnSubmitted = first.OnSubmitted
	first.Select(w.Canvas())
}
