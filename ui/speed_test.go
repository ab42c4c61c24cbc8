//go:build linux && cgo && !ci

package ui

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/editor/editortest"
	"monge/ui/viewer"
)

// BenchmarkEvent times the window's own goroutine over one event, at 1920 x 1080 with a 24 MP image and three labels.
// It leaves out Fyne's painting, which under Xvfb is done in software.
func BenchmarkEvent(b *testing.B) {
	u := newUser(b)
	p, err := editortest.LargeProject(b.TempDir())
	u.must(err)
	fyne.DoAndWait(func() {
		u.Resize(fyne.NewSize(1920, 1080))
		u.editor.Reset(p, "")
		u.editor.Take(editor.ToolBrush)
	})
	u.awaitResult("the project", u.hasImage)
	v := u.stage.Image
	mouse := func(at fyne.Position) *desktop.MouseEvent {
		return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary}
	}
	dragged := func(at fyne.Position) *fyne.DragEvent { return &fyne.DragEvent{PointEvent: mouse(at).PointEvent} }
	zigzag := func(i int) float64 { return 0.1 + 0.02*float64(max(i%80-40, 40-i%80)) }
	onPicture := func(i int) fyne.Position { return v.PositionOf(viewer.Point{zigzag(i), 0.2}) }
	run := func(name string, begin func(), event func(i int), end func()) {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			fyne.DoAndWait(begin)
			for i := 0; b.Loop(); i++ {
				fyne.DoAndWait(func() {
					start := time.Now()
					event(i)
					times = append(times, time.Since(start))
				})
			}
			fyne.DoAndWait(end)
			u.awaitResult("the preview", u.hasImage)
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*times[len(times)/2].Seconds(), "ms-median")
			b.ReportMetric(1000*times[len(times)*95/100].Seconds(), "ms-p95")
		})
	}
	for _, title := range []string{"Strength", "Smoothness"} {
		track := u.find(title).(*control.Track)
		along := func(i int) fyne.Position { return fyne.NewPos(float32(zigzag(i))*track.Size().Width, 5) }
		run(title, func() { track.MouseDown(mouse(along(0))) }, func(i int) { track.Dragged(dragged(along(i + 1))) }, track.DragEnd)
	}
	for name, size := range map[string]float64{"Brush": editor.DefaultBrush, "WidestBrush": editor.MostBrush} {
		run(name, func() {
			u.editor.Arrange(func(w *editor.Workspace) { w.BrushSize = size })
			v.MouseDown(mouse(onPicture(0)))
		}, func(i int) { v.Dragged(dragged(onPicture(i + 1))) }, func() {
			v.DragEnd()
			u.editor.Undo()
		})
	}
	run("PressAndRelease", func() { u.editor.Arrange(func(w *editor.Workspace) { w.BrushSize = editor.DefaultBrush }) }, func(i int) {
		if i%2 == 0 {
			v.MouseDown(mouse(onPicture(i)))
		} else {
			v.DragEnd()
		}
	}, v.DragEnd)
}
