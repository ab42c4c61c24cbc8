//go:build !cgo || ci

package ui

// hasDisplay is false in a build that has no window driver.
func hasDisplay() bool { return false }
