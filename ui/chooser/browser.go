package chooser

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"monge/ui/control"
	"monge/ui/theme"
)

// browser is our own file dialog: a folder's listing, and a line for a name or a whole path.
type browser struct {
	Request
	canvas fyne.Canvas
	chosen func([]string)

	entries []entry
	picked  []string // names, when there are several
	place   *control.Text
	problem *control.Text
	list    *widget.List
	name    *control.Entry
	dialog  *control.Dialog
}

type entry struct {
	name   string
	folder bool
}

// sortKey puts folders first.
func (e entry) sortKey() string { return strconv.FormatBool(!e.folder) + strings.ToLower(e.name) }

// row is one line of the listing.
type row struct {
	*control.Tile
	icon *control.Icon
	name *control.Text
}

func browse(c fyne.Canvas, request Request, chosen func([]string)) {
	b := &browser{
		Request: request, canvas: c, chosen: chosen, name: control.NewEntry(request.Name),
		place: control.NewElasticText("", control.Body), problem: control.NewElasticText("", control.Caption.In(theme.Error)),
	}
	rows := map[fyne.CanvasObject]row{}
	b.list = widget.NewList(func() int { return len(b.entries) }, func() fyne.CanvasObject {
		r := row{icon: control.NewIcon("file", theme.Muted, theme.IconSize), name: control.NewElasticText("", control.Body)}
		r.Tile = control.NewTile(control.Inset(theme.Gap, 3, control.Row(theme.Gap, r.icon.Container, control.Grow(r.name))), nil)
		rows[r.Tile] = r
		return r.Tile
	}, func(i widget.ListItemID, o fyne.CanvasObject) { b.fill(rows[o], b.entries[i]) })
	b.list.HideSeparators = true
	b.name.PlaceHolder = map[Kind]string{
		OneFile: "A name or a path", NewFile: "A name or a path", Folder: "A path, or nothing for this folder",
		Files: "A name or a path; Ctrl-click for several, or nothing for this whole folder",
	}[request.Kind]
	b.name.OnSubmitted = func(string) { b.accept() }
	up := control.NewIconButton("up", "", func() { b.enter(filepath.Dir(b.Folder)) })
	home := control.NewButton("Home", control.Quiet, func() { b.enter(expand("~")) })
	listing := control.Sized(560, min(300, c.Size().Height-260), control.On(theme.Well, theme.Radius, control.Inset(3, 3, b.list)))
	content := control.Column(6, control.Row(theme.Gap, up, control.Grow(b.place), home), listing, b.name, b.problem)
	verb := map[Kind]string{OneFile: "Open", Files: "Open", Folder: "Choose", NewFile: "Save"}[request.Kind]
	b.dialog = control.ShowDialog(c, request.Title, content, control.Action{Title: "Cancel"}, control.Action{Title: verb})
	b.dialog.Accept.OnTap = b.accept
	b.enter(request.Folder)
	b.name.Select(c)
}

func (b *browser) fill(r row, e entry) {
	if e.folder {
		r.icon.Set("folder", theme.Accent)
	} else {
		r.icon.Set("file", theme.Muted)
	}
	r.name.SetText(e.name)
	r.SetSelected(slices.Contains(b.picked, e.name))
	r.OnTap = func() { b.tapped(e) }
}

func (b *browser) tapped(e entry) {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	adding := ok && b.Kind == Files && driver.CurrentKeyModifiers() != 0
	switch at := slices.Index(b.picked, e.name); {
	case e.folder:
		b.enter(filepath.Join(b.Folder, e.name))
		return
	case adding && at >= 0:
		b.picked = slices.Delete(b.picked, at, at+1)
	case adding:
		b.picked = append(b.picked, e.name)
	case at >= 0 && len(b.picked) == 1: // a second click
		b.accept()
		return
	default:
		b.picked = []string{e.name}
	}
	b.name.Replace(strings.Join(b.picked, ", "))
	b.list.Refresh()
}

func (b *browser) enter(folder string) {
	found, err := os.ReadDir(folder)
	if err != nil {
		b.problem.SetText(err.Error())
		return
	}
	b.Folder, b.entries, b.picked = folder, nil, nil
	for _, f := range found {
		e := entry{f.Name(), f.IsDir() || f.Type() == os.ModeSymlink && isFolder(filepath.Join(folder, f.Name()))}
		wanted := b.Kind != Folder && (b.Extensions == nil || slices.Contains(b.Extensions, strings.ToLower(filepath.Ext(e.name))))
		if (e.folder || wanted) && !strings.HasPrefix(e.name, ".") {
			b.entries = append(b.entries, e)
		}
	}
	slices.SortFunc(b.entries, func(x, y entry) int {
		return strings.Compare(x.sortKey(), y.sortKey())
	})
	if b.Kind != NewFile {
		b.name.Replace("")
	}
	b.place.SetText(folder)
	b.problem.SetText("")
	b.list.Refresh()
	b.list.ScrollToTop()
}

func (b *browser) accept() {
	paths := []string{Resolve(b.Folder, b.name.Text)}
	if len(b.picked) > 1 && b.name.Text == strings.Join(b.picked, ", ") {
		paths = nil
		for _, name := range b.picked {
			paths = append(paths, filepath.Join(b.Folder, name))
		}
	}
	finish := func() {
		b.dialog.Close()
		b.chosen(paths)
	}
	_, err := os.Stat(paths[0])
	switch folder := isFolder(paths[0]); {
	case folder && (b.Kind == Folder || b.Kind == Files && b.name.Text == ""):
		finish()
	case folder:
		b.enter(paths[0])
		b.name.Replace(b.Name)
	case b.Kind == NewFile && err == nil:
		ConfirmReplace(b.canvas, paths[0], finish)
	case b.Kind == NewFile || err == nil && b.Kind != Folder:
		finish()
	default:
		b.problem.SetText("Not found: " + paths[0])
	}
}

// ConfirmReplace asks before a file is replaced.
func ConfirmReplace(c fyne.Canvas, path string, replace func()) {
	control.Ask(c, "Replace "+filepath.Base(path)+"?", "A file of this name is already in "+filepath.Dir(path)+".",
		control.Action{Title: "Cancel"}, control.Action{Title: "Replace", Run: replace})
}

// Resolve is the path that a user means by what they typed in a folder: a name, a path, or one that starts with "~".
func Resolve(folder, typed string) string {
	if typed = expand(typed); filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}

func expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
