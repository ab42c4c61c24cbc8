package kdtree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func numbers(n int, next func() float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = next()
	}
	return values
}

func ordered(dim int, points []float64) []float64 {
	var out []float64
	for _, i := range Order(dim, points) {
		out = append(out, points[int(i)*dim:][:dim]...)
	}
	return out
}

func TestNearestMatchesBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := map[string]func() float64{
		"normal": random.NormFloat64,
		"ties":   func() float64 { return float64(random.IntN(3)) },
		"equal":  func() float64 { return 0.1 },
	}
	for name, next := range shapes {
		for _, dim := range []int{1, 3, 12} {
			for _, n := range []int{1, 16, 17, 257, 4200} {
				tree := New(dim, ordered(dim, numbers(n*dim, next)))
				for _, weights := range [][]float64{nil, numbers(n, random.NormFloat64)} {
					tree.Weigh(weights)
					for range 6 {
						limit := []float64{math.Inf(1), float64(dim) * random.Float64()}[random.IntN(2)]
						if !findsNearest(tree, weights, numbers(dim, random.NormFloat64), limit, 1+random.IntN(3)*7) {
							t.Fatalf("wrong hits among %d %s points of dimension %d", n, name, dim)
						}
					}
				}
			}
		}
	}
}

func findsNearest(tree *Tree, weights, x []float64, limit float64, k int) bool {
	powers := make([]float64, tree.count)
	for j := range powers {
		for d, y := range tree.point(j) {
			powers[j] += (x[d] - y) * (x[d] - y)
		}
		if weights != nil {
			powers[j] -= weights[j]
		}
	}
	want := slices.DeleteFunc(slices.Sorted(slices.Values(powers)), func(power float64) bool { return power >= limit })
	seen := map[int32]bool{}
	return slices.EqualFunc(tree.Nearest(x, limit, make([]Hit, k)), want[:min(k, len(want))], func(hit Hit, power float64) bool {
		repeated := seen[hit.Index]
		seen[hit.Index] = true
		return !repeated && math.Abs(hit.Power-power) < 1e-12 && math.Abs(powers[hit.Index]-power) < 1e-12
	})
}

func TestOrderMakesRunsIntoCells(t *testing.T) {
	const n = 20_001 // enough to split in parallel
	values := make([]float64, n)
	for i, v := range rand.New(rand.NewPCG(3, 4)).Perm(n) {
		values[i] = float64(v)
	}
	got := ordered(1, values)
	for i, v := range got {
		if int(v)/2 != i/2 {
			t.Fatalf("%g is at place %d", v, i)
		}
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(got)))); distinct != n {
		t.Errorf("%d of %d points are left", distinct, n)
	}
}
