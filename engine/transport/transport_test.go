package transport

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"monge/engine/measure"
	"monge/engine/project"
)

// awkward lists problems of about n points a side, of every shape that could trip the solver.
func awkward(n int) map[string]Problem {
	random := seeded(1)
	blob := func() measure.Measure { return gaussian(random, n, 3) }
	line := func(axis int) measure.Measure {
		return points(n, 3, func(i, d int) float64 { return []float64{float64(i) / float64(n), 0, 0}[(d+axis)%3] })
	}
	grid := func(shift float64) measure.Measure {
		return points(n, 2, func(i, d int) float64 { return float64([]int{i % 10, i / 10}[d]) + shift })
	}
	repeats := func() measure.Measure { return points(n, 2, func(int, int) float64 { return float64(random.IntN(5)) }) }
	moved := func(by, times float64) measure.Measure {
		return points(n, 3, func(int, int) float64 { return by + times*random.NormFloat64() })
	}
	return map[string]Problem{
		"scenes":           scenes(1, n),
		"one distribution": {Source: blob(), Target: blob()},
		"ties":             {Source: grid(0), Target: weighted(grid(0.5), func(i int) float64 { return float64(1 + i%2) })},
		"duplicates":       {Source: repeats(), Target: repeats()},
		"from a line":      {Source: line(0), Target: blob()},
		"to a line":        {Source: blob(), Target: line(1)},
		"from one point":   {Source: gaussian(random, 1, 3), Target: blob()},
		"to equal points":  {Source: blob(), Target: moved(0.1, 0)},
		"one to one":       {Source: gaussian(random, 1, 2), Target: gaussian(random, 1, 2)},
		"two to many":      {Source: gaussian(random, 2, 3), Target: blob()},
		"zero masses":      {Source: weighted(blob(), func(i int) float64 { return float64(i % 3) }), Target: weighted(blob(), func(i int) float64 { return float64(i % 2) })},
		"uneven masses":    {Source: weighted(blob(), func(int) float64 { return math.Exp(2 * random.NormFloat64()) }), Target: blob()},
		"vanishing masses": {Source: blob(), Target: weighted(blob(), func(i int) float64 { return []float64{1e200, 1e-200}[i%2] })},
		"far from 0":       {Source: moved(1e9, 1), Target: moved(1e9, 2)},
		"tiny":             {Source: moved(0, 1e-40), Target: moved(1e-40, 1e-41)},
		"huge":             {Source: moved(0, 1e90), Target: moved(1e90, 1e91)},
		"20 dimensions":    {Source: gaussian(random, n, 20), Target: gaussian(random, n+9, 20)},
	}
}

func TestExactPlansHaveNoDualityGap(t *testing.T) {
	for name, p := range awkward(150) {
		t.Run(name, func(t *testing.T) {
			plan := solved(t, p, exact)
			if dual := dualValue(p, plan); !near(dual, plan.Cost, 1e-9) || plan.Gap() > 1e-9 || !plan.Converged {
				t.Errorf("cost %g, bound %g, independent bound %g", plan.Cost, plan.LowerBound, dual)
			}
		})
	}
}

func TestSmallDegenerateProblemsAreSolvedOnBothRoutes(t *testing.T) {
	for seed := range uint64(150) {
		random := seeded(seed)
		dim, span := 1+random.IntN(4), 1+random.IntN(6)
		lattice := func() measure.Measure {
			m := points(1+random.IntN(60), dim, func(int, int) float64 { return float64(random.IntN(span)) / 3 })
			return weighted(m, func(i int) float64 { return float64(max(random.IntN(4), 1-i)) })
		}
		p := Problem{Source: lattice(), Target: lattice()}
		best, rough := solved(t, p, exact), solved(t, p, Settings{K: random.IntN(3), Theta: 1})
		if dual := dualValue(p, best); best.Cost-dual > 1e-10 || rough.LowerBound > best.Cost {
			t.Errorf("seed %d: cost %g, independent bound %g, a rough plan's bound %g", seed, best.Cost, dual, rough.LowerBound)
		}
	}
}

func TestDefaultsReachThetaAndTheOptimum(t *testing.T) {
	if s := project.Defaults[project.SolverSettings](); s.Sigma != defaults.Sigma || s.K != defaults.K || s.Theta != defaults.Theta {
		t.Fatalf("the product's defaults are %+v", s)
	}
	for name, p := range awkward(400) {
		t.Run(name, func(t *testing.T) {
			plan, optimum := solved(t, p, defaults), solved(t, p, exact).Cost
			if !plan.Converged || plan.MassError >= defaults.Theta || !near(plan.Cost, optimum, 1e-3) || plan.LowerBound > optimum {
				t.Errorf("cost %g, bound %g, optimum %g, mass error %g", plan.Cost, plan.LowerBound, optimum, plan.MassError)
			}
		})
	}
}

