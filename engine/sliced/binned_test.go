package sliced

import (
	"math"
	"slices"
	"testing"

	"monge/engine/measure"
)

// skewed are n values with a heavy tail, in both forms.
func skewed(n int, scale, mass float64, exact *measure.Measure) Part {
	random, part := seeded(), Part{Mass: mass}
	for range n {
		v := float32(scale*random.ExpFloat64() + random.NormFloat64())
		part.Values = append(part.Values, v)
		exact.Add(mass/float64(n), float64(v))
	}
	return part
}

func TestBinnedLossesAndMovesFollowTheExactOnes(t *testing.T) {
	const n = 5001
	a, b := measure.Measure{Dim: 1}, measure.Measure{Dim: 1}
	var source, target Histogram
	part := skewed(n, 1, 1, &a)
	source.Set(part)
	target.Set(skewed(6000, -2, 0.3, &b), skewed(3000, 3, 0.7, &b))
	here, there, gradient := lineOf(a.Points, a.Mass), lineOf(b.Points, b.Mass), make([]float64, n)

	for _, loss := range []Loss{Wasserstein, Cramer} {
		want := here.Wasserstein(there, 0.5, gradient)
		if loss == Cramer {
			want = here.Cramer(there, gradient)
		}
		var moves Moves
		if got := moves.Fit(loss, &source, &target); math.Abs(got/want-1) > 0.01 {
			t.Errorf("binned %s is %g, want %g", loss, got, want)
		}
		shifts, wrong := slices.Clone(part.Values), 0.0
		moves.Apply(shifts)
		for i, shift := range shifts {
			if loss == Wasserstein {
				wrong += math.Abs(float64(shift)+gradient[i]*n/2) / n
			} else if float64(shift)*gradient[i] > 0 {
				wrong += 1.0 / n
			}
		}
		if wrong > 0.03 {
			t.Errorf("%s: moves stray from the exact gradient by %g", loss, wrong)
		}
	}
}

func TestFlatProjectionsMoveAsOne(t *testing.T) {
	var source, target Histogram
	source.Set(Part{[]float32{2, 2, 2}, 1})
	target.Set(Part{[]float32{7}, 1})
	for loss, want := range map[Loss]float64{Wasserstein: 25, Cramer: 5} {
		var moves Moves
		got, values := moves.Fit(loss, &source, &target), []float32{2, 2}
		moves.Apply(values)
		if math.Abs(got-want) > 1e-9 || !slices.Equal(values, []float32{5, 5}) {
			t.Errorf("%s is %g, with moves %v", loss, got, values)
		}
	}
}
