//go:build linux && cgo && !ci

package ui

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/test"

	"monge/ui/control"
)

// The tests here run the real window on an X server of their own. Input comes from outside, through that server;
// only looking at the window's state happens from within.

var desktopApp *application

func TestMain(m *testing.M) { os.Exit(onDesktop(m)) }

func onDesktop(m *testing.M) int {
	home, err := os.MkdirTemp("", "monge-desktop")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	announcement, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		fmt.Println("These tests need Xvfb and xdotool, which \"make test\" installs:", err)
		return 1
	}
	number, _ := bufio.NewReader(announcement).ReadString('\n')
	for name, value := range map[string]string{
		"DISPLAY": ":" + strings.TrimSpace(number), "XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home, "FYNE_SCALE": "1", "DBUS_SESSION_BUS_ADDRESS": "",
	} {
		_ = os.Setenv(name, value)
	}
	desktopApp = newApplication()
	desktopApp.NewWindow("") // never shown; it keeps the application running between tests
	status := make(chan int, 1)
	go func() {
		status <- m.Run()
		fyne.Do(desktopApp.Quit)
	}()
	desktopApp.Run()
	return <-status
}

// user sits in front of one window.
type user struct {
	*window
	tb testing.TB
	id uint32 // the window's, on the X server
}

func newUser(tb testing.TB) *user {
	u := &user{tb: tb}
	fyne.DoAndWait(func() {
		desktopApp.Preferences().RemoveValue(widthKey)
		desktopApp.Preferences().RemoveValue(heightKey)
		u.window = desktopApp.newWindow()
		u.Window.(driver.NativeWindow).RunNative(func(context any) { u.id = uint32(context.(driver.X11WindowContext).WindowHandle) })
	})
	tb.Cleanup(func() {
		fyne.DoAndWait(func() {
			if u.isOpen() {
				u.close()
			}
		})
	})
	u.xdotool("windowmove", "--sync", u.id, 0, 0, "windowfocus", "--sync", u.id)
	u.await("the window to be drawn", func() bool { return control.CanvasOf(u.stage.CanvasObject) != nil })
	return u
}

func (u *user) isOpen() bool { return slices.Contains(desktopApp.windows, u.window) }

func (u *user) must(err error) {
	if u.tb.Helper(); err != nil {
		u.tb.Fatal(err)
	}
}

func (u *user) xdotool(arguments ...any) {
	u.tb.Helper()
	command := exec.Command("xdotool")
	for _, argument := range arguments {
		command.Args = append(command.Args, fmt.Sprint(argument))
	}
	if output, err := command.CombinedOutput(); err != nil {
		u.tb.Fatalf("%v: %v\n%s", command.Args, err, output)
	}
}

// look reads something of the window, on its own goroutine.
func look[T any](read func() T) (value T) {
	fyne.DoAndWait(func() { value = read() })
	return value
}

// await waits for a condition, for long enough that a busy machine doesn't matter.
func (u *user) await(what string, holds func() bool) {
	u.tb.Helper()
	for deadline := time.Now().Add(time.Minute); !look(holds); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.tb.Fatalf("waited in vain for %s; the window says %q", what, look(u.texts))
		}
	}
}

// awaitResult waits for a condition, and for the picture to have caught up with it.
func (u *user) awaitResult(what string, holds func() bool) {
	u.tb.Helper()
	u.await(what, func() bool { return holds() && u.editor.HasResult() && u.editor.Idle() })
}

// visible lists what is in sight: in the dialog if there is one, and else in the window.
func (u *user) visible() (objects []fyne.CanvasObject) {
	var walk func(o fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		objects = append(objects, o)
		switch o := o.(type) {
		case *container.Scroll:
			walk(o.Content)
		case *fyne.Container:
			for _, child := range o.Objects {
				walk(child)
			}
		case fyne.Widget:
			for _, child := range test.WidgetRenderer(o).Objects() {
				walk(child)
			}
		}
	}
	if u.asking() {
		walk(u.Canvas().Overlays().Top())
	} else {
		walk(u.Content())
	}
	return objects
}

func (u *user) texts() (texts []string) {
	for _, o := range u.visible() {
		if text, ok := o.(interface{ Text() string }); ok {
			texts = append(texts, text.Text())
		}
	}
	return texts
}

func (u *user) awaitText(part string) {
	u.tb.Helper()
	u.await(part, func() bool { return strings.Contains(strings.Join(u.texts(), "\n"), part) })
}

// find waits for a button or a slider's track with a title.
func (u *user) find(title string) (found fyne.CanvasObject) {
	u.tb.Helper()
	u.await(title, func() bool {
		for _, o := range u.visible() {
			if titled, ok := o.(interface{ Title() string }); ok && titled.Title() == title && found == nil {
				found = o
			}
		}
		return found != nil && control.CanvasOf(found) != nil // it has a place once it has been drawn
	})
	return found
}

// on is where a place on an object, in fractions of its size, lies on the screen.
func (u *user) on(o fyne.CanvasObject, x, y float32) fyne.Position {
	return look(func() fyne.Position { return control.PositionOf(o).AddXY(x*o.Size().Width, y*o.Size().Height) })
}

// drag presses at the first position, moves through the others and lets go.
func (u *user) drag(path ...fyne.Position) {
	u.tb.Helper()
	arguments := []any{"mousemove", int(path[0].X), int(path[0].Y), "mousedown", 1}
	for _, at := range path[1:] {
		arguments = append(arguments, "mousemove", int(at.X), int(at.Y))
	}
	u.xdotool(append(arguments, "mouseup", 1)...)
}

func (u *user) click(title string) { u.drag(u.on(u.find(title), 0.5, 0.5)) }

func (u *user) press(keys string) { u.xdotool("key", keys) }

// answer types over the text of a dialog's entry, and confirms.
func (u *user) answer(text string) {
	u.tb.Helper()
	var entry *control.Entry
	u.await("an entry", func() (ok bool) {
		entry, ok = u.Canvas().Focused().(*control.Entry)
		return ok
	})
	u.xdotool("type", "--delay", 1, text)
	u.await("the typing", func() bool { return entry.Text == text })
	u.press("Return")
}
