package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGradeKernelsAgreeWithTheirTwins(t *testing.T) {
	const n = 40
	rgb := func(p [][]float32) [3][]float32 { return [3][]float32(p) }
	positions := func(step float32) []float32 {
		at := make([]float32, 24)
		for x := range at {
			at[x] = 0.7 + step*float32(x)
		}
		return at
	}
	for name, run := range map[string]func(p [][]float32){
		"Bump": func(p [][]float32) { Bump(p[3], rgb(p), [3]float32{0.1, 0.2, 0.3}, [3]float32{2, 0, 3}) },
		"Stretch": func(p [][]float32) {
			Stretch(p[0][:24], p[1], positions(0.3))
			Stretch(p[2][:24], p[1], positions(1.2))
		},
		"SeparateNoise": func(p [][]float32) { SeparateNoise(rgb(p), rgb(p[3:]), p[6], 0.5) },
		"AddChange":     func(p [][]float32) { AddChange(p[0], p[1], p[2], p[3], p[4], p[5], 0.7) },
		"FinishChange":  func(p [][]float32) { FinishChange(rgb(p), p[3], p[4], 3, 2) },
	} {
		var first []float32
		onBothPaths(t, func(t *testing.T) {
			values := uniformFloats(rand.New(rand.NewPCG(1, 1)), 7*n)
			before := slices.Clone(values)
			run(slices.Collect(slices.Chunk(values, n)))
			if first == nil {
				first = values
			}
			near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
			if slices.Equal(values, before) || !slices.EqualFunc(values, first, near) {
				t.Errorf("%s did nothing, or differs from its twin", name)
			}
		})
	}
}
