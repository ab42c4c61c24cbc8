//go:build !windows && !darwin

package chooser

import (
	"errors"
	"os"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/rymdport/portal"
	"github.com/rymdport/portal/filechooser"
)

// native prepares a call to the desktop portal, which blocks until the user has answered.
func native(window fyne.Window, r Request) func() ([]string, error) {
	parent := ""
	if window, ok := window.(driver.NativeWindow); ok {
		window.RunNative(func(context any) {
			if x11, ok := context.(driver.X11WindowContext); ok {
				parent = portal.FormatX11WindowHandle(x11.WindowHandle)
			}
		})
	}
	return func() (paths []string, err error) {
		switch {
		case os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "": // the library would start a bus of its own
			return nil, errors.ErrUnsupported
		case r.Kind == NewFile:
			paths, err = filechooser.SaveFile(parent, r.Title, &filechooser.SaveFileOptions{CurrentFolder: r.Folder, CurrentName: r.Name})
		default:
			paths, err = filechooser.OpenFile(parent, r.Title, &filechooser.OpenFileOptions{
				Multiple: r.Kind == Files, Directory: r.Kind == Folder, CurrentFolder: r.Folder, Filters: filters(r.Extensions),
			})
		}
		for i, uri := range paths {
			paths[i] = withPluses(strings.TrimPrefix(uri, "file://"))
		}
		return paths, err
	}
}

// withPluses mends a path from the portal library, which reads each "+" as a space.
func withPluses(path string) string {
	exists := func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	}
	mended := ""
	for _, name := range strings.Split(path, "/")[1:] {
		if entries, _ := os.ReadDir(mended + "/"); strings.Contains(name, " ") && !exists(mended+"/"+name) {
			for _, entry := range entries {
				if strings.ReplaceAll(entry.Name(), "+", " ") == name {
					name = entry.Name()
				}
			}
		}
		mended += "/" + name
	}
	return mended
}

func filters(extensions []string) []*filechooser.Filter {
	if extensions == nil {
		return nil
	}
	supported := &filechooser.Filter{Name: "Supported files"}
	for _, extension := range extensions {
		supported.Rules = append(supported.Rules, filechooser.Rule{Pattern: "*" + extension}, filechooser.Rule{Pattern: "*" + strings.ToUpper(extension)})
	}
	return []*filechooser.Filter{supported, {Name: "All files", Rules: []filechooser.Rule{{Pattern: "*"}}}}
}
