package panel

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

func kindTitle(kind material.Kind) string {
	return strings.ToUpper(kind.String()[:1]) + kind.String()[1:]
}

// isLock reports whether a setting of material mode has its control in the list of maps.
func isLock(name string) bool { return strings.HasPrefix(name, "lock_") }

// nameOf is what the panels call a picture: its file's name, or a material's folder's.
func nameOf(picture project.Picture) string {
	if picture.Maps != nil {
		return editor.Title(picture) + " (material)"
	}
	return filepath.Base(picture.Path)
}

// materialUses reports whether a setting of material mode has any effect.
func materialUses(p project.Project, name string) bool {
	photos := len(p.References) == 0 || slices.ContainsFunc(p.References, func(r project.Reference) bool { return r.Maps == nil })
	return name != "relief" || photos && !p.Material.LockNormal
}

func hasMaterial(e *editor.Editor) bool {
	return e.Project().Mode == project.ModeMaterial && len(e.Project().Images) > 0
}

func mapsOf(e *editor.Editor, subject editor.Subject) []project.Map {
	p := e.Project()
	return mapset.MapsOf(*subject.In(&p))
}

// Maps is the section that lists a material's maps: which file each was found in, which one is shown, and which are locked.
func Maps(e *editor.Editor, c fyne.Canvas) Part {
	rows := []Part{mapRow(e, editor.Lit, "Lit", "All the maps together. Drag the light over them.", Stack(0, Part{CanvasObject: control.Sized(0, 28, control.Grow())}))}
	for kind := range material.Kinds {
		file, lock := control.NewElasticText("", control.Caption.Aligned(fyne.TextAlignTrailing)), lockButton(e, kind)
		rows = append(rows, mapRow(e, kind, kindTitle(kind), "Show this map, before and after.", Part{control.Row(2, control.Grow(file), lock.CanvasObject), func() {
			file.SetText(describeMap(mapsOf(e, editor.TheImage), kind))
			lock.Sync()
		}}))
	}
	files := control.NewIconButton("folder", "See and correct what each file was taken for", func() { CorrectMaps(e, c, editor.TheImage) })
	list := Stack(theme.Gap, Stack(0, rows...), follow(e))
	return When(func() bool { return hasMaterial(e) }, Part{control.NewSection("Maps", true, list.CanvasObject, files).Container, list.Sync})
}

func mapRow(e *editor.Editor, shown material.Kind, title, hint string, rest Part) Part {
	face := control.Row(theme.Gap, control.Space(1), control.NewText(title, control.Body), control.Grow(rest.CanvasObject))
	row := control.NewTile(face, func() { e.Arrange(func(w *editor.Workspace) { w.Map = shown }) })
	row.Hint = hint
	return Part{row, func() {
		row.SetSelected(e.Workspace().Map == shown)
		rest.Sync()
	}}
}

// describeMap names the file of a kind, without the start that it shares with the others.
func describeMap(maps []project.Map, kind material.Kind) string {
	holder, found := mapset.Holder(maps, kind)
	if _, hasHeight := mapset.Holder(maps, material.Height); !found && kind == material.Normal && hasHeight {
		return "from height"
	} else if !found {
		return "none"
	}
	return mapset.ShortName(holder.Path)
}

func lockButton(e *editor.Editor, kind material.Kind) Part {
	settings := project.SettingsOf[project.MaterialSettings]()
	lock := settings[slices.IndexFunc(settings, func(s project.Setting) bool { return s.Name == "lock_"+kind.String() })]
	button := control.NewIconButton("lock", lock.Help, func() {
		e.Edit("Lock "+kindTitle(kind), func(p *project.Project) { lock.Set(&p.Material, 1-lock.Get(&p.Material)) })
	})
	return Part{button, func() {
		p := e.Project()
		_, found := mapset.Holder(mapsOf(e, editor.TheImage), kind)
		button.SetEnabled(found || kind < material.Height) // the others are made where a reference calls for them
		icon := "unlocked"
		if lock.Get(&p.Material) != 0 {
			icon = "lock"
		}
		button.SetIcon(icon)
		button.SetLit(icon == "lock")
	}}
}

// CorrectMaps lists the files of a material with their roles, to be changed.
func CorrectMaps(e *editor.Editor, c fyne.Canvas, subject editor.Subject) {
	const roleWidth, mostHeight = 160, 340
	var titles []string
	for _, role := range mapset.Roles {
		titles = append(titles, role.Title)
	}
	maps, list := slices.Clone(mapsOf(e, subject)), control.Column(4)
	for i, m := range maps {
		role := control.NewChoice(titles, func(index int) { maps[i].Role = mapset.Roles[index].Name })
		role.SetIndex(max(0, mapset.RoleIndex(m.Role)))
		name := control.NewElasticText(filepath.Base(m.Path), control.Body)
		list.Objects = append(list.Objects, control.Row(theme.Gap, control.Grow(name), control.Sized(roleWidth, 0, role.Tile)))
	}
	advice := control.NewParagraph("Each file's role was taken from its name. To add a map, drop its file on the material.", control.Caption, control.DialogWidth)
	content := control.Column(theme.Gap, control.Sized(0, min(list.MinSize().Height, mostHeight), container.NewVScroll(list)), advice)
	control.ShowDialog(c, "Map Files", content, control.Action{Title: "Cancel"}, control.Action{Title: "Done", Run: func() { e.SetMaps(subject, maps) }})
}

// follow chooses the map whose edges the smart brush follows.
func follow(e *editor.Editor) Part {
	var names, titles []string
	for kind := range material.Kinds {
		names, titles = append(names, kind.String()), append(titles, kindTitle(kind))
	}
	names[material.Color] = "" // the picture itself
	choice := control.NewChoice(titles, func(index int) { e.Arrange(func(w *editor.Workspace) { w.Follow = names[index] }) })
	choice.Hint = "The map at whose edges a scribble stops growing. Height parts bricks from mortar of the same color."
	row := control.Row(theme.Gap, control.NewText("Brush follows", control.Body), control.Grow(choice.Tile))
	return When(func() bool { return hasMaterial(e) && e.Workspace().Tool == editor.ToolSmart },
		Part{row, func() { choice.SetIndex(max(0, slices.Index(names, e.Workspace().Follow))) }})
}
