package transport

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
)

// defaults are those of the product's settings.
var defaults = Settings{Sigma: 0.5, K: 8, Theta: 0.5, Seed: 1}

var exact = Settings{Exact: true}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// points has equal masses.
func points(n, dim int, coordinate func(i, d int) float64) measure.Measure {
	m := measure.Measure{Dim: dim}
	for i := range n {
		for d := range dim {
			m.Points = append(m.Points, coordinate(i, d))
		}
		m.Mass = append(m.Mass, 1)
	}
	return m
}

func gaussian(random *rand.Rand, n, dim int) measure.Measure {
	return points(n, dim, func(int, int) float64 { return random.NormFloat64() })
}

func weighted(m measure.Measure, mass func(i int) float64) measure.Measure {
	m.Mass = make([]float64, m.Len())
	for i := range m.Mass {
		m.Mass[i] = mass(i)
	}
	return m
}

// scene is a measure like a photo's colors: a few thin streaks, each from a shadow to a highlight.
func scene(seed uint64) Sampler {
	const streaks = 6
	ends := points(2*streaks, 3, func(i, d int) float64 { return seeded(seed<<16+uint64(3*i+d)).Float64()/2 + float64(i%2)/2 })
	return func(rng *rand.Rand, point []float64) {
		streak, along := min(rng.IntN(streaks), rng.IntN(streaks)), rng.Float64()*rng.Float64()
		for d := range point {
			from, to := ends.Point(2 * streak)[d], ends.Point(2*streak + 1)[d]
			point[d] = from + along*(to-from) + 0.008*float64(1+streak)*rng.NormFloat64()
		}
	}
}

// drawn is n points of a scene, with masses from 1 to 19.
func drawn(from Sampler, n int) measure.Measure {
	m, random, point := measure.Measure{Dim: 3}, seeded(uint64(n)), make([]float64, 3)
	for range n {
		from(random, point)
		m.Add(float64(1+random.IntN(19)), point...)
	}
	return m
}

func scenes(seed uint64, n int) Problem {
	return Problem{Source: drawn(scene(2*seed), n), Target: drawn(scene(2*seed+1), n-n/100-1)}
}

// solved solves, and checks what every plan promises: its order, both marginals, its cost, and a bound below that.
func solved(t testing.TB, p Problem, settings Settings) *Plan {
	t.Helper()
	plan, err := Solve(t.Context(), p, settings)
	if err != nil {
		t.Fatal(err)
	}
	sent, taken, cost := make([]float64, p.Source.Len()), make([]float64, p.Target.Len()), 0.0
	for k, arc := range plan.Arcs {
		if before := plan.Arcs[max(0, k-1)]; arc.Mass <= 0 || k > 0 && (arc.I < before.I || arc.I == before.I && arc.J <= before.J) {
			t.Fatalf("arc %+v follows %+v", arc, before)
		}
		sent[arc.I] += arc.Mass
		taken[arc.J] += arc.Mass
		cost += arc.Mass * squaredDistance(p.Source.Point(arc.I), p.Target.Point(arc.J))
	}
	checkMarginal(t, sent, p.Source)
	checkMarginal(t, taken, p.Target)
	if !near(plan.Cost, cost, 1e-12) || !(0 <= plan.LowerBound && plan.LowerBound <= plan.Cost) {
		t.Fatalf("cost %g and bound %g, for arcs that cost %g", plan.Cost, plan.LowerBound, cost)
	}
	return plan
}

func checkMarginal(t testing.TB, got []float64, m measure.Measure) {
	t.Helper()
	total := m.Total()
	for i, mass := range m.Mass {
		if math.Abs(got[i]-mass/total) > 1e-13 || (got[i] > 0) != (mass > 0) {
			t.Fatalf("point %d moves %g of its %g", i, got[i], mass/total)
		}
	}
}

func near(a, b, relative float64) bool { return math.Abs(a-b) <= relative*math.Abs(b) }

// dualValue is a lower bound on the optimum that trusts nothing of the solver's. It looks for duals that are tight on the
// plan's arcs by Bellman and Ford's method, which succeeds only for an optimal plan, and makes them feasible by brute force.
func dualValue(p Problem, plan *Plan) float64 {
	cost := func(i, j int) float64 { return squaredDistance(p.Source.Point(i), p.Target.Point(j)) }
	u, v := make([]float64, p.Source.Len()), make([]float64, p.Target.Len())
	for round, changed := 0, true; ; round++ {
		for j := range v {
			v[j] = math.Inf(1)
			for i := range u {
				v[j] = min(v[j], cost(i, j)-u[i])
			}
		}
		if !changed || round > len(u) {
			break
		}
		changed = false
		for _, arc := range plan.Arcs {
			if tight := cost(arc.I, arc.J) - v[arc.J]; tight > u[arc.I]+1e-12*plan.Cost {
				u[arc.I], changed = tight, true
			}
		}
	}
	return floats.Dot(u, p.Source.Mass)/p.Source.Total() + floats.Dot(v, p.Target.Mass)/p.Target.Total()
}
