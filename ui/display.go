//go:build cgo && !ci

package ui

import (
	"io"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// hasDisplay tries what Fyne would panic at. The library logs a failure to start, and panics at the next call.
func hasDisplay() (ok bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { ok = recover() == nil && ok }()
	if glfw.Init() != nil {
		return false
	}
	glfw.GetMonitors()
	return true
}
