package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBinsHoldEveryValue(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		bins, table := Bins{Least: -1, Scale: 2, Count: 4}, []float32{10, 11, 12, 13}
		values := []float32{float32(math.NaN()), -1e30, -1, -0.5, -0.01, 0, 0.99, 1, float32(math.Inf(1))}
		want := []int32{0, 0, 0, 1, 1, 2, 3, 3, 3}
		values, want = slices.Repeat(values, 3), slices.Repeat(want, 3)
		got := make([]int32, len(values))
		bins.Indexes(got, values)
		bins.Lookup(values, table)
		for i := range want {
			if got[i] != want[i] || values[i] != table[want[i]] {
				t.Errorf("value %d has bin %d and entry %g, want bin %d", i, got[i], values[i], want[i])
			}
		}
	})
}

func TestExtremesOfEveryLength(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for n := 1; n < 70; n++ {
			values := uniformFloats(random, n)
			if least, most := Extremes(values); least != slices.Min(values) || most != slices.Max(values) {
				t.Errorf("the extremes of %v are not %g and %g", values, least, most)
			}
		}
	})
}
