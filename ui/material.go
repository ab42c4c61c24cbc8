package ui

import (
	"fmt"
	"path/filepath"
	"slices"

	"monge/engine/mapset"
	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/panel"
	"monge/ui/viewer"
)

func (w *window) inMaterialMode() bool { return w.editor.Project().Mode == project.ModeMaterial }

// materialPanel is the list of maps. It also keeps the lamp on the picture while that is lit.
func (w *window) materialPanel() panel.Part {
	e, maps := w.editor, panel.Maps(w.editor, w.Canvas())
	drag := func(to viewer.Point) {
		e.Arrange(func(w *editor.Workspace) { w.Lamp.X, w.Lamp.Y = float32(to[0]), float32(to[1]) })
	}
	return panel.Part{CanvasObject: maps.CanvasObject, Sync: func() {
		maps.Sync()
		var lamp *viewer.Handle
		if now := e.Workspace(); w.inMaterialMode() && now.Map == editor.Lit {
			lamp = &viewer.Handle{Icon: "light", At: viewer.Point{float64(now.Lamp.X), float64(now.Lamp.Y)}, OnDrag: drag}
		}
		w.stage.Image.SetHandle(lamp)
	}}
}

// exportMaterial asks for a folder, and whether to replace the maps that are in it.
func (w *window) exportMaterial() {
	p := w.editor.Project()
	picture := p.Images[p.Current].Picture
	maps := mapset.MapsOf(picture)
	folder := filepath.Join(w.exportFolder(), editor.Title(picture)+"-monge")
	if filepath.Base(w.exportFolder()) == filepath.Base(folder) { // that of the last export
		folder = w.exportFolder()
	}
	w.newExportForm("", folder, pictureTypes[1:2], "").show("Export Material", func(folder string, _ bool) {
		replace := control.Action{Title: "Replace", Run: func() { w.editor.ExportMaterial(folder, true) }}
		switch paths := mapset.Paths(maps, folder); {
		case slices.ContainsFunc(paths, w.editor.IsInput):
			control.Ask(w.Canvas(), "Replace your originals?", folder+" holds this project's own maps. If you replace them, the originals are gone.",
				cancel, replace, control.Action{Title: "Keep Them"})
		case slices.ContainsFunc(paths, exists):
			control.Ask(w.Canvas(), "Replace the maps?", folder+" already holds maps with these names.", cancel, replace)
		default:
			w.editor.ExportMaterial(folder, false)
		}
	}, caption(fmt.Sprintf("%s, as PNG under their own names. You can go on editing while they are written.", panel.Count(len(mapset.Paths(maps, folder)), "map"))))
}
