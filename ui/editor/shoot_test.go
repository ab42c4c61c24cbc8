package editor

import (
	"testing"

	"monge/engine/example"
	"monge/engine/project"
	"monge/engine/shoot"
)

func TestASharedLookIsShownAsExportAllWritesIt(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.Paint(0, waterLine)
	d.Edit("Look", func(p *project.Project) { p.Shoot.Fit = project.FitOnce })
	d.Add(AsMoreImages, d.write("bricks.png", example.Bricks.Photo(height)))
	screen := d.NewScreen(func() {})
	for _, fittedOn := range []int{0, 1} {
		plan, err := shoot.NewPlan(d.settled(), d.file("out"), "")
		d.must(err)
		d.ExportAll(plan, d.file("out"), true)
		for i, name := range []string{"day.png", "bricks.png"} {
			d.Select(i)
			if at := d.settled().LookImage(); at != fittedOn {
				t.Fatalf("the look is fitted on image %d, want %d", at, fittedOn)
			}
			size := d.SizeOf(TheImage)
			screen.Show(View{Subject: TheImage, Region: whole(size.X, size.Y)})
			if d.rest(); !equal(screen.Frame().After.Pixels, d.read(d.file("out/"+name))) {
				t.Errorf("fitted on image %d, %s is not shown as it is written", fittedOn, name)
			}
		}
		d.FitHere()
	}
	d.ExportLUT(d.file("look.cube"), 5, false)
	d.rest()
	d.said(Done, "look.cube")
	d.RemoveImage(1)
	if !d.Project().Images[0].SetsLook {
		t.Error("the look has not passed to the image that is left")
	}
}

func (d *desk) settled() project.Project {
	d.rest()
	return d.Project()
}

func TestAThumbnailFollowsItsFile(t *testing.T) {
	d := working(t)
	path := d.file("day.png")
	d.OnChange = func() { d.WantThumbnails([]string{path}) }
	d.OnChange()
	d.rest()
	before := d.Thumbnail(path).Pixels
	d.write("day.png", example.Sunset.Picture(width, height))
	d.CheckFiles()
	d.rest()
	if after := d.Thumbnail(path).Pixels; after == nil || equal(before, after) {
		t.Error("the thumbnail is still the old file's")
	}
}
