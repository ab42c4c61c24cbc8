package editor

import (
	"image"
	"os"
	"reflect"
	"testing"

	"monge/engine"
	"monge/engine/example"
	"monge/engine/project"
	"monge/engine/raster"
)

func TestADragIsOneStep(t *testing.T) {
	d := working(t)
	start := d.Project()
	for _, value := range []float64{0.9, 0.7, 0.5} {
		d.setStrength(value)
	}
	d.Settle()
	d.setStrength(0.2)
	d.Settle()
	d.Undo()
	if got := d.Project().Images[0].Strength; got != 0.5 {
		t.Errorf("one undo leaves a strength of %v", got)
	}
	d.Undo()
	if !reflect.DeepEqual(d.Project(), start) || d.RedoName() != "Strength" {
		t.Errorf("two undos leave %+v, and %q to redo", d.Project(), d.RedoName())
	}
	d.setStrength(0.3)
	d.setStrength(1)
	d.Settle()
	if d.UndoName() != "Add Image" || d.RedoName() != "Strength" {
		t.Errorf("a drag that ends where it began leaves %q to undo and %q to redo", d.UndoName(), d.RedoName())
	}
}

func TestStrengthsRenderWithoutSolving(t *testing.T) {
	d := working(t)
	screen := d.watch(View{Subject: TheImage, Region: whole(width, height), Before: true})
	result := d.Status().Result
	d.setStrength(0)
	d.rest()
	if frame := screen.Frame(); d.Status().Result != result || !equal(frame.After.Pixels, frame.Before.Pixels) {
		t.Error("strength 0 solved again, or did not show the image as it was")
	}
}

func TestAFullSizeFrameHasThePixelsOfTheExport(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.Paint(0, waterLine)
	part := Region{image.Pt(width, height), image.Rect(31, 3, 77, 40)}
	screen := d.watch(View{Subject: TheImage, Region: part})
	d.rest()
	d.Export(d.file("out.png"), false)
	d.setStrength(0.1) // the export has its own snapshot
	shown := screen.Frame().After.Pixels
	d.rest()
	d.said(Done, "out.png")
	written := d.read(d.file("out.png"))
	for y := range part.Rect.Dy() {
		for x := range part.Rect.Dx() {
			if a, b := shown.RGBAAt(x, y), written.RGBAAt(part.Rect.Min.X+x, part.Rect.Min.Y+y); a != b {
				t.Fatalf("at (%d, %d) the screen has %v and the file %v", x, y, a, b)
			}
		}
	}
}

func TestARepeatedViewHoldsFourCopies(t *testing.T) {
	d := working(t)
	once := d.watch(View{Subject: TheImage, Region: whole(width, height)})
	repeated := d.watch(View{Subject: TheImage, Region: Region{image.Pt(2*width, 2*height), image.Rect(50, 20, 180, 100)}, Repeat: true})
	d.rest()
	for y := 20; y < 100; y++ {
		for x := 50; x < 180; x++ {
			if repeated.Frame().After.Pixels.RGBAAt(x-50, y-20) != once.Frame().After.Pixels.RGBAAt(x%width, y%height) {
				t.Fatalf("(%d, %d) is no copy", x, y)
			}
		}
	}
}

func TestExportsThatFailOrAreCanceledLeaveNothing(t *testing.T) {
	d := working(t)
	d.Export(d.file("day.png"), false)
	d.rest()
	d.said(Failure, "already exists")
	d.Edit("Colors", func(p *project.Project) { p.Color.Colors = 4096 }) // still solving when it is canceled
	d.Export(d.file("out.png"), false)
	d.Jobs()[0].Cancel()
	d.StopPreview()
	d.rest()
	d.said(Done, "canceled")
	if left, _ := os.ReadDir(d.folder); len(left) != 2 || len(d.Jobs()) != 0 || !d.Status().Stopped {
		t.Errorf("files %v, jobs %v, status %+v", left, d.Jobs(), d.Status())
	}
}

func TestLabelsKnowTheirPartnersAndSurviveAMaskFile(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.rest()
	key := d.Project().Labels[0].Key
	if onImage, onReference := d.Presence(key); !onImage || onReference {
		t.Errorf("painted on the image only, but present: %v, %v", onImage, onReference)
	}
	d.ExportMask(TheImage, d.file("mask.png"))
	d.rest()
	d.Swap()
	d.ImportMask(TheImage, d.write("regions.png", example.Sunset.Mask(width, height)))
	d.ImportMask(0, d.write("tall.png", example.Day.Mask(height, width)))
	d.rest()
	d.said(Failure, "tall.png")
	if onImage, onReference := d.Presence(key); !onImage || !onReference || len(d.Project().Labels) != 3 {
		t.Errorf("present: %v, %v, with labels %v", onImage, onReference, d.Project().Labels)
	}
	d.RemoveLabel(key)
	d.ImportMask(0, d.file("mask.png"))
	d.rest()
	if p := d.Project(); len(p.References[0].Strokes) != 0 || p.References[0].Mask.Path == "" || d.Status().Err != nil {
		t.Errorf("reference %+v, error %v", p.References[0], d.Status().Err)
	}
}

func TestAStrokeShowsWithItsLabelsEarlierLook(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.Paint(0, waterLine)
	d.rest()
	earlier := d.Status().Result
	d.Paint(TheImage, waterLine)
	d.rest()
	draft := earlier.Relabeled(d.labelsOf(TheImage))
	row := func(result *engine.Result, y int) raster.Row {
		row := raster.NewRow(3, width/2)
		result.Picture(d.Project(), width, height).ReadRow(width/4, y, row)
		return row
	}
	if !draft.Draft || !reflect.DeepEqual(row(draft, 6), row(earlier, 6)) || reflect.DeepEqual(row(draft, 57), row(earlier, 57)) {
		t.Error("the draft should differ from the earlier result under the new stroke, and not under the old")
	}
}

func TestADeletedLabelOfAMaskStaysAway(t *testing.T) {
	d := working(t)
	d.Reset(d.Project().Edit(func(p *project.Project) {
		p.Images[0].Mask.Path = d.write("day-labels.png", example.Day.Mask(width, height))
		p.References[0].Mask.Path = d.write("sunset-labels.png", example.Sunset.Mask(width, height))
	}), "")
	screen := d.watch(View{Subject: TheImage, Region: whole(width, height)})
	d.rest()
	if labels := d.Project().Labels; len(labels) != 3 {
		t.Fatalf("the masks gave %v", labels)
	}
	labeled := screen.Frame().After.Pixels
	d.RemoveLabel(example.Sky)
	d.RemoveLabel(example.Water)
	if d.rest(); equal(labeled, screen.Frame().After.Pixels) {
		t.Error("the deleted labels still count")
	}
}

func TestAStrokeBesideThePictureIsNoEdit(t *testing.T) {
	d := working(t)
	d.Take(ToolBrush)
	d.Paint(TheImage, [][2]float64{{-0.1, 0.2}, {-0.02, 0.8}})
	d.Paint(TheImage, [][2]float64{{0.5, 1.03}})
	if p := d.Project(); len(p.Labels) > 0 || d.UndoName() == "Stroke" {
		t.Fatalf("strokes: %v", p.Images[0].Strokes)
	}
	d.Paint(TheImage, [][2]float64{{0.5, 1.02}})
	d.Paint(TheImage, [][2]float64{{-0.5, 0.5}, {1.5, 0.5}})
	if strokes := d.Project().Images[0].Strokes; len(strokes) != 2 {
		t.Errorf("of a dab on the rim and a line across, there are %v", strokes)
	}
}
