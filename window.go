//go:build !headless

package main

import "monge/ui"

func openWindow(files []string) error { return ui.Run(files) }
