//go:build headless

package main

import "errors"

func openWindow([]string) error {
	return errors.New("this build has no window; run \"monge --help\" for its commands")
}
