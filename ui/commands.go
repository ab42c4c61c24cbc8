package ui

import (
	"fyne.io/fyne/v2"

	"monge/engine/project"
	"monge/ui/editor"
	"monge/ui/panel"
)

func (w *window) commandTable() []*command {
	var table []*command
	for _, menu := range []struct {
		title    string
		commands []*command
	}{{"File", w.fileCommands()}, {"Edit", w.editCommands()}, {"Labels", w.labelCommands()}, {"View", w.viewCommands()}, {"Help", w.helpCommands()}} {
		for _, c := range menu.commands {
			c.menu, table = menu.title, append(table, c)
		}
	}
	return table
}

func (w *window) hasImage() bool { return len(w.editor.Project().Images) > 0 }

func (w *window) isShoot() bool { return len(w.editor.Project().Images) > 1 }

func (w *window) inColorMode() bool { return w.editor.Project().Mode == project.ModeColor }

func (w *window) canExport() bool {
	return editor.Complete(w.editor.Project()) && len(w.editor.Troubles()) == 0
}

func (w *window) canExportAll() bool {
	return editor.Complete(w.editor.Project()) && w.isShoot() && !w.inMaterialMode()
}

func (w *window) fileCommands() []*command {
	working := func() bool { return !w.blank() }
	return []*command{
		{title: "New Project", keys: ctrl(fyne.KeyN), run: func() { w.leave(func() { w.editor.Reset(project.New(), "") }) }},
		{title: "New Window", keys: ctrlShift(fyne.KeyN), run: func() { w.app.newWindow() }},
		{title: "Open…", keys: ctrl(fyne.KeyO), run: w.chooseToOpen},
		{title: openRecent},
		{title: "Recover Unsaved Work…", run: w.recoverWork},
		{title: "Add Images…", group: true, keys: ctrl(fyne.KeyI), run: func() { w.choose(editor.AsMoreImages) }},
		{title: "Add Folder…", run: w.chooseFolder},
		{title: "Add Reference…", keys: ctrl(fyne.KeyR), run: func() { w.choose(editor.AsReferences) }},
		{title: "Use a LUT…", run: w.chooseLook},
		{title: "Save Project", group: true, keys: ctrl(fyne.KeyS), enabled: working, run: func() { w.save(func() {}) }},
		{title: "Save Project As…", keys: ctrlShift(fyne.KeyS), enabled: working, run: func() { w.saveAs(func() {}) }},
		{title: "Export…", group: true, keys: ctrl(fyne.KeyE), hint: "Write the result at full size", enabled: w.canExport, run: w.export},
		{
			title: "Export All…", keys: ctrlShift(fyne.KeyE), hint: "Write every image of the shoot into a folder",
			enabled: w.canExportAll, run: w.exportAll,
		},
		{title: "Export LUT…", keys: ctrl(fyne.KeyL), enabled: func() bool { return w.canExport() && w.inColorMode() }, run: w.exportLUT},
		{title: "Close Window", group: true, keys: ctrl(fyne.KeyW), run: func() { w.requestClose(func() {}) }},
		{title: quit, keys: ctrl(fyne.KeyQ), run: w.app.quit},
	}
}

func (w *window) editCommands() []*command {
	e := w.editor
	mode := func(title string, mode project.Mode, hint string) *command {
		return &command{
			title: title, hint: hint, group: mode == project.ModeColor,
			run: func() { e.SetMode(mode) }, checked: func() bool { return e.Project().Mode == mode },
		}
	}
	step := func(by int) func() { return func() { e.Select(e.Project().Current + by) } }
	crop := w.tool("Crop Reference", editor.ToolCrop, fyne.KeyC, "crop", "Leave a reference's borders and watermarks out")
	crop.enabled = e.CanSwap
	return []*command{
		{
			title: "Undo", detail: e.UndoName, keys: ctrl(fyne.KeyZ), icon: "undo",
			enabled: func() bool { return e.UndoName() != "" }, run: e.Undo,
		},
		{
			title: "Redo", detail: e.RedoName, keys: append(ctrlShift(fyne.KeyZ), ctrl(fyne.KeyY)...), icon: "redo",
			enabled: func() bool { return e.RedoName() != "" }, run: e.Redo,
		},
		mode("Color", project.ModeColor, "Give the image the reference's colors"),
		mode("Texture", project.ModeTexture, "Give the image the reference's grain, pattern and color"),
		mode("Material", project.ModeMaterial, "Make a set of PBR maps look like the reference"),
		{title: "Swap Image and Reference", group: true, keys: key(fyne.KeyX), enabled: e.CanSwap, run: e.Swap},
		crop,
		{title: "Previous Image", group: true, keys: key(fyne.KeyLeft), enabled: w.isShoot, run: step(-1)},
		{title: "Next Image", keys: key(fyne.KeyRight), enabled: w.isShoot, run: step(1)},
		{title: "Stop Solving", group: true, keys: key(fyne.KeyEscape), enabled: w.canExport, run: e.StopPreview},
	}
}

func (w *window) tool(title string, tool editor.Tool, name fyne.KeyName, icon, hint string) *command {
	return &command{
		title: title, keys: key(name), icon: icon, hint: hint, enabled: w.hasImage,
		run: func() { w.editor.Take(tool) }, checked: func() bool { return w.editor.Workspace().Tool == tool },
	}
}

