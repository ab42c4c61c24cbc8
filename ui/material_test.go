//go:build linux && cgo && !ci

package ui

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"monge/engine/example"
	"monge/ui/cli"
)

func TestDropAMaterialMoveTheLampAndExport(t *testing.T) {
	u, folder := newUser(t), t.TempDir()
	wall, ours, theirs := filepath.Join(folder, "wall"), filepath.Join(folder, "ours"), filepath.Join(folder, "theirs")
	u.must(os.Mkdir(wall, 0o777))
	u.picture(filepath.Join(wall, "wall_albedo.png"), example.Bricks.Color(128))
	u.picture(filepath.Join(wall, "wall_normal.png"), example.Bricks.Normal(128))
	photo := u.picture(filepath.Join(folder, "photo.jpg"), example.Cobbles.Photo(128))
	u.drop(u.on(u.stage.CanvasObject, 0.25, 0.4), wall)
	u.awaitText("normal.png")
	u.drop(u.on(u.stage.CanvasObject, 0.75, 0.4), photo)
	u.awaitResult("the result", u.editor.HasResult)

	lamp := look(u.editor.Workspace).Lamp
	u.drag(u.over(u.stage.Image, float64(lamp.X), float64(lamp.Y)), u.over(u.stage.Image, 0.4, 0.4), u.over(u.stage.Image, 0.8, 0.7))
	u.awaitResult("the lamp", func() bool { return u.editor.Workspace().Lamp.X > 0.75 })

	u.exportTo(ours)
	if cli.Run([]string{"material", wall, "-r", photo, "-o", theirs}, cli.Host{Stdout: io.Discard, Stderr: io.Discard}) != 0 {
		t.Fatal("the command failed")
	}
	for _, name := range []string{"wall_albedo.png", "wall_normal.png", "wall_roughness.png"} {
		a, err := os.ReadFile(filepath.Join(ours, name))
		u.must(err)
		if b, err := os.ReadFile(filepath.Join(theirs, name)); err != nil || !bytes.Equal(a, b) {
			t.Errorf("the command writes another %s: %v", name, err)
		}
	}
	u.press("ctrl+e")
	u.answer(wall)
	u.awaitText("Replace your originals?")
	u.click("Keep Them")
}
