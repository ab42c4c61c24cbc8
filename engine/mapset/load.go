package mapset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"monge/engine/material"
	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// Files is a material as read.
type Files struct {
	Set     material.Set
	Notices []string // sentences for the user
	files   []file   // in the order of Roles, without those to skip
}

type file struct {
	project.Map
	picture raster.Source // nil for a file that is only copied
	holds   []material.Storage
}

// Opener decodes a file: as plain data, which no color profile touches, or else as a photo.
type Opener func(ctx context.Context, file project.File, data bool) (raster.Source, error)

// Load reads the maps of a material, on every core. The error names every file that cannot be read.
func Load(ctx context.Context, maps []project.Map, open Opener) (*Files, error) {
	files, err := listed(maps)
	if err != nil {
		return nil, err
	}
	failures := make([]error, len(files))
	parallel.For(len(files), func(_, i int) { failures[i] = files[i].read(ctx, open) })
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	loaded := &Files{files: files}
	set := &loaded.Set
	for _, f := range files {
		for _, storage := range f.holds {
			if !set.Has(storage.Kind) {
				set[storage.Kind] = material.NewMap(f.picture, storage)
			}
		}
		if f.Role == RoleNormal && f.holds[0].Invert {
			loaded.Notices = append(loaded.Notices, fmt.Sprintf("%s is read and written as a DirectX normal map, which its content shows it to be.", filepath.Base(f.Path)))
		}
	}
	if height := set[material.Height]; set.Has(material.Height) && !set.Has(material.Normal) {
		set[material.Normal] = material.NormalsFrom(height)
	}
	return loaded, nil
}

// listed orders the files that count, and refuses a list that is no single material.
func listed(maps []project.Map) ([]file, error) {
	var files []file
	for _, m := range maps {
		i := RoleIndex(m.Role)
		if i < 0 {
			return nil, fmt.Errorf("%s has the unknown role %q", m.Path, m.Role)
		}
		twin := slices.IndexFunc(files, func(f file) bool { return f.Role == m.Role && f.holds != nil })
		if twin >= 0 {
			return nil, fmt.Errorf("both %s and %s have the role %q: keep one material in a folder, or give one of them another role",
				filepath.Base(files[twin].Path), filepath.Base(m.Path), m.Role)
		}
		if m.Role != RoleSkip {
			files = append(files, file{Map: m, holds: Roles[i].Holds})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return RoleIndex(a.Role) - RoleIndex(b.Role) })
	if len(files) == 0 || files[0].holds == nil {
		return nil, ErrNoMaps
	}
	return files, nil
}

func (f *file) read(ctx context.Context, open Opener) (err error) {
	if f.holds == nil {
		return nil
	}
	if f.picture, err = open(ctx, f.File, f.Role != RoleColor); err != nil {
		return fmt.Errorf("%s map: %w", f.Role, err)
	}
	switch {
	case f.Role == RoleNormal && material.GreenPointsDown(f.picture):
		f.holds = Roles[RoleIndex(RoleNormalDX)].Holds
	case f.Role == RoleMetalGloss && !f.picture.Format().Alpha:
		f.picture = withAlpha{f.picture}
	}
	return nil
}

// withAlpha gives an opaque picture the fourth channel that its role needs.
type withAlpha struct{ raster.Source }

func (a withAlpha) Format() raster.Format {
	format := a.Source.Format()
	format.Alpha = true
	return format
}

func (a withAlpha) ReadRow(x, y int, row raster.Row) {
	a.Source.ReadRow(x, y, row[:3])
	for i := range row[3] {
		row[3][i] = 1
	}
}
