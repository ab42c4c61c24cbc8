package ui

import (
	"cmp"
	"fmt"
	"path/filepath"

	"monge/engine/lut"
	"monge/engine/shoot"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/panel"
)

func (w *window) imagePath() string {
	p := w.editor.Project()
	return p.Images[p.Current].Path
}

func (w *window) exportFolder() string { return w.app.folder(exportFolderKey, w.workFolder()) }

func (w *window) export() {
	if w.inMaterialMode() {
		w.exportMaterial()
		return
	}
	f := w.newExportForm(editor.Stem(w.imagePath())+"-monge", w.exportFolder(), pictureTypes, cmp.Or(w.exportPath, w.imagePath()))
	size := w.editor.SizeOf(editor.TheImage)
	f.show("Export", func(path string, overwrite bool) {
		w.exportPath = path
		w.editor.Export(path, overwrite)
	}, f.outputSettings(), caption(fmt.Sprintf("%d × %d pixels. You can go on editing while it is written.", size.X, size.Y)))
}

func (w *window) exportMask(subject editor.Subject) {
	p := w.editor.Project()
	w.askToWrite("Export Mask", editor.Stem(subject.In(&p).Path)+"-labels.png", func(path string) { w.editor.ExportMask(subject, path) })
}

// shootExport is where a shoot went and in what format, so that running it again finds what is up to date.
type shootExport struct{ from, to, extension string }

func (w *window) exportAll() {
	p := w.editor.Project()
	last := w.lastShoot
	if from := filepath.Dir(p.Images[0].Path); from != last.from {
		last = shootExport{from: from, to: filepath.Join(from, "monge")}
	}
	types := append([]fileType{{"As each image", []string{""}, nil}}, pictureTypes...)
	f := w.newExportForm("", last.to, types, last.extension)
	f.show("Export "+panel.Count(len(p.Images), "Image"), func(folder string, _ bool) {
		plan, err := shoot.NewPlan(w.editor.Project(), folder, f.extension())
		if w.failed(err) {
			return
		}
		w.lastShoot = shootExport{last.from, folder, f.extension()}
		existing := plan.Existing()
		if len(existing) == 0 {
			w.editor.ExportAll(plan, folder, false)
			return
		}
		control.Ask(w.Canvas(), "Replace "+panel.Count(len(existing), "file")+"?",
			fmt.Sprintf("%s already holds some of the names, such as %s. Files that are up to date are left as they are.", folder, filepath.Base(existing[0])),
			cancel, control.Action{Title: "Replace", Run: func() { w.editor.ExportAll(plan, folder, true) }})
	}, f.outputSettings(), caption("Each image is written as the window shows it, at its own strength."))
}

var lutTypes = []fileType{{"Cube, for Resolve, Premiere, OBS and most others", []string{".cube"}, nil}, {"Hald PNG, 16 bits", []string{".png"}, nil}}

func (w *window) exportLUT() {
	f := w.newExportForm(w.name(), w.exportFolder(), lutTypes, "")
	size := control.NewSlider("Size", "", control.Scale{Min: lut.MinSize, Max: lut.MaxSize, Default: lut.DefaultCubeSize, Whole: true}, func(float64) { f.sync() })
	size.InLine(titleWidth)
	isCube := func() bool { return f.format.Index() == 0 }
	text := "A LUT holds the change of color at the present strength, without the cleanup of noise. View > LUT Only shows it."
	if len(w.editor.Project().Labels) > 0 {
		text += " A LUT can't hold regions, so each label with a look of its own gets a LUT and a matte, named after it."
	}
	f.show("Export LUT", func(path string, overwrite bool) {
		nodes := 0 // Hald's own
		if isCube() {
			nodes = int(size.Value())
		}
		w.editor.ExportLUT(path, nodes, overwrite)
	}, panel.When(isCube, panel.Part{CanvasObject: size.Container}), caption(text))
}
