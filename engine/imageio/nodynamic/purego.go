// Package purego stands in, through go.mod, for the module by which the HEIC, AVIF and WebP codecs load system libraries.
//
// It loads none, so they always use the code that they embed. Pixels then don't depend on what a machine has installed,
// and a build without cgo is static, with no build tag to remember.
package purego

import "errors"

// The modes of Dlopen.
const (
	RTLD_NOW    = 0
	RTLD_GLOBAL = 0
)

var errDisabled = errors.New("system libraries are not used")

// Dlopen always fails.
func Dlopen(string, int) (uintptr, error) { return 0, errDisabled }

// RegisterLibFunc is reached only on Windows, where the codecs find a library without Dlopen. They recover and do without.
func RegisterLibFunc(any, uintptr, string) { panic(errDisabled) }

// NewCallback returns a null pointer, which no library will call.
func NewCallback(any) uintptr { return 0 }
