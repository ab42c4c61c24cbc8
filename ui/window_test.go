//go:build linux && cgo && !ci

package ui

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
	"monge/ui/cli"
	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/viewer"
)

func (u *user) picture(path string, src raster.Source) string {
	_, err := imageio.Write(context.Background(), path, src, imageio.Options{Overwrite: true})
	u.must(err)
	return path
}

// pair writes an image and a reference, with names that need escaping on their way through a drop.
func (u *user) pair(folder string) (image, reference string) {
	return u.picture(filepath.Join(folder, "día 1+1.png"), example.Day.Picture(480, 320)),
		u.picture(filepath.Join(folder, "100% sunset.jpg"), example.Sunset.Picture(450, 300))
}

func (u *user) project() project.Project { return u.editor.Project() }

// over is where a point of a viewer's picture lies on the screen.
func (u *user) over(v *viewer.Viewer, x, y float64) fyne.Position {
	return look(func() fyne.Position { return control.PositionOf(v).Add(v.PositionOf(viewer.Point{x, y})) })
}

func (u *user) exportTo(path string) {
	u.press("ctrl+e")
	u.answer(path)
	u.awaitText("Exported " + path)
}

// commandWrites checks that a command's output has the bytes of a file.
func (u *user) commandWrites(path string, arguments ...string) {
	u.tb.Helper()
	var complaints strings.Builder
	out := filepath.Join(u.tb.TempDir(), filepath.Base(path))
	if cli.Run(append(arguments, "-o", out), cli.Host{Stdout: io.Discard, Stderr: &complaints}) != 0 {
		u.tb.Fatal(complaints.String())
	}
	ours, err := os.ReadFile(path)
	u.must(err)
	theirs, err := os.ReadFile(out)
	u.must(err)
	if !bytes.Equal(ours, theirs) {
		u.tb.Errorf("%v writes other bytes than the window", arguments)
	}
}

func TestDropSlidePaintUndoSaveReopenExport(t *testing.T) {
	u, folder := newUser(t), t.TempDir()
	image, reference := u.pair(folder)
	u.drop(u.on(u.stage.CanvasObject, 0.75, 0.4), reference) // the place decides, not the order
	u.await("the reference", func() bool { return len(u.project().References) == 1 })
	u.drop(u.on(u.stage.CanvasObject, 0.25, 0.4), image)
	u.awaitResult("the image", func() bool { return u.hasImage() && u.imagePath() == image })

	track := u.find("Strength")
	u.drag(u.on(track, 0.9, 0.5), u.on(track, 0.8, 0.5), u.on(track, 0.7, 0.5), u.on(track, 0.5, 0.5))
	u.awaitResult("half the strength", func() bool { return u.project().Images[0].Strength == 0.5 })
	u.exportTo(filepath.Join(folder, "plain.jpg"))
	u.commandWrites(filepath.Join(folder, "plain.jpg"), "color", image, "-r", reference, "--strength", "0.5")

	u.press("r")
	u.press("n")
	u.awaitResult("a label", func() bool { return len(u.project().Labels) == 1 })
	for _, v := range []*viewer.Viewer{u.stage.Image, u.stage.Reference} {
		u.drag(u.over(v, 0.1, 0.1), u.over(v, 0.5, 0.15), u.over(v, 0.9, 0.1))
	}
	u.awaitText("paired")
	painted := look(u.project)
	u.drag(u.over(u.stage.Image, 0.2, 0.6), u.over(u.stage.Image, 0.3, 0.6))
	u.await("a stray stroke", func() bool { return len(u.project().Images[0].Strokes) == 2 })
	u.press("ctrl+z")
	u.awaitResult("the undo", func() bool { return reflect.DeepEqual(u.project(), painted) })

	saved := filepath.Join(folder, "lake.monge")
	u.press("ctrl+w")
	u.click("Save")
	u.answer(strings.TrimSuffix(saved, ".monge"))
	u.await("the window to close", func() bool { return !u.isOpen() })

	u = newUser(t)
	u.drop(u.on(u.stage.CanvasObject, 0.5, 0.5), saved)
	u.awaitResult("the project", func() bool { return u.Title() == "lake.monge - Monge" })
	if reopened := look(u.project); !reflect.DeepEqual(reopened, painted) {
		t.Errorf("reopened %+v\nwant %+v", reopened, painted)
	}
	u.exportTo(filepath.Join(folder, "painted.png"))
	u.commandWrites(filepath.Join(folder, "painted.png"), "render", saved)
}

func TestAtFullSizeTheScreenHasThePixelsOfTheExport(t *testing.T) {
	for _, scale := range []float64{1, 1.3, 2} {
		t.Setenv("FYNE_SCALE", fmt.Sprint(scale))
		u, folder := newUser(t), t.TempDir()
		day, sunset := u.pair(folder)
		out := filepath.Join(folder, "out.png")
		fyne.DoAndWait(func() { u.open(editor.AsNeeded, []string{day, sunset}) })
		u.awaitResult("both pictures", u.hasImage)
		u.press("d")
		u.press("ctrl+1")
		fyne.DoAndWait(func() { u.editor.Export(out, false) })
		u.awaitResult("100%", func() bool { return u.stage.Image.Zoom() == 1 })
		file, err := imageio.Read(context.Background(), out)
		u.must(err)
		want, err := raster.Display(context.Background(), file.Image, file.Image.Format().Bounds())
		u.must(err)
		corner := image.Pt(u.Canvas().PixelCoordinateForPosition(u.over(u.stage.Image, 0.013/480, 0.013/320))) // ties round as in the viewer
		u.await("the pixels", func() bool { return bytes.Equal(u.screenshot(want.Rect.Add(corner)).Pix, want.Pix) })
		fyne.DoAndWait(u.close)
	}
}

