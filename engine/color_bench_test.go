package engine

import (
	"testing"

	"monge/engine/example"
	"monge/engine/project"
	"monge/engine/raster"
)

// BenchmarkColor solves with the pictures open: for the first time, and again after a setting changed.
func BenchmarkColor(b *testing.B) {
	p := projectOn(b, photograph(example.Day, 1500, 1000), photograph(example.Sunset, 1500, 1000))
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			e := New()
			if _, err := e.Pin(b.Context(), p); err != nil {
				b.Fatal(err)
			}
			b.StartTimer()
			solved(b, e, p)
		}
	})
	for _, method := range methods {
		b.Run(method, func(b *testing.B) {
			e := New()
			p.Color.Method = method
			for solved(b, e, p); b.Loop(); solved(b, e, p) {
				p.Common.Seed++
			}
		})
	}
	p.Color.Method = project.MethodTransport
	b.Run("render", func(b *testing.B) {
		src := solved(b, New(), p).Picture(p, 1500, 1000)
		for b.Loop() {
			if _, err := raster.Display(b.Context(), src, src.Format().Bounds()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
