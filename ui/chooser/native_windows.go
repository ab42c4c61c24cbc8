package chooser

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"
	"unsafe"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"golang.org/x/sys/windows"
)

var dialogs = windows.NewLazySystemDLL("comdlg32.dll")

// openFileName is OPENFILENAMEW.
type openFileName struct {
	size                       uint32
	owner, instance            uintptr
	filter, customFilter       *uint16
	maxCustomFilter, filterAt  uint32
	file                       *uint16
	maxFile                    uint32
	fileTitle                  *uint16
	maxFileTitle               uint32
	folder, title              *uint16
	flags                      uint32
	fileOffset, extensionAt    uint16
	extension                  *uint16
	data, hook, template, none uintptr
	reserved, moreFlags        uint32
}

const (
	overwritePrompt = 0x2
	noChangeDir     = 0x8
	multiSelect     = 0x200
	fileMustExist   = 0x1000
	explorer        = 0x80000
)

func wide(text string) *uint16 { return &utf16.Encode([]rune(text + "\x00"))[0] }

// native prepares a call to the common file dialog, which blocks until the user has answered. That dialog picks no folders.
func native(window fyne.Window, r Request) func() ([]string, error) {
	answer := make([]uint16, 1<<18)
	copy(answer, utf16.Encode([]rune(r.Name)))
	filter := "All files\x00*.*\x00"
	if r.Extensions != nil {
		filter = "Supported files\x00*" + strings.Join(r.Extensions, ";*") + "\x00" + filter
	}
	call, request := "GetOpenFileNameW", &openFileName{
		filter: wide(filter), file: &answer[0], maxFile: uint32(len(answer)), folder: wide(r.Folder), title: wide(r.Title),
		flags: explorer | noChangeDir | map[Kind]uint32{OneFile: fileMustExist, Files: fileMustExist | multiSelect, NewFile: overwritePrompt}[r.Kind],
	}
	request.size = uint32(unsafe.Sizeof(*request))
	if r.Kind == NewFile {
		call, request.extension = "GetSaveFileNameW", wide(strings.TrimPrefix(filepath.Ext(r.Name), "."))
	}
	if window, ok := window.(driver.NativeWindow); ok {
		window.RunNative(func(context any) { request.owner = context.(driver.WindowsWindowContext).HWND })
	}
	return func() ([]string, error) {
		if r.Kind == Folder {
			return nil, errors.ErrUnsupported
		}
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if ok, _, _ := dialogs.NewProc(call).Call(uintptr(unsafe.Pointer(request))); ok == 0 {
			if code, _, _ := dialogs.NewProc("CommDlgExtendedError").Call(); code != 0 {
				return nil, fmt.Errorf("the file dialog failed with code %#x", code)
			}
			return nil, nil
		}
		// Several files come as their folder and then their names, each ended by a zero, and the list by another.
		list, _, _ := strings.Cut(string(utf16.Decode(answer)), "\x00\x00")
		paths := strings.Split(list, "\x00")
		if r.Kind != Files || len(paths) == 1 {
			return paths[:1], nil
		}
		for i, name := range paths[1:] {
			paths[i+1] = filepath.Join(paths[0], name)
		}
		return paths[1:], nil
	}
}
