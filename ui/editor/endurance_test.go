package editor

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"monge/engine/example"
	"monge/engine/project"
)

// randomEdit does one of the things that a user can, and keeps an image and a reference.
func randomEdit(d *desk, rng *rand.Rand, screen *Screen, files []string) {
	point := func() [2]float64 { return [2]float64{rng.Float64(), rng.Float64()} }
	p := d.Project()
	subject := Subject(rng.IntN(len(p.References)+1) - 1)
	edits := []func(){
		func() { d.setStrength(rng.Float64()) },
		func() { d.Adjust("Smoothness", func(p *project.Project) { p.Color.Smoothness = rng.Float64() }) },
		func() { d.Take(ToolSmart + Tool(rng.IntN(3))); d.Paint(subject, [][2]float64{point(), point()}) },
		func() { d.Crop(Subject(rng.IntN(len(p.References))), point(), point()) },
		func() { d.Select(rng.IntN(len(p.Images))) },
		func() { d.Add([]Role{AsImage, AsMoreImages, Replacing(0)}[rng.IntN(3)], files[rng.IntN(len(files))]) },
		func() { d.RemoveLabel(d.Workspace().Label) },
		func() { d.ClearLabels(subject) },
		func() {
			w := 20 + rng.IntN(width-20)
			screen.Show(View{Subject: TheImage, Region: whole(w, w*height/width), Before: rng.IntN(2) == 0, Labels: rng.IntN(2) == 0})
		},
		func() {
			if d.Undo(); !Complete(d.Project()) {
				d.Redo()
			}
		},
		d.Redo, d.Settle, d.Swap, d.AddLabel,
	}
	edits[rng.IntN(len(edits))]()
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only moves pools aside
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAThousandRandomEdits(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	d, rng := working(t), rand.New(rand.NewPCG(1, 2))
	files := []string{d.file("day.png"), d.file("sunset.png"), d.write("bricks.png", example.Bricks.Photo(width))}
	screen := d.watch(View{Subject: TheImage, Region: whole(width, height)})
	d.WatchColors(true)
	var heaps []uint64
	for edit := 1; edit <= 1000; edit++ {
		randomEdit(d, rng, screen, files)
		events := rng.IntN(4) // so that edits meet work at every stage
		d.until(func() bool { events--; return events < 0 || d.Idle() })
		if edit%100 != 0 {
			continue
		}
		d.Settle()
		d.rest()
		d.must(d.Status().Err)
		if frame := screen.Frame().After; frame.Region != screen.view.Region || !equal(frame.Pixels, d.fresh(frame.Region)) {
			t.Fatalf("after %d edits the frame is stale", edit)
		}
		heaps = append(heaps, heapInUse()>>20)
	}
	if t.Log("MB in use after each hundred:", heaps); slices.Max(heaps[5:]) > slices.Max(heaps[:5])+16 { // the history is still filling up
		t.Error("memory keeps growing")
	}
	d.Close()
	for deadline := time.Now().Add(30 * time.Second); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d at the start", runtime.NumGoroutine(), goroutines)
		}
	}
}
