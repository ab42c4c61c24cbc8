package editor

import (
	"os"
	"reflect"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/raster"
)

func TestDroppingAMovedOrChangedPictureKeepsItsStrokes(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.Paint(0, waterLine)
	d.Crop(0, [2]float64{0.1, 0.1}, [2]float64{1, 1})
	before := d.Project()
	d.must(os.Rename(d.file("sunset.png"), d.file("moved.png")))
	d.Add(Replacing(0), d.file("moved.png"))
	d.Add(AsImage, d.write("day.png", example.Day.Picture(2*width, 2*height)))
	d.rest()
	p := d.Project()
	if len(d.Troubles()) > 0 || p.References[0].Crop != before.References[0].Crop ||
		!reflect.DeepEqual(p.Images[0].Strokes, before.Images[0].Strokes) || !reflect.DeepEqual(p.References[0].Strokes, before.References[0].Strokes) {
		t.Fatalf("troubles: %v, project: %+v", d.Troubles(), p)
	}
	d.Add(AsImage, d.file("moved.png"))
	d.rest()
	if strokes := d.Project().Images[0].Strokes; strokes != nil {
		t.Errorf("another picture has inherited %v", strokes)
	}
}

func TestAHaldAsReferenceIsALookAndAPictureOfItsSizeIsNot(t *testing.T) {
	d := working(t)
	ramp := raster.NewPlanes(64, 64, 1)
	for i := range ramp.Channel[0] {
		ramp.Channel[0][i] = float32(i) / (64 * 64)
	}
	d.Add(Replacing(0), d.write("square.png", ramp.Source(raster.Format{Depth: 8, Space: colorspace.SRGB()})))
	if d.settled().UsesLook() {
		t.Fatal("a picture was taken for a LUT")
	}
	d.ExportLUT(d.file("hald.png"), 16, false)
	d.rest()
	d.Add(AsNeeded, d.file("hald.png"))
	if p := d.settled(); p.Look.Path != d.file("hald.png") || len(p.References) != 1 {
		t.Errorf("the look is %q, with %d references", p.Look.Path, len(p.References))
	}
}
