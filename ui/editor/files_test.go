package editor

import (
	"os"
	"reflect"
	"testing"

	"monge/engine/example"
	"monge/engine/project"
)

func names(p project.Project) (images, references string) {
	for _, image := range p.Images {
		images += Stem(image.Path)
	}
	for _, reference := range p.References {
		references += Stem(reference.Path)
	}
	return images, references
}

func TestRoles(t *testing.T) {
	d := newDesk(t)
	d.Edit("Colors", func(p *project.Project) { p.Color.Colors = 32 })
	small := example.Day.Picture(12, 8)
	a, b, c := d.write("a.png", small), d.write("b.png", small), d.write("c.png", small)
	d.write("shoot/x.png", small)
	d.write("shoot/y.jpg", small)
	d.must(os.WriteFile(d.file("shoot/notes.txt"), nil, 0o666))
	for _, step := range []struct {
		role               Role
		paths              []string
		images, references string
	}{
		{AsNeeded, []string{a, b}, "a", "b"},
		{AsNeeded, []string{c}, "a", "bc"},
		{Replacing(0), []string{a}, "a", "ac"},
		{AsImage, []string{b}, "b", "ac"},
		{AsImage, []string{d.file("shoot")}, "bxy", "ac"},
		{AsMoreImages, []string{b, c}, "bxyc", "ac"},
	} {
		d.Add(step.role, step.paths...)
		d.rest()
		if images, references := names(d.Project()); images != step.images || references != step.references {
			t.Fatalf("after %+v: images %s, references %s", step, images, references)
		}
	}
}

func TestABadFileIsNamedAndTheWorkStays(t *testing.T) {
	d := working(t)
	d.OnAdded = func(path string) { t.Errorf("%s counts as a recent file", path) }
	before := d.Project()
	whole, err := os.ReadFile(d.file("day.png"))
	d.must(err)
	d.must(os.WriteFile(d.file("cut.png"), whole[:len(whole)/2], 0o666))
	d.must(os.WriteFile(d.file("text.jpg"), []byte("no picture"), 0o666))
	d.must(os.Mkdir(d.file("empty"), 0o777))
	for name, level := range map[string]Level{"missing.png": Failure, "cut.png": Failure, "text.jpg": Failure, "empty": Notice} {
		for _, role := range []Role{AsImage, Replacing(0)} {
			d.Add(role, d.file(name))
			d.rest()
			d.said(level, name)
		}
	}
	if !reflect.DeepEqual(d.Project(), before) || !d.HasResult() || d.UndoName() != "Add Image" {
		t.Errorf("the project is now %+v", d.Project())
	}
}

func TestAnExportOverTheImageIsNeverGradedAgainUnasked(t *testing.T) {
	d := working(t)
	screen := d.watch(View{Subject: TheImage, Region: whole(width, height)})
	d.rest()
	once := screen.Frame().After.Pixels
	d.Export(d.file("day.png"), true)
	d.rest()
	for _, edit := range []func(){d.Settle, d.Undo, d.Redo} {
		edit()
		d.rest()
		if shown := screen.Frame().After.Pixels; shown != nil && !equal(shown, once) {
			t.Fatal("the picture has changed unasked")
		}
	}
	if troubles := d.Troubles(); len(troubles) != 1 || !troubles[0].Exported {
		t.Fatalf("troubles: %v", troubles)
	}
	d.Export(d.file("twice.png"), false)
	d.rest()
	d.said(Failure, "has changed")
	d.AcceptChange(d.file("day.png"))
	d.rest()
	if len(d.Troubles()) > 0 || !equal(screen.Frame().After.Pixels, d.fresh(whole(width, height))) {
		t.Errorf("the new version is not in use: %v", d.Troubles())
	}
}

func TestAChangeOnDiskIsNoticedByItself(t *testing.T) {
	d := working(t)
	d.write("sunset.png", example.Bricks.Photo(20))
	d.until(func() bool { return len(d.Troubles()) > 0 })
	if trouble := d.Troubles()[0]; trouble.Path != d.file("sunset.png") || trouble.Err != nil || d.SizeOf(0).X != width {
		t.Errorf("%+v, with a reference of %v", trouble, d.SizeOf(0))
	}
}

