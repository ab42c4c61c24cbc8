package editor

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"monge/engine"
	"monge/engine/mapset"
	"monge/engine/project"
)

// materialsIn takes the materials out of some paths: each folder that holds one, and the loose files if they are one.
// If a material is insisted on, the files need not be named like maps, since the user can correct their roles.
func materialsIn(paths []string, insist bool) (materials []project.Picture, others []string) {
	take := func(paths ...string) bool {
		picture, err := mapset.Recognize(paths...)
		if err != nil || !mapset.IsSet(picture) && (!insist || len(picture.Maps) < 2) {
			return false
		}
		if !mapset.HasMaps(picture) {
			mapset.Assign(&picture, 0, mapset.RoleColor)
		}
		materials = append(materials, picture)
		return true
	}
	var loose []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			loose = append(loose, path)
		} else if !take(path) {
			others = append(others, path)
		}
	}
	if !take(loose...) {
		others = append(others, loose...)
	}
	return materials, others
}

// joinMaterial adds a lone file to the current material, in place of the one with its role, if it is named as a map other than
// color. It reports whether it did.
func (e *Editor) joinMaterial(paths []string) bool {
	p := e.Project()
	if len(paths) != 1 || p.Mode != project.ModeMaterial || len(p.Images) == 0 {
		return false
	}
	found, err := mapset.Recognize(paths[0])
	if err != nil || found.Path != paths[0] || !mapset.HasMaps(found) || found.Maps[0].Role == mapset.RoleColor {
		return false
	}
	added := found.Maps[0]
	maps := slices.DeleteFunc(slices.Clone(mapset.MapsOf(*TheImage.In(&p))), func(m project.Map) bool { return m.Role == added.Role || m.Path == added.Path })
	e.SetMaps(TheImage, append(maps, added))
	return true
}

// SetMaps corrects what the files of a material are.
func (e *Editor) SetMaps(s Subject, maps []project.Map) {
	e.Edit("Map Files", func(p *project.Project) {
		if picture := s.In(p); picture != nil {
			picture.Maps = slices.Clone(maps)
			mapset.Assign(picture, 0, maps[0].Role)
		}
	})
	e.queue(&e.intake, func(ctx context.Context) func() {
		news := e.materialNews(ctx, maps)
		return func() {
			for _, message := range news {
				e.OnMessage(message)
			}
		}
	})
}

// materialNews opens a material, and returns what the user should know of it.
func (e *Editor) materialNews(ctx context.Context, maps []project.Map) (news []Message) {
	files, err := e.engine.OpenMaterial(ctx, maps)
	if err != nil {
		return []Message{{Failure, err.Error()}}
	}
	for _, notice := range files.Notices {
		news = append(news, Message{Notice, notice})
	}
	return news
}

// ExportMaterial writes the current material's result into a folder, in the background.
func (e *Editor) ExportMaterial(folder string, overwrite bool) {
	e.Start("Exporting "+filepath.Base(folder), func(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (Outcome, error) {
		maps := mapset.MapsOf(*TheImage.In(&p))
		if err := mapset.Check(maps, folder, overwrite); err != nil {
			return Outcome{}, err
		}
		result, report, err := Solved(ctx, eng, p, report)
		if err != nil {
			return Outcome{}, err
		}
		notices, err := engine.Export(ctx, result, p, folder, engine.ExportOptions{Overwrite: overwrite, Progress: report})
		return Outcome{Summary: "Exported " + folder, Notices: notices, Written: mapset.Paths(maps, folder)}, err
	})
}
