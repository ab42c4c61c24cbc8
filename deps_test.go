package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. A package may import only those of earlier layers.
var layers = [][]string{
	{"engine/parallel", "engine/kernel", "engine/kernel/gen", "engine/safefile", "resources"},
	{"engine/measure", "engine/colorspace", "engine/project"},
	{"engine/kdtree", "engine/simplex", "engine/sliced"},
	{"engine/transport"}, // the solvers, up to here, know nothing of images
	{"engine/raster"},
	{"engine/label", "engine/score", "engine/align", "engine/patch"},
	{"engine/grade"},
	{"engine/texture"},
	{"engine/material"}, // the modes, up to here, know nothing of picture files
	{"engine/imageio/ifd", "engine/imageio/mosaic", "engine/imageio/nodynamic"},
	{"engine/imageio/heif", "engine/imageio/jpegstrip"},
	{"engine/imageio"},
	{"engine/lut", "engine/mapset", "engine/example"},
	{"engine"},
	{"engine/shoot", "docs/gallery"},
	{"ui/editor", "ui/cli", "ui/plot", "ui/locale", "ui/editor/editortest"},
	{"ui/theme"}, // Fyne is allowed from here on
	{"ui/control"},
	{"ui/viewer", "ui/chooser"},
	{"ui/panel"},
	{"ui"},
	{"."},
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) })
}

func TestImportsRunOneWay(t *testing.T) {
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && file != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(filepath.ToSlash(file))
		layer := layerOf(pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer", pkg)
			return nil
		}
		for _, spec := range source.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			ours, isOurs := strings.CutPrefix(imported, "monge/")
			needsWindow := imported == "C" || strings.HasPrefix(imported, "fyne.io/")
			if isOurs && layerOf(ours) >= layer || needsWindow && layer < layerOf("ui/theme") {
				t.Errorf("%s may not import %s", file, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
