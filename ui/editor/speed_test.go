package editor

import (
	"image"
	"testing"

	"monge/engine/project"
	"monge/ui/editor/editortest"
)

// The views of a 24 MP image in a window of 1920 x 1080, with the divider.
var (
	fitted   = View{Subject: TheImage, Region: whole(1366, 911), Before: true}
	fullSize = View{Subject: TheImage, Region: Region{image.Pt(editortest.Width, editortest.Height), image.Rect(0, 1500, 1398, 2485)}, Before: true}
)

// BenchmarkResponse times the way from an action to its frame, with a 24 MP image and three labels.
func BenchmarkResponse(b *testing.B) {
	d := newDesk(b)
	labeled, err := editortest.LargeProject(d.folder)
	d.must(err)
	plain := labeled.Edit(func(p *project.Project) { p.Labels, p.Images[0].Strokes, p.References[0].Strokes = nil, nil, nil })
	screen, turn := d.watch(fitted), 0
	d.WatchColors(true)
	// run times an action until a new frame, or a new result's, or the final result's is ready.
	run := func(name string, p project.Project, view View, act func(), done func(shown *image.RGBA, old pictureKey) bool) {
		b.Run(name, func(b *testing.B) {
			d.Reset(p, "")
			screen.Show(view)
			d.rest()
			for b.Loop() {
				turn++
				shown, old := screen.Frame().After.Pixels, screen.after
				act()
				d.until(func() bool { return done(shown, old) })
				b.StopTimer()
				d.Settle()
				d.rest()
				b.StartTimer()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms")
		})
	}
	frame := func(shown *image.RGBA, _ pictureKey) bool { return screen.Frame().After.Pixels != shown }
	first := func(_ *image.RGBA, old pictureKey) bool { return screen.after.result != old.result }
	final := func(_ *image.RGBA, old pictureKey) bool { return first(nil, old) && !screen.after.result.Draft }
	varied := func() float64 { return float64(turn*37%1000) / 1000 }
	smoothness := func() { d.Edit("Smoothness", func(p *project.Project) { p.Color.Smoothness = 0.3 + 0.4*varied() }) }
	sigma := func() { d.Edit("σ", func(p *project.Project) { p.Solver.Sigma = 0.1 + 0.1*varied() }) }
	stroke := func(s Subject, tool Tool) func() {
		return func() {
			d.workspace.Tool = tool
			d.Paint(s, [][2]float64{{varied(), 0.3}, {varied(), 0.3 + 0.3*float64(turn%2)}, {varied() + 0.05, 0.55}})
		}
	}

	run("Strength", labeled, fitted, func() { d.setStrength(0.2 + 0.7*varied()) }, frame)
	run("Zoom", labeled, fitted, func() {
		view, grown := fitted, 1400+turn*331%4400
		view.Region = Region{image.Pt(grown, grown*2/3), image.Rect(0, 0, 1398, min(985, grown*2/3)).Add(image.Pt((grown-1398)/2, max(0, grown/3-493)))}
		screen.Show(view)
	}, frame)
	run("Pan", labeled, fullSize, func() {
		view := fullSize
		view.Rect = view.Rect.Add(image.Pt(turn*40%4000+1, 0))
		screen.Show(view)
	}, frame)
	painting := fitted
	painting.Labels = true
	run("BrushToFirstPreview", labeled, painting, stroke(TheImage, ToolBrush), first)
	run("SmartBrushToFirstPreview", labeled, painting, stroke(TheImage, ToolSmart), first)
	run("SmartBrushToFinalPreview", labeled, painting, stroke(TheImage, ToolSmart), final)
	run("SmartBrushOnReferenceToFirstPreview", labeled, painting, stroke(0, ToolSmart), first)
	run("SmoothnessToFirstPreview", plain, fitted, smoothness, first)
	run("SmoothnessToFinalPreview", plain, fitted, smoothness, final)
	run("SigmaToFirstPreview", plain, fitted, sigma, first)
	run("SigmaToFinalPreview", plain, fitted, sigma, final)

	b.Run("DropToPicture", func(b *testing.B) {
		for b.Loop() {
			d := newDesk(b)
			screen := d.watch(fitted)
			d.Add(AsImage, plain.Images[0].Path)
			d.until(func() bool { return screen.Frame().After.Pixels != nil })
			d.Close()
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms")
	})
}