func TestMovedPicturesKeepTheirStrokes(t *testing.T) {
	d := working(t)
	d.Take(ToolSmart)
	d.Paint(TheImage, skyLine)
	d.must(d.Save(d.file("work.monge")))
	strokes := d.Project().Images[0].Strokes
	d.must(os.Mkdir(d.file("moved"), 0o777))
	for _, name := range []string{"day.png", "sunset.png"} {
		d.must(os.Rename(d.file(name), d.file("moved/"+name)))
	}
	p, err := project.Load(d.file("work.monge"))
	d.must(err)
	d.Reset(p, d.file("work.monge"))
	d.rest()
	if troubles := d.Troubles(); len(troubles) != 2 || !troubles[0].Missing() || d.Unsaved() {
		t.Fatalf("troubles: %v, unsaved: %v", troubles, d.Unsaved())
	}
	if onImage, onReference := d.Presence(strokes[0].Label); !onImage || onReference {
		t.Errorf("while the pictures are missing, the label is on the image: %v, on the reference: %v", onImage, onReference)
	}
	d.Relocate(d.file("day.png"), d.file("moved/day.png"))
	d.rest()
	if len(d.Troubles()) > 0 || !d.HasResult() || !d.Unsaved() || !reflect.DeepEqual(d.Project().Images[0].Strokes, strokes) {
		t.Errorf("troubles: %v, project: %+v", d.Troubles(), d.Project())
	}
}

func TestEachCrashedWindowIsOfferedBack(t *testing.T) {
	shared := t.TempDir()
	var crashed []project.Project
	for i := range 4 {
		d := working(t)
		d.must(d.KeepSafeIn(shared))
		d.setStrength(float64(i) / 4)
		d.keepSafe()
		d.rest()
		switch i {
		case 0: // stays open
		case 1:
			d.Close()
		default: // what a crash does
			d.Stop()
			d.must(d.recovery.lock.Close())
			crashed, d.recovery = append(crashed, d.Project()), nil
		}
	}
	leftovers := Leftovers(shared)
	if len(leftovers) != 2 || len(Leftovers(shared)) != 0 {
		t.Fatalf("%d leftovers, or they were offered twice", len(leftovers))
	}
	d := newDesk(t)
	d.Restore(leftovers[0])
	d.rest()
	if p := d.Project(); !d.Unsaved() || !d.HasResult() || !reflect.DeepEqual(p.Images, crashed[0].Images) && !reflect.DeepEqual(p.Images, crashed[1].Images) {
		t.Errorf("restored %+v", p)
	}
	leftovers[1].Release()
	later := Leftovers(shared)
	if len(later) != 1 {
		t.Fatalf("%d leftovers after one was put off", len(later))
	}
	if later[0].Discard(); len(Leftovers(shared)) != 0 {
		t.Error("discarded work came back")
	}
}

func TestLUTsGoOutAndComeBackAsALook(t *testing.T) {
	d := working(t)
	screen := d.watch(View{Subject: TheImage, Region: whole(width, height)})
	d.Arrange(func(w *Workspace) { w.Lens = TableLens{} })
	d.ExportLUT(d.file("look.cube"), 0, false)
	d.rest()
	promised := screen.Frame().After.Pixels
	d.Arrange(func(w *Workspace) { w.Lens = nil })
	d.Add(AsReferences, d.file("look.cube"))
	d.rest()
	difference := 0
	for i, value := range screen.Frame().After.Pixels.Pix {
		difference += int(max(value, promised.Pix[i]) - min(value, promised.Pix[i]))
	}
	if mean := float64(difference) / (3 * width * height); !d.Project().UsesLook() || mean > 1 {
		t.Errorf("the LUT is %.2f levels from its preview", mean)
	}

	d.Undo()
	d.Take(ToolBrush)
	d.Paint(TheImage, skyLine)
	d.Paint(0, waterLine)
	conflicts := 0
	d.OnConflict = func(_ error, replace func()) { conflicts++; replace() }
	for round := range 2 {
		d.ExportLUT(d.file("look.cube"), 5, true)
		d.rest()
		if d.said(Done, "matte"); conflicts != round {
			t.Errorf("%d conflicts in round %d", conflicts, round)
		}
	}
}
