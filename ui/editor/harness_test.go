package editor

import (
	"bytes"
	"context"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"monge/engine"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// desk is an editor with a stand-in for the window's event loop, and a folder of pictures.
type desk struct {
	*Editor
	tb       testing.TB
	folder   string
	posted   chan func()
	messages []Message
}

const width, height = 96, 64

func newDesk(tb testing.TB) *desk {
	d := &desk{tb: tb, folder: tb.TempDir(), posted: make(chan func(), 1<<12)}
	d.Editor = New(func(f func()) { d.posted <- f })
	d.OnMessage = func(m Message) { d.messages = append(d.messages, m) }
	tb.Cleanup(d.Close)
	return d
}

// working is a desk with a small image and reference, solved with few colors.
func working(tb testing.TB) *desk {
	d := newDesk(tb)
	d.Edit("Colors", func(p *project.Project) { p.Color.Colors = 32 })
	d.Add(AsNeeded, d.write("day.png", example.Day.Picture(width, height)), d.write("sunset.png", example.Sunset.Picture(width, height)))
	d.rest()
	return d
}

func (d *desk) file(name string) string { return filepath.Join(d.folder, name) }

func (d *desk) must(err error) {
	if d.tb.Helper(); err != nil {
		d.tb.Fatal(err)
	}
}

func (d *desk) write(name string, src raster.Source) string {
	d.must(os.MkdirAll(filepath.Dir(d.file(name)), 0o777))
	_, err := imageio.Write(context.Background(), d.file(name), src, imageio.Options{Overwrite: true})
	d.must(err)
	return d.file(name)
}

// until runs the event loop until a condition holds.
func (d *desk) until(holds func() bool) {
	d.tb.Helper()
	for !holds() {
		select {
		case f := <-d.posted:
			f()
		case <-time.After(time.Minute):
			d.tb.Fatal("the editor has stalled")
		}
	}
}

func (d *desk) rest() { d.until(d.Idle) }

// said checks that the user has been told something, and forgets all that they were told.
func (d *desk) said(level Level, part string) {
	d.tb.Helper()
	for _, m := range d.messages {
		if m.Level == level && strings.Contains(m.Text, part) {
			d.messages = nil
			return
		}
	}
	d.tb.Fatalf("no message of level %d holds %q: %v", level, part, d.messages)
}

func (d *desk) setStrength(value float64) {
	d.Adjust("Strength", func(p *project.Project) { p.Images[p.Current].Strength = value })
}

func whole(w, h int) Region { return Region{image.Pt(w, h), image.Rect(0, 0, w, h)} }

func (d *desk) watch(view View) *Screen {
	screen := d.NewScreen(func() {})
	screen.Show(view)
	return screen
}

// fresh is what an engine that has seen no edit shows of the present project.
func (d *desk) fresh(region Region) *image.RGBA {
	result, err := engine.New().Finish(context.Background(), d.Project(), nil)
	d.must(err)
	pixels, err := raster.Display(context.Background(), result.Picture(d.Project(), region.Size.X, region.Size.Y), region.Rect)
	d.must(err)
	return pixels
}

func (d *desk) read(path string) *image.RGBA {
	file, err := imageio.Read(context.Background(), path)
	d.must(err)
	pixels, err := raster.Display(context.Background(), file.Image, file.Image.Format().Bounds())
	d.must(err)
	return pixels
}

func equal(a, b *image.RGBA) bool {
	return a != nil && b != nil && a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix)
}

var skyLine, waterLine = [][2]float64{{0.1, 0.1}, {0.9, 0.1}}, [][2]float64{{0.1, 0.9}, {0.9, 0.9}}
