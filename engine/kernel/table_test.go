package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Tetrahedral interpolation is exact for affine functions, and for the largest and least coordinate, which trilinear is not.
func TestLookUpReproducesWhatItShould(t *testing.T) {
	exact := func(r, g, b float32) [4]float32 { return [4]float32{r - 2*g + 3*b + 1, max(r, g, b), min(r, g, b), g} }
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for _, size := range []int{2, 5, 33} {
			table, last := NewTable(size), float32(size-1)
			for i := range size * size * size {
				node := exact(float32(i%size)/last, float32(i/size%size)/last, float32(i/size/size)/last)
				copy(table.Nodes[4*i:], node[:])
			}
			const n = 203
			at := [3][]float32{uniformFloats(random, n), uniformFloats(random, n), uniformFloats(random, n)}
			at[0][0], at[1][0], at[2][0], at[0][1], at[1][2] = 1, 1, 1, 7, at[0][2]
			out := [4][]float32{make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
			table.LookUp(out, at)
			for x := range n {
				held := func(c int) float32 { return min(max(at[c][x], 0), 1) }
				for c, want := range exact(held(0), held(1), held(2)) {
					if math.Abs(float64(out[c][x]-want)) > 1e-5 {
						t.Fatalf("size %d, point %d, channel %d: got %g, want %g", size, x, c, out[c][x], want)
					}
				}
			}
		}
	})
}