func TestStrokesLandUnderThePointerAtAnyZoom(t *testing.T) {
	u := newUser(t)
	image, reference := u.pair(t.TempDir())
	u.drop(u.on(u.toolbar.CanvasObject, 0.5, 0.5), image, reference)
	u.awaitResult("both pictures", u.hasImage)
	u.press("b")
	v, spot := u.stage.Image, viewer.Point{0.3, 0.35}
	for n := 1; n <= 3; n++ {
		at, zoom := u.over(v, spot[0], spot[1]), look(v.Zoom)
		u.drag(at)
		u.await("a dab", func() bool { return len(u.project().Images[0].Strokes) == n })
		got := look(u.project).Images[0].Strokes[n-1].Points[0]
		if off := math.Hypot((got[0]-spot[0])*480, (got[1]-spot[1])*320) * zoom; off > 1.5 {
			t.Errorf("at a zoom of %.2f a dab is %.1f screen pixels off", zoom, off)
		}
		u.xdotool("click", "--repeat", 4, "--delay", 1, 4)
		u.awaitResult("the wheel", func() bool { return v.Zoom() > 2.2*zoom })
	}
}

func TestBadFilesAndReplacingAreToldAndAsked(t *testing.T) {
	u, folder := newUser(t), t.TempDir()
	image, reference := u.pair(folder)
	u.drop(u.on(u.toolbar.CanvasObject, 0.5, 0.5), image, reference)
	u.awaitResult("both pictures", u.hasImage)
	notes := filepath.Join(folder, "notes.jpg")
	u.must(os.WriteFile(notes, []byte("no picture"), 0o666))
	u.drop(u.on(u.stage.CanvasObject, 0.5, 0.3), notes)
	u.awaitText(notes)

	u.press("ctrl+e")
	u.answer(notes)
	u.awaitText("Replace notes.jpg?")
	u.press("Escape")
	u.click("Cancel")
	u.await("the dialogs to close", func() bool { return !u.asking() })
	if kept, _ := os.ReadFile(notes); string(kept) != "no picture" || look(u.imagePath) != image {
		t.Fatal("the file or the image was replaced")
	}

	graded := filepath.Join(folder, "graded", "out.png")
	u.press("ctrl+e")
	u.answer(graded)
	u.click("Make It")
	u.awaitText("Exported " + graded)

	moved := filepath.Join(folder, "moved.png")
	u.must(os.Rename(image, moved))
	u.click("Locate…")
	u.answer(moved)
	u.awaitResult("the new place", func() bool { return u.imagePath() == moved && len(u.editor.Troubles()) == 0 })
}

func TestAShootKeepsEachImagesStrengthAndSurvivesABadFile(t *testing.T) {
	u, folder := newUser(t), t.TempDir()
	_, reference := u.pair(t.TempDir())
	u.picture(filepath.Join(folder, "a.png"), example.Day.Picture(90, 60))
	second := u.picture(filepath.Join(folder, "b.png"), example.Bricks.Photo(64))
	u.must(os.WriteFile(filepath.Join(folder, "c.png"), nil, 0o666))
	u.drop(u.on(u.stage.CanvasObject, 0.25, 0.4), folder)
	u.await("the shoot", u.isShoot)
	u.drop(u.on(u.sources.CanvasObject, 0.5, 0.4), reference)
	u.awaitResult("the reference", u.hasImage)
	u.press("Right")
	u.drag(u.on(u.find("Strength"), 0.5, 0.5))
	u.await("the second strength", func() bool { return u.project().Images[1].Strength == 0.5 && u.project().Images[0].Strength == 1 })
	u.click("Export All")
	u.answer(filepath.Join(folder, "out"))
	u.awaitText("Exported 2 of 3 images")
	u.awaitText(filepath.Join(folder, "c.png"))
	u.commandWrites(filepath.Join(folder, "out", "b.png"), "color", second, "-r", reference, "--strength", "0.5")
	u.click("Export All")
	u.press("Return")
	u.click("Replace")
	u.awaitText("2 up to date already")
	u.click("Use This Strength for All")
	u.await("one strength", func() bool { return u.project().Images[0].Strength == 0.5 })
}

func TestEveryExampleOpensAndFitsASmallScreen(t *testing.T) {
	for _, mode := range []project.Mode{project.ModeColor, project.ModeTexture, project.ModeMaterial} {
		u := newUser(t)
		fyne.DoAndWait(func() { u.editor.SetMode(mode) })
		u.click("Try an Example")
		u.await("a preview", func() bool { return u.editor.HasResult() && u.project().Mode == mode })
		fyne.DoAndWait(func() { u.editor.Take(editor.ToolBrush) })
		if least := look(u.Content().MinSize); least.Width > 1024 || least.Height > 600 {
			t.Errorf("in %s mode the window needs %v", mode, least)
		}
		fyne.DoAndWait(u.close)
	}
}

func TestNoTwoCommandsShareAKey(t *testing.T) {
	taken := map[string]string{}
	for _, c := range newUser(t).commands {
		for _, k := range c.keys {
			if other := taken[fmt.Sprint(k)]; other != "" {
				t.Errorf("%s is the key of %s and of %s", k, other, c.title)
			}
			taken[fmt.Sprint(k)] = c.title
		}
	}
}
