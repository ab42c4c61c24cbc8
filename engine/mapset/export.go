package mapset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"monge/engine/imageio"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/safefile"
)

// Options are the choices in exporting.
type Options struct {
	Overwrite bool
	Progress  func(fraction float64) // may be nil
}

// Export writes the changed material into a folder, which it makes if need be, all files or none, and returns notices.
// Maps keep their names, sizes and conventions, and become PNG; a kind that the change brings gets a file of its own.
func (f *Files) Export(ctx context.Context, change *material.Change, amount material.Amount, folder string, options Options) (notices []string, err error) {
	files := f.withNew(change)
	paths, err := pathsIn(folder, files)
	if err != nil {
		return nil, err
	}
	if _, missing := os.Stat(folder); errors.Is(missing, fs.ErrNotExist) {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, err
		}
		defer os.Remove(folder) //nolint:errcheck // it goes only if a failure has left it empty
	}
	if err := check(paths, options.Overwrite); err != nil {
		return nil, err
	}
	var group safefile.Group
	defer group.Discard()
	for i, file := range files {
		write := imageio.Options{Overwrite: options.Overwrite, Group: &group}
		if options.Progress != nil {
			write.Progress = func(fraction float64) { options.Progress((float64(i) + fraction) / float64(len(files))) }
		}
		if err := file.write(ctx, change, amount, paths[i], write); err != nil {
			return nil, err
		}
		if i >= len(f.files) {
			notices = append(notices, fmt.Sprintf("The material had no %v map, so %s is new.", file.holds[0].Kind, filepath.Base(paths[i])))
		}
	}
	return notices, group.Commit()
}

// Check reports what would stop an export, so that a long job can fail before it starts.
func Check(maps []project.Map, folder string, overwrite bool) error {
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return check(Paths(maps, folder), overwrite)
}

// Paths are those to which the files of a material are exported.
func Paths(maps []project.Map, folder string) (paths []string) {
	for _, m := range maps {
		switch m.Role {
		case RoleSkip:
		case RoleCopy:
			paths = append(paths, filepath.Join(folder, filepath.Base(m.Path)))
		default:
			paths = append(paths, filepath.Join(folder, stemOf(m.Path)+".png"))
		}
	}
	return paths
}

func check(paths []string, overwrite bool) error {
	for _, path := range paths {
		if err := safefile.Check(path, overwrite); err != nil {
			return err
		}
	}
	return nil
}

func (f file) write(ctx context.Context, change *material.Change, amount material.Amount, path string, options imageio.Options) error {
	if f.holds == nil {
		return options.Group.Add(path, options.Overwrite, func(w io.Writer) error {
			original, err := os.Open(f.Path)
			if err != nil {
				return fmt.Errorf("its original is out of reach: %w", err)
			}
			_, err = io.Copy(w, original)
			return errors.Join(err, original.Close())
		})
	}
	if kind := f.holds[0].Kind; kind == material.Normal || kind == material.Height {
		options.Depth = 16
	}
	_, err := imageio.Write(ctx, path, change.Apply(f.picture, f.holds, amount), options)
	return err
}

func pathsIn(folder string, files []file) ([]string, error) {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = Paths([]project.Map{f.Map}, folder)[0]
		if j := slices.IndexFunc(paths[:i], func(other string) bool { return strings.EqualFold(other, paths[i]) }); j >= 0 {
			return nil, fmt.Errorf("%s and %s would both be written as %s: rename one", files[j].Path, f.Path, filepath.Base(paths[i]))
		}
	}
	return paths, nil
}

// withNew adds a file for each changed kind that has none.
func (f *Files) withNew(change *material.Change) []file {
	files := slices.Clone(f.files)
	for i, role := range []string{RoleColor, RoleNormalGL, RoleRoughness, RoleMetalness} {
		kind := material.Kind(i)
		holdsKind := func(f file) bool {
			return slices.ContainsFunc(f.holds, func(s material.Storage) bool { return s.Kind == kind })
		}
		if !change.Changes(kind) || slices.ContainsFunc(f.files, holdsKind) {
			continue
		}
		picture := f.Set.Blank(kind)
		if derived := f.Set[kind]; f.Set.Has(kind) {
			picture = derived.Picture.Scaled(derived.Format.Width, derived.Format.Height)
		}
		path := nameLike(parseName(f.files[0].Path), kind) + ".png"
		files = append(files, file{project.Map{File: project.File{Path: path}, Role: role}, picture, Roles[RoleIndex(role)].Holds})
	}
	return files
}

// nameLike names a new map in the manner of another file of its set.
func nameLike(model name, kind material.Kind) string {
	words := []string{"color", "normal", "roughness", "metallic"}
	switch word := strings.ToLower(model.word); {
	case word == "":
		model.before += "_"
	case word == "diff" || word == "nor":
		words = []string{"diff", "nor_gl", "rough", "metal"}
	case unicode.IsUpper(rune(model.word[0])):
		words = []string{"Color", "NormalGL", "Roughness", "Metalness"}
	}
	if model.role == RoleNormalDX || model.role == RoleNormalGL {
		model.after = strings.NewReplacer("_dx", "", "_gl", "").Replace(model.after)
	}
	return model.before + words[kind] + model.after
}