func TestTinyProblemsMatchGonumsSimplex(t *testing.T) {
	random := seeded(2)
	for range 60 {
		m, n, dim := 1+random.IntN(6), 2+random.IntN(6), 1+random.IntN(4)
		mass := func(int) float64 { return 0.1 + random.Float64() }
		p := Problem{Source: weighted(gaussian(random, m, dim), mass), Target: weighted(gaussian(random, n, dim), mass)}
		costs, sums, masses := make([]float64, m*n), mat.NewDense(m+n, m*n, nil), make([]float64, m+n)
		for k := range costs {
			i, j := k/n, k%n
			costs[k] = squaredDistance(p.Source.Point(i), p.Target.Point(j))
			sums.Set(i, k, 1)
			sums.Set(m+j, k, 1)
			masses[i], masses[m+j] = p.Source.Mass[i]/p.Source.Total(), p.Target.Mass[j]/p.Target.Total()
		}
		want, _, err := lp.Simplex(costs, sums.Slice(0, m+n-1, 0, m*n), masses[:m+n-1], 1e-12, nil) // the last sum follows from the others
		if err != nil {
			t.Fatal(err)
		}
		for _, settings := range []Settings{exact, defaults} {
			if got := solved(t, p, settings).Cost; !near(got, want, 1e-9) {
				t.Errorf("%d by %d with %+v: cost %g, want %g", m, n, settings, got, want)
			}
		}
	}
}

func TestOneDimensionMatchesInSortedOrder(t *testing.T) {
	p := Problem{Source: gaussian(seeded(3), 300, 1), Target: gaussian(seeded(4), 300, 1)}
	x, y := slices.Sorted(slices.Values(p.Source.Points)), slices.Sorted(slices.Values(p.Target.Points))
	for _, settings := range []Settings{exact, defaults} {
		for _, arc := range solved(t, p, settings).Arcs {
			if slices.Index(x, p.Source.Points[arc.I]) != slices.Index(y, p.Target.Points[arc.J]) {
				t.Fatalf("with %+v, arc %+v joins two ranks", settings, arc)
			}
		}
	}
}

func TestTranslationKeepsEachPointWhole(t *testing.T) {
	source := drawn(scene(1), 500)
	for _, shift := range [][]float64{{3, -4, 12}, {0, 0, 0}} {
		target := points(source.Len(), 3, func(i, d int) float64 { return source.Point(i)[d] + shift[d] })
		target.Mass = source.Mass
		for _, settings := range []Settings{exact, defaults} {
			plan := solved(t, Problem{Source: source, Target: target}, settings)
			if slices.ContainsFunc(plan.Arcs, func(a Arc) bool { return a.I != a.J }) || !near(plan.Cost, floats.Dot(shift, shift), 1e-12) {
				t.Errorf("by %v with %+v: cost %g on %d arcs", shift, settings, plan.Cost, len(plan.Arcs))
			}
		}
	}
}

func TestCostNeverRisesWithKAndTheBoundAlwaysHolds(t *testing.T) {
	for _, sampler := range []Sampler{nil, scene(2)} {
		p := scenes(1, 300)
		p.Auxiliary = sampler
		optimum, last := solved(t, p, exact).Cost, math.Inf(1)
		for _, k := range []int{0, 1, 2, 3, 4, 6, 8, 16, 1000} {
			plan := solved(t, p, Settings{K: k}) // and the paper's σ
			if plan.Cost > last*(1+1e-12) || plan.LowerBound > optimum || !plan.Converged {
				t.Errorf("k %d: %+v after a cost of %g; the optimum is %g", k, plan.Cost, last, optimum)
			}
			if k == 0 && near(plan.Cost, optimum, 1e-4) || k == 8 && !near(plan.Cost, optimum, 1e-3) || k == 1000 && plan.Gap() > 1e-9 {
				t.Errorf("k %d: cost %g; the optimum is %g", k, plan.Cost, optimum)
			}
			last = plan.Cost
		}
	}
}

func TestRunningOutOfStepsIsReportedAndStillFeasible(t *testing.T) {
	// The Gaussians are so narrow that no weights that SDOT can find divide them.
	p := Problem{Source: gaussian(seeded(5), 3, 2), Target: gaussian(seeded(6), 40, 2)}
	plan := solved(t, p, Settings{Sigma: 1e-12, K: 2})
	if plan.Converged || plan.MassError < 0.5 || plan.LowerBound > solved(t, p, exact).Cost {
		t.Errorf("converged %t with a mass error of %g and a bound of %g", plan.Converged, plan.MassError, plan.LowerBound)
	}
}