func (w *window) labelCommands() []*command {
	e := w.editor
	selected := func() bool { return e.SelectedLabel() >= 0 }
	label := func() project.Label { return e.Project().Labels[e.SelectedLabel()] }
	resize := func(factor float64) func() {
		return func() { e.Arrange(func(w *editor.Workspace) { w.BrushSize *= factor }) }
	}
	painting := func() bool { return e.Workspace().Tool.Paints() }
	move := w.tool("Move", editor.ToolMove, fyne.KeyV, "move", "Pan the picture and drag the divider")
	move.group = true
	return []*command{
		{title: "New Label", keys: key(fyne.KeyN), enabled: w.hasImage, run: e.AddLabel},
		{title: "Name and Color…", keys: key(fyne.KeyF2), enabled: selected, run: func() { panel.DescribeLabel(e, w.Canvas(), label()) }},
		{title: "Delete Label", keys: key(fyne.KeyDelete), enabled: selected, run: func() { e.RemoveLabel(label().Key) }},
		move,
		w.tool("Smart Brush", editor.ToolSmart, fyne.KeyS, "smart", "Scribble on a region, and the label grows out to its edges"),
		w.tool("Brush", editor.ToolBrush, fyne.KeyB, "brush", "Paint the label exactly where you drag"),
		w.tool("Eraser", editor.ToolEraser, fyne.KeyE, "eraser", "Take labels away"),
		{title: "Smaller Brush", keys: key(fyne.KeyLeftBracket), enabled: painting, run: resize(0.8)},
		{title: "Larger Brush", keys: key(fyne.KeyRightBracket), enabled: painting, run: resize(1.25)},
		{title: "Import the Image's Mask…", group: true, enabled: w.hasImage, run: func() { w.importMask(editor.TheImage) }},
		{
			title:   "Export the Image's Mask…",
			enabled: func() bool { return w.hasImage() && selected() }, run: func() { w.exportMask(editor.TheImage) },
		},
	}
}

func (w *window) viewCommands() []*command {
	e := w.editor
	compare := func(w *editor.Workspace) *editor.Compare { return &w.Compare }
	layout := func(w *editor.Workspace) *editor.Layout { return &w.Layout }
	complete := func() bool { return editor.Complete(e.Project()) }
	zoom := func(factor float64) func() { return func() { w.stage.Active().ZoomBy(factor) } }
	return []*command{
		{title: "Fit", keys: ctrl(fyne.Key0), hint: "Show the whole picture", enabled: w.hasImage, run: func() { w.stage.Active().Fit() }},
		{
			title: "100%", keys: ctrl(fyne.Key1), hint: "Show the very pixels that export writes",
			enabled: w.hasImage, run: func() { w.stage.Active().SetZoom(1) },
		},
		{
			title: "Zoom In", keys: append(ctrl(fyne.KeyEqual, fyne.KeyPlus), key(fyne.KeyEqual, fyne.KeyPlus)...),
			enabled: w.hasImage, run: zoom(1.5),
		},
		{title: "Zoom Out", keys: append(ctrl(fyne.KeyMinus), key(fyne.KeyMinus)...), enabled: w.hasImage, run: zoom(1 / 1.5)},
		toggle(e, command{
			title: "Divider", group: true, keys: key(fyne.KeyD), icon: "divider", enabled: complete,
			hint: "Before on the left, after on the right. Or hold O for the original",
		}, compare, editor.CompareDivider, editor.CompareOff),
		toggle(e, command{
			title: "Side by Side", keys: key(fyne.KeyY), icon: "beside", enabled: complete,
			hint: "Before and after, each whole",
		}, compare, editor.CompareBeside, editor.CompareOff),
		toggle(e, command{
			title: "Reference Beside", group: true, keys: key(fyne.KeyR), icon: "picture", enabled: e.CanSwap,
			hint: "Show the reference large, next to the image",
		}, layout, editor.LayoutBoth, editor.LayoutImage),
		toggle(e, command{title: "Reference Alone", keys: key(fyne.KeyA), enabled: e.CanSwap}, layout, editor.LayoutReference, editor.LayoutImage),
		toggle(e, command{
			title: "Labels", group: true, keys: key(fyne.KeyL), icon: "eye", enabled: w.hasImage,
			hint: "Show the labels over the pictures",
		}, func(w *editor.Workspace) *bool { return &w.Overlay }, true, false),
		toggle(e, command{
			title: "Clipped Pixels", keys: key(fyne.KeyJ), icon: "clipped", enabled: w.hasImage,
			hint: "Mark burnt highlights in red and blocked shadows in blue",
		}, func(w *editor.Workspace) *bool { return &w.Clipped }, true, false),
		toggle(e, command{
			title: "LUT Only", keys: key(fyne.KeyU), icon: "cube", enabled: func() bool { return complete() && w.inColorMode() },
			hint: "Show what an exported LUT gives, without the cleanup that it can't hold",
		}, func(w *editor.Workspace) *editor.Lens { return &w.Lens }, editor.Lens(editor.TableLens{}), nil),
		toggle(e, command{
			title: "Repeat", keys: key(fyne.KeyT), icon: "repeat", enabled: func() bool { return w.hasImage() && !w.inColorMode() },
			hint: "Show the picture 2 × 2 times, to judge its seams",
		}, func(w *editor.Workspace) *bool { return &w.Repeat }, true, false),
	}
}

func (w *window) helpCommands() []*command {
	return []*command{
		{title: "Try an Example", run: w.tryExample},
		{title: "Keyboard Shortcuts", keys: key(fyne.KeyF1), run: w.showShortcuts},
		{title: "About Monge", run: w.showAbout},
	}
}
