// Package cli is Monge's command line. It never imports Fyne.
//
// Results go to standard output, and notices and progress to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"monge/engine"
	"monge/engine/safefile"
)

// Host is what the commands get from the program around them.
type Host struct {
	Stdout, Stderr io.Writer
	Version        string
	OpenWindow     func(files []string) error
}

// The exit statuses.
const (
	succeeded = iota
	failed
	wrongCall
)

// commands is the grammar. A command's Run method may ask for a context.Context and the Host.
// An error from its Validate method, or one made by misuse, is a wrong call.
type commands struct {
	Version kong.VersionFlag `help:"Show the version."`

	Window   windowCommand   `cmd:"" default:"withargs" help:"Open the window, on pictures or a project. This is what monge does with no command."`
	Color    colorCommand    `cmd:"" help:"Give images the colors of references."`
	Texture  textureCommand  `cmd:"" help:"Give an image the grain, pattern and colors of references."`
	Material materialCommand `cmd:"" help:"Give a PBR material the look of photos, or of another material."`
	Apply    applyCommand    `cmd:"" help:"Apply a LUT to images."`
	Render   renderCommand   `cmd:"" help:"Export a saved project."`
	Plan     planCommand     `cmd:"" help:"Solve optimal transport between two CSV files of points."`
}

const description = `Monge gives one picture the color or appearance of another.

Examples:

    monge photo.jpg sunset.jpg
    monge color photo.jpg -r sunset.jpg -o graded.jpg
    monge color shoot/ -r hero.jpg -o graded/
    monge texture rock.png -r moss.jpg -o mossy.png --tile
    monge material bricks/ -r wall.jpg -o old-bricks/`

type windowCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"An image and its references, a folder, or a project."`
}

func (c *windowCommand) Run(host Host) error { return host.OpenWindow(c.Files) }

// usageError is a call that cannot be right, whatever the files hold.
type usageError struct{ error }

func misuse(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line, without the program's name, and returns the exit status.
func Run(args []string, host Host) int {
	answered := false // by --help or --version
	parser := kong.Must(new(commands), kong.Name("monge"), kong.Description(description), kong.Vars{"version": "monge " + host.Version},
		kong.Writers(host.Stdout, host.Stderr), kong.Exit(func(int) { answered = true }), kong.Bind(host),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.ValueFormatter(helpWithRange))
	call, err := parser.Parse(args)
	if answered {
		return succeeded
	}
	if err != nil {
		return host.fail(usageError{err})
	}
	ctx := context.Background()
	if call.Selected().Name != "window" { // Ctrl-C should end the window at once, as it would any program
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
	}
	call.BindTo(ctx, (*context.Context)(nil))
	if err := call.Run(); err != nil {
		return host.fail(err)
	}
	return succeeded
}

// helpWithRange completes a setting's help from its declaration.
func helpWithRange(value *kong.Value) string {
	switch {
	case value.Tag.Has("min"):
		return fmt.Sprintf("%s From %s to %s.", value.Help, value.Tag.Get("min"), value.Tag.Get("max"))
	case value.Enum != "":
		return fmt.Sprintf("%s One of: %s.", value.Help, strings.Join(value.EnumSlice(), ", "))
	}
	return value.Help
}

func (h Host) fail(err error) int {
	switch {
	case errors.As(err, new(usageError)):
		h.tell(fmt.Sprintf("%v (see monge --help)", err))
		return wrongCall
	case errors.Is(err, context.Canceled):
		h.tell("interrupted")
	case errors.As(err, new(*engine.ChangedError)):
		h.tell(fmt.Sprintf("%v; open the project in the window to accept the change", err))
	case errors.Is(err, safefile.ErrExists):
		h.tell(fmt.Sprintf("%v; add --overwrite to replace it", err))
	default:
		h.tell(err.Error())
	}
	return failed
}

// tell writes messages to standard error. If that fails, there is nowhere left to say so.
func (h Host) tell(messages ...string) {
	for _, message := range messages {
		_, _ = fmt.Fprintln(h.Stderr, "monge:", message)
	}
}
