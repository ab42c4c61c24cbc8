package shoot

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"monge/engine/imageio"
)

// List replaces each folder among the paths by the pictures directly in it, in order of name, and lists no file twice.
// The notices tell of empty folders and of pictures that cannot be read, such as camera raw files.
func List(paths []string) (images, notices []string) {
	listed := map[string]bool{}
	add := func(path string) {
		if name := filepath.Clean(path); !listed[name] {
			images, listed[name] = append(images, path), true
		}
	}
	for _, path := range paths {
		entries, err := os.ReadDir(path)
		if err != nil { // if it is no file either, reading it will say why
			add(path)
			continue
		}
		var found int
		var refused []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case entry.IsDir() || strings.HasPrefix(name, "."):
			case imageio.IsImageName(name):
				add(filepath.Join(path, name))
				found++
			case imageio.IsRefusedName(name):
				refused = append(refused, name)
			}
		}
		if refused != nil {
			notices = append(notices, fmt.Sprintf("Files of a kind that Monge does not read, such as %s, are left out of %s (%d in all).", refused[0], path, len(refused)))
		} else if found == 0 {
			notices = append(notices, fmt.Sprintf("The folder %s holds no pictures.", path))
		}
	}
	return images, notices
}
