// Monge gives one picture the color or appearance of another, in a window or from the command line.
package main

import (
	"os"

	"monge/ui/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], cli.Host{Stdout: os.Stdout, Stderr: os.Stderr, Version: version(), OpenWindow: openWindow}))
}
