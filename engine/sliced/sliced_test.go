package sliced

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func cloud(random *rand.Rand, dim, n int, center float64) measure.Measure {
	m := measure.Measure{Dim: dim, Points: make([]float64, dim*n), Mass: make([]float64, n)}
	for i := range m.Points {
		m.Points[i], m.Mass[i/dim] = center+random.NormFloat64(), random.ExpFloat64()
	}
	return m
}

func lineOf(values, mass []float64) *Line {
	var l Line
	l.Set(values, mass)
	return &l
}

// transportCost is the cost, with distances to a power, of the monotone plan between points of whole masses.
func transportCost(a, b measure.Measure, power float64) float64 {
	units := func(m measure.Measure, copies float64) (values []float64) {
		for i, v := range m.Points {
			values = append(values, slices.Repeat([]float64{v}, int(m.Mass[i]*copies))...)
		}
		slices.Sort(values)
		return values
	}
	from, to := units(a, b.Total()), units(b, a.Total())
	return math.Pow(floats.Distance(from, to, power), power) / float64(len(from))
}

// tiedCloud has whole masses, some of them zero, and repeated values.
func tiedCloud(random *rand.Rand) measure.Measure {
	m := measure.Measure{Dim: 1}
	m.Add(1, random.NormFloat64())
	for range random.IntN(12) {
		m.Add(float64(random.IntN(4)), float64(random.IntN(9))/2)
	}
	return m
}

func TestDirectionsComeInOrthonormalGroups(t *testing.T) {
	for _, dim := range []int{1, 3, 75} {
		directions := make([]float64, dim*(2*dim+1))
		Directions(seeded(), dim, directions)
		all := slices.Collect(slices.Chunk(directions, dim))
		for i := range all {
			for j := i - i%dim; j <= i; j++ {
				want := 0.0
				if i == j {
					want = 1
				}
				if got := floats.Dot(all[i], all[j]); math.Abs(got-want) > 1e-9 {
					t.Fatalf("in %d dimensions, direction %d · %d = %g", dim, i, j, got)
				}
			}
		}
	}
}

func TestLineSortsValuesOfAnySpread(t *testing.T) {
	m := cloud(seeded(), 1, 3000, 0)
	for _, outlier := range []float64{0, 1e4, -1e30} {
		m.Points[7] = outlier
		want := slices.Sorted(slices.Values(m.Points))
		for i, p := range lineOf(m.Points, m.Mass).points {
			if p.value != want[i] || m.Points[p.index] != p.value {
				t.Fatalf("outlier %g: point %d is %v, want %g", outlier, i, p, want[i])
			}
		}
	}
}

func TestLossesAreTransportCosts(t *testing.T) {
	random := seeded()
	for range 200 {
		a, b := tiedCloud(random), tiedCloud(random)
		source, target, gradient := lineOf(a.Points, a.Mass), lineOf(b.Points, b.Mass), make([]float64, a.Len())
		if got, want := source.Cramer(target, gradient), transportCost(a, b, 1); math.Abs(got-want) > 1e-9 {
			t.Fatalf("Cramér of %v and %v is %g, but W1 is %g", a, b, got, want)
		}
		phases, mean := a.Total()*b.Total(), 0.0 // as many as make the mean exact
		for phase := 0.5; phase < phases; phase++ {
			mean += source.Wasserstein(target, phase/phases, gradient) / phases
		}
		if want := transportCost(a, b, 2); math.Abs(mean-want) > 1e-9 {
			t.Fatalf("Wasserstein of %v and %v averages %g, but W2² is %g", a, b, mean, want)
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	const step = 1e-7
	for _, loss := range []Loss{Wasserstein, Cramer} {
		for _, sizes := range [][2]int{{30, 50}, {50, 30}, {1, 4}} {
			random := seeded()
			source, target, directions := cloud(random, 3, sizes[0], 0), cloud(random, 3, sizes[1], 0.3), make([]float64, 3*5)
			Directions(random, 3, directions)
			var w Workspace
			gradient, unused := make([]float64, len(source.Points)), make([]float64, len(source.Points))
			w.Gradient(loss, source, target, directions, seeded(), gradient)
			for i, x := range source.Points {
				source.Points[i] = x + step
				above := w.Gradient(loss, source, target, directions, seeded(), unused)
				source.Points[i] = x - step
				below := w.Gradient(loss, source, target, directions, seeded(), unused)
				source.Points[i] = x
				if want := (above - below) / (2 * step); math.Abs(gradient[i]-want) > 1e-6 {
					t.Fatalf("%s, %v: derivative %d is %g, want %g", loss, sizes, i, gradient[i], want)
				}
			}
		}
	}
}

func TestASetMatchedToItselfStaysPut(t *testing.T) {
	for _, loss := range []Loss{Wasserstein, Cramer} {
		m, gradient := cloud(seeded(), 3, 100, 0), make([]float64, 300)
		got := new(Workspace).Gradient(loss, m, m, []float64{0.6, 0, 0.8}, seeded(), gradient)
		if got > 1e-12 || floats.Norm(gradient, 2) > 1e-12 {
			t.Errorf("%s is %g, with a gradient of length %g", loss, got, floats.Norm(gradient, 2))
		}
	}
}

func TestCramerMovesEqualValuesTogether(t *testing.T) {
	gradient := make([]float64, 2)
	lineOf([]float64{1, 1}, []float64{1, 3}).Cramer(lineOf([]float64{0, 2}, []float64{3, 1}), gradient)
	if !floats.EqualApprox(gradient, []float64{0.125, 0.375}, 1e-12) {
		t.Errorf("gradient = %v", gradient)
	}
}

// comparison returns a function that compares 2,048 colors a side on three directions.
func comparison(loss Loss) func() {
	random := seeded()
	source, target := cloud(random, 3, 2048, 0), cloud(random, 3, 2048, 0.3)
	directions, gradient := make([]float64, 9), make([]float64, 3*2048)
	var w Workspace
	return func() {
		Directions(random, 3, directions)
		w.Gradient(loss, source, target, directions, random, gradient)
	}
}

func TestAGrownWorkspaceAllocatesNothing(t *testing.T) {
	for _, loss := range []Loss{Wasserstein, Cramer} {
		if n := testing.AllocsPerRun(3, comparison(loss)); n > 0 {
			t.Errorf("%s allocates %g times", loss, n)
		}
	}
}

func BenchmarkGradient(b *testing.B) {
	for _, loss := range []Loss{Wasserstein, Cramer} {
		b.Run(string(loss), func(b *testing.B) {
			for compare := comparison(loss); b.Loop(); {
				compare()
			}
		})
	}
}
