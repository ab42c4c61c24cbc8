package mapset

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"monge/engine/material"
	"monge/engine/project"
)

// ErrNoMaps says that no file is named like a map.
var ErrNoMaps = errors.New("no file is named like a map, such as color.png, rock_normal.jpg or wood_rough_1k.png")

// extensions are those that maps come in, the most faithful first. The last ones cannot be read: they are listed so that such
// a map is named in an error, rather than thought missing.
var extensions = strings.Fields(".png .tif .tiff .bmp .webp .avif .heic .heif .jpg .jpeg .gif .exr .hdr .tga .dds .psd .ktx .ktx2 .tx .jxl")

// Recognize makes a material of folders and files, from their names alone. Every picture is listed with its role; previews and
// lesser copies of a map have RoleSkip.
func Recognize(paths ...string) (project.Picture, error) {
	files, err := pictureFiles(paths)
	if err != nil {
		return project.Picture{}, err
	}
	names := make([]name, len(files))
	for i, file := range files {
		names[i] = parseName(file)
	}
	isBump := func(n name) bool { return strings.EqualFold(n.word, "bump") }
	hasHeight := slices.ContainsFunc(names, func(n name) bool { return n.role == RoleHeight && !isBump(n) })
	var picture project.Picture
	for i, n := range names {
		role := n.role
		switch {
		case slices.ContainsFunc(names, n.namesTheMaterial), slices.Contains(names[:i], n):
			role = RoleSkip
		case isBump(n) && hasHeight:
			role = RoleCopy
		}
		picture.Maps = append(picture.Maps, project.Map{File: project.File{Path: files[i]}, Role: role})
	}
	slices.SortStableFunc(picture.Maps, func(a, b project.Map) int { return RoleIndex(a.Role) - RoleIndex(b.Role) })
	if len(picture.Maps) == 0 {
		return picture, fmt.Errorf("there is no picture in %s", strings.Join(paths, ", "))
	}
	picture.File = picture.Maps[0].File
	return picture, nil
}

// HasMaps reports whether any file of a material has the role of a map.
func HasMaps(picture project.Picture) bool { return slices.ContainsFunc(picture.Maps, isMap) }

func isMap(m project.Map) bool { return m.Role != RoleSkip && m.Role != RoleCopy }

// IsSet reports whether files belong together as maps of one material, rather than being photos that happen to have a word such
// as "metal" in their names: at least half are named like maps, and two of those differ only from that word on.
func IsSet(picture project.Picture) bool {
	named, paired, roleByStart := 0, false, map[string]string{}
	for _, m := range picture.Maps {
		if m.Role != RoleSkip {
			named++
		}
		if start := parseName(m.Path).before; isMap(m) {
			paired = paired || roleByStart[start] != "" && roleByStart[start] != m.Role
			roleByStart[start] = m.Role
		}
	}
	return paired && 2*named >= len(picture.Maps)
}

// MapsOf lists the files of a material. A plain picture is a material that has only a color map.
func MapsOf(picture project.Picture) []project.Map {
	if picture.Maps == nil {
		return []project.Map{{File: picture.File, Role: RoleColor}}
	}
	return picture.Maps
}

// ShortName is a file's name from the word that names its map.
func ShortName(path string) string {
	if n := parseName(path); n.word != "" {
		return n.word + n.after + filepath.Ext(path)
	}
	return filepath.Base(path)
}

// Assign gives the i-th file of a material another role. The picture's own file stays the color map, or else the first map.
func Assign(picture *project.Picture, i int, role string) {
	picture.Maps[i].Role = role
	picture.File = slices.MinFunc(picture.Maps, func(a, b project.Map) int { return RoleIndex(a.Role) - RoleIndex(b.Role) }).File
}

// Holder finds the file of a material from which a kind is read.
func Holder(maps []project.Map, kind material.Kind) (project.Map, bool) {
	for _, role := range Roles {
		i := slices.IndexFunc(maps, func(m project.Map) bool { return m.Role == role.Name })
		if i >= 0 && slices.ContainsFunc(role.Holds, func(s material.Storage) bool { return s.Kind == kind }) {
			return maps[i], true
		}
	}
	return project.Map{}, false
}

// pictureFiles lists absolute paths by name, with the most faithful format of each name first.
func pictureFiles(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		inside, err := filesIn(path)
		if err == nil && !slices.ContainsFunc(inside, func(file string) bool { return rankOf(file) >= 0 }) {
			// Poly Haven's downloads keep the maps one level down.
			inside, _ = filesIn(filepath.Join(path, "textures"))
		}
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	files = slices.DeleteFunc(files, func(file string) bool { return rankOf(file) < 0 })
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(cmp.Compare(stemOf(a), stemOf(b)), rankOf(a)-rankOf(b), cmp.Compare(a, b))
	})
	return slices.Compact(files), nil
}

func filesIn(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files, err
}

func rankOf(file string) int { return slices.Index(extensions, strings.ToLower(filepath.Ext(file))) }
