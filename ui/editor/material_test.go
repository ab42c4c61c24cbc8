package editor

import (
	"os"
	"path/filepath"
	"testing"

	"monge/engine/example"
	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
)

func (d *desk) bricks() []string {
	return []string{d.write("wall/wall_Color.png", example.Bricks.Color(height)), d.write("wall/wall_NormalGL.png", example.Bricks.Normal(height))}
}

func (d *desk) maps() []project.Map { return d.Project().Images[0].Maps }

func TestAFolderOrItsFilesAreOneMaterial(t *testing.T) {
	for _, loose := range []bool{false, true} {
		d := newDesk(t)
		paths := d.bricks()
		if !loose {
			paths = []string{d.file("wall")}
		}
		d.Add(AsNeeded, paths...)
		d.rest()
		d.Add(AsImage, d.write("elsewhere/rough.png", example.Bricks.Roughness(height)))
		d.rest()
		if p := d.Project(); p.Mode != project.ModeMaterial || len(p.Images) != 1 || len(p.References) != 0 || len(d.maps()) != 3 || Name(p, "") != "wall" {
			t.Errorf("loose %v: %+v", loose, p)
		}
	}
}

func TestAnUnreadableMapIsNamedAndCanBeSetAside(t *testing.T) {
	d := newDesk(t)
	d.bricks()
	d.must(os.WriteFile(d.file("wall/wall_Height.exr"), []byte("v/1\x01\x02\x00\x00\x00"), 0o666))
	d.Add(AsNeeded, d.file("wall"), d.write("photo.png", example.Cobbles.Photo(height)))
	d.rest()
	if d.said(Failure, "wall_Height.exr"); d.HasResult() {
		t.Fatal("it was solved as if the map were missing")
	}
	maps := append([]project.Map{}, d.maps()...)
	maps[2].Role = mapset.RoleCopy
	d.SetMaps(TheImage, maps)
	d.rest()
	d.ExportMaterial(d.file("out"), false)
	d.rest()
	d.said(Done, "Exported")
	_, err := os.Stat(filepath.Join(d.file("out"), "wall_Height.exr"))
	d.must(err)
	if d.Undo(); d.maps()[2].Role != mapset.RoleHeight {
		t.Errorf("undo left %v", d.maps())
	}
}

func TestTheLampAndTheShownMapNeedNoSolve(t *testing.T) {
	d := newDesk(t)
	d.bricks()
	d.Add(AsNeeded, d.file("wall"), d.write("photo.png", example.Cobbles.Photo(height)))
	region := whole(height, height)
	screen := d.watch(View{Subject: TheImage, Region: region, Before: true})
	d.rest()
	result, last := d.Status().Result, screen.Frame()
	if !equal(last.After.Pixels, d.fresh(region)) {
		t.Error("the frame is not the lit result")
	}
	for _, change := range []func(*Workspace){func(w *Workspace) { w.Lamp.X = 0.9 }, func(w *Workspace) { w.Map = material.Normal }} {
		d.Arrange(change)
		d.rest()
		now := screen.Frame()
		if equal(now.After.Pixels, last.After.Pixels) || equal(now.Before.Pixels, last.Before.Pixels) || d.Status().Result != result {
			t.Error("a side stayed as it was, or it was solved again")
		}
		last = now
	}
}
