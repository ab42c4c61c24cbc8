package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestProductsFollowTheirDefinition(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for trial := range 400 {
			height, depth, width := 1+random.IntN(8), 1+random.IntN(30), random.IntN(100)
			stride := width + random.IntN(5)
			a, b := uniformFloats(random, height*depth), Rows{Values: uniformFloats(random, width+50), Width: width}
			for range depth {
				b.Starts = append(b.Starts, random.IntN(51))
			}
			got := uniformFloats(random, height*stride)
			want := slices.Clone(got)
			for i := range height {
				for x := range width {
					want[i*stride+x] *= float32(trial % 2)
					for k, start := range b.Starts {
						want[i*stride+x] += a[i*depth+k] * b.Values[start+x]
					}
				}
			}
			[]func([]float32, int, []float32, Rows){Multiply, MultiplyAdd}[trial%2](got, stride, a, b)
			for i := range want {
				if math.Abs(float64(got[i]-want[i])) > 1e-5 {
					t.Fatalf("%d x %d x %d: element %d is %g, want %g", height, depth, width, i, got[i], want[i])
				}
			}
		}
	})
}

func TestMultiplyRefusesRowsOutsideTheirSlice(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		defer func() {
			if recover() == nil {
				t.Error("no panic")
			}
		}()
		Multiply(make([]float32, 8), 8, []float32{1}, Rows{Values: make([]float32, 8), Starts: []int{1}, Width: 8})
	})
}

// BenchmarkMultiply projects a row of 512 patches, 5 x 5 x 3, on 24 directions.
func BenchmarkMultiply(b *testing.B) {
	const height, depth, width, stride = 24, 75, 512, 516
	random := rand.New(rand.NewPCG(1, 1))
	a, c := uniformFloats(random, height*depth), make([]float32, height*width)
	rows := Rows{Values: uniformFloats(random, 15*stride), Width: width}
	for k := range depth {
		rows.Starts = append(rows.Starts, k/5*stride+k%5)
	}
	for b.Loop() {
		Multiply(c, width, a, rows)
	}
	b.ReportMetric(2*height*depth*width*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOPS")
}
