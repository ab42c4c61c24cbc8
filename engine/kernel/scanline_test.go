package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRowLoopsFollowTheirDefinitions(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		const n = 45
		random := rand.New(rand.NewPCG(3, 4))
		a, b, c := uniformFloats(random, n), uniformFloats(random, n), uniformFloats(random, n)
		expect := func(name string, got []float32, want func(x int) float32) {
			for x := range got {
				if math.Abs(float64(got[x]-want(x))) > 1e-6 {
					t.Fatalf("%s at %d: got %v, want %v", name, x, got[x], want(x))
				}
			}
		}

		blended := slices.Clone(a)
		BlendRows(blended, b, 0.3, -2, 0.1)
		expect("BlendRows", blended, func(x int) float32 { return 0.3*a[x] - 2*b[x] + 0.1 })

		doubled := make([]float32, 2*n-2)
		DoubleRow(doubled, a)
		expect("DoubleRow", doubled, func(x int) float32 { return 0.75*a[x/2+x%2] + 0.25*a[x/2+1-x%2] })

		m := [3][4]float32{{1, 0.2, 0.3, 0.4}, {-0.5, 0.6, 0.7, 0}, {0.1, -0.9, 0.8, 0.2}}
		mixed := [][]float32{slices.Clone(a), slices.Clone(b), slices.Clone(c)}
		MixRows(mixed[0], mixed[1], mixed[2], &m)
		for r, got := range mixed {
			expect("MixRows", got, func(x int) float32 { return min(max(m[r][0]*a[x]+m[r][1]*b[x]+m[r][2]*c[x]+m[r][3], 0), 1) })
		}

		taps := Taps{First: make([]int32, n), Weights: [3][]float32{a, b, c}}
		for x := 1; x < n; x++ {
			taps.First[x] = taps.First[x-1] + min(random.Int32N(6), 2)
		}
		long, resampled := uniformFloats(random, 2*n+TapsOverreach), make([]float32, n-2)
		ResampleRow(resampled, long[taps.First[2]:], &taps, 2)
		expect("ResampleRow", resampled, func(x int) float32 {
			near := long[taps.First[x+2]:]
			return a[x+2]*near[0] + b[x+2]*near[1] + c[x+2]*near[2]
		})

		const steps = 1024
		squares := make([]float32, steps+2)
		for i := range squares {
			squares[i] = float32(i*i) / (steps * steps)
		}
		a[3] = 7
		squared, same := slices.Clone(a), slices.Clone(a)
		CurveRow(squared, squares, false)
		CurveRow(same, squares, true)
		expect("CurveRow", squared, func(x int) float32 { return clipUnit(a[x]) * clipUnit(a[x]) })
		expect("CurveRow of roots", same, func(x int) float32 { return clipUnit(a[x]) })
	})
}
