package transport

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
)

// blurred draws from a Gaussian around each point of a measure, without the solver's help.
func blurred(m measure.Measure, width float64) Sampler {
	passed := floats.CumSum(make([]float64, m.Len()), m.Mass)
	return func(rng *rand.Rand, point []float64) {
		i, _ := slices.BinarySearch(passed, rng.Float64()*passed[m.Len()-1])
		for d, center := range m.Point(i) {
			point[d] = center + width*rng.NormFloat64()
		}
	}
}

// fitted runs Algorithm 1 from h = 0, as the paper prints it, with no coarser problem and no change of frame.
func fitted(t *testing.T, from Sampler, to measure.Measure, theta float64) diagram {
	t.Helper()
	identity := frame{center: make([]float64, to.Dim), scale: 1}
	s := sdot{
		diagram:   diagram{newCloud(to.Dim, to.Points, integerMasses(to.Mass)), make([]float64, to.Len()), &identity},
		auxiliary: sampled(from), reach: slices.Repeat([]float64{1}, to.Len()),
		samples: 16 * to.Len(), theta: theta, seeds: seeded(1), progress: func(float64) {},
	}
	for j := range s.weights {
		s.weights[j] = floats.Dot(to.Point(j), to.Point(j))
	}
	if massError, err := s.fit(t.Context()); err != nil || massError >= theta {
		t.Fatalf("mass error %g, %v", massError, err)
	}
	return s.diagram
}

// cellOf finds a point's cell by brute force.
func (g diagram) cellOf(point []float64) int {
	x, best, least := make([]float64, len(point)), 0, math.Inf(1)
	g.frame.place(x, point)
	for j, w := range g.weights {
		if power := squaredDistance(x, g.sites.point(j)) - w; power < least {
			best, least = j, power
		}
	}
	return best
}

// mean averages a function over new samples.
func mean(from Sampler, dim, samples int, f func(point []float64) float64) float64 {
	random, point, sum := seeded(99), make([]float64, dim), 0.0
	for range samples {
		from(random, point)
		sum += f(point)
	}
	return sum / float64(samples)
}

// trueError is the L1 error of a diagram's cells, from so many samples that chance adds under 0.06.
func trueError(g diagram, from Sampler) float64 {
	errors := scaled(g.sites.mass, 1.0/totalMass)
	samples := 200 * len(errors)
	mean(from, g.sites.dim, samples, func(point []float64) float64 {
		errors[g.cellOf(point)] -= 1 / float64(samples)
		return 0
	})
	return floats.Norm(errors, 1)
}

func TestSDOTFromZeroFindsTheQuantiles(t *testing.T) {
	sites := measure.Measure{Dim: 1, Points: []float64{-2, -0.5, 1, 3}, Mass: []float64{0.1, 0.4, 0.2, 0.3}}
	g := fitted(t, func(rng *rand.Rand, point []float64) { point[0] = rng.Float64() }, sites, 0.01)
	for j, want := range []float64{0.1, 0.5, 0.7} {
		if g.cellOf([]float64{want - 0.03}) != j || g.cellOf([]float64{want + 0.03}) != j+1 {
			t.Errorf("cell %d does not end near %g", j, want)
		}
	}
}

func TestThetaHoldsOnIndependentSamples(t *testing.T) {
	problem := scenes(1, 100)
	for _, settings := range []Settings{defaults, {Sigma: 0.1, Theta: 0.5}, {Sigma: 2, Theta: 0.15}, {Sigma: 100, Theta: 0.3}} {
		for _, sampler := range []Sampler{nil, scene(2)} {
			sides := newSides(problem.Source, problem.Target)
			l, err := newLevel(t.Context(), sides[0].cloud, sides[1].cloud)
			if err != nil {
				t.Fatal(err)
			}
			p := proposal{Settings: settings.filled(), level: l, source: sides[0], target: sides[1]}
			if _, err := p.propose(t.Context(), sampler); err != nil {
				t.Fatal(err)
			}
			if sampler == nil {
				sampler = blurred(problem.Source, settings.Sigma*leastDistance(problem.Source))
			}
			if got := trueError(p.toTarget.diagram, sampler); p.massError >= settings.Theta || got > settings.Theta+0.03 {
				t.Errorf("%+v: the error is %g, and SDOT says %g", settings, got, p.massError)
			}
		}
	}
}

func leastDistance(m measure.Measure) float64 {
	least := math.Inf(1)
	for i := range m.Len() {
		for j := range i {
			least = min(least, floats.Distance(m.Point(i), m.Point(j), 2))
		}
	}
	return least
}

func TestMixtureHasThePapersWidth(t *testing.T) {
	p := scenes(1, 300)
	source := newSides(p.Source, p.Target)[0]
	if got, err := source.leastDistance(t.Context()); err != nil || !near(got, leastDistance(p.Source), 1e-12) {
		t.Fatalf("least distance %g, %v", got, err)
	}
	b, random, point := mixture{source, 0.25}.batch(5000), seeded(1), make([]float64, 3)
	var total, squares float64
	for k, owner := range b.owners {
		b.draw(k, random, point)
		total += b.weight(k)
		squares += b.weight(k) * squaredDistance(point, source.givenPoint(owner))
	}
	if !near(total, 1, 1e-12) || !near(squares, 3*0.25*0.25, 0.05) {
		t.Errorf("mass %g, variance %g", total, squares)
	}
}

// Theorem 6: joining two maps from a measure within d of the geodesic costs between W and W + 2d.
func TestTheorem6(t *testing.T) {
	const dim, theta = 2, 0.03
	p := Problem{Source: gaussian(seeded(1), 12, dim), Target: gaussian(seeded(2), 15, dim)}
	plan, halfway := solved(t, p, exact), measure.Measure{Dim: dim}
	for _, arc := range plan.Arcs {
		x, y := p.Source.Point(arc.I), p.Target.Point(arc.J)
		halfway.Add(arc.Mass, (x[0]+y[0])/2, (x[1]+y[1])/2)
	}
	for _, width := range []float64{0.05, 0.3} {
		mu := blurred(halfway, width)
		first, second := fitted(t, mu, p.Source, theta), fitted(t, mu, p.Target, theta)
		joined := math.Sqrt(mean(mu, dim, 20_000, func(z []float64) float64 {
			return squaredDistance(p.Source.Point(first.cellOf(z)), p.Target.Point(second.cellOf(z)))
		}))
		// The masses are only right to θ, and so is the lower bound.
		if w, d := math.Sqrt(plan.Cost), width*math.Sqrt(dim); joined < w*(1-theta) || joined > w+2*d {
			t.Errorf("width %g: %g is not between %g and %g", width, joined, w, w+2*d)
		}
	}
}

// Proposition 7: the mixture is within σ√d of its source (the paper has σ), and narrow Gaussians stay in their own cells.
func TestProposition7(t *testing.T) {
	for _, dim := range []int{1, 3} {
		source := points(8, dim, func(i, d int) float64 { return float64((i*(2*d+1))%8)/4 - 1 })
		for _, sigma := range []float64{0.1, 1} {
			width := sigma * leastDistance(source)
			g := fitted(t, blurred(source, width), source, 0.02)
			// The dual value measures the distance without the stray mass that θ allows the map.
			dual := 0.0
			for i, w := range g.weights {
				component := blurred(measure.Measure{Dim: dim, Points: source.Point(i), Mass: []float64{1}}, width)
				dual += w + mean(component, dim, 3000, func(z []float64) float64 {
					j := g.cellOf(z)
					return squaredDistance(z, source.Point(j)) - g.weights[j]
				})
			}
			distance := math.Sqrt(dual / float64(source.Len()))
			if bound := width * math.Sqrt(float64(dim)); !(distance <= 1.05*bound) || sigma == 0.1 && distance < 0.8*bound {
				t.Errorf("σ %g in %d dimensions: distance %g, bound %g", sigma, dim, distance, bound)
			}
			for i := range source.Len() {
				if sigma == 0.1 && g.cellOf(source.Point(i)) != i {
					t.Errorf("in %d dimensions, cell %d does not cover its point", dim, i)
				}
			}
		}
	}
}

func TestOverlapsFindsEveryPairOfCellsThatMeet(t *testing.T) {
	identity := frame{center: []float64{0}, scale: 1}
	voronoi := func(sites ...float64) diagram {
		return diagram{newCloud(1, sites, make([]int64, len(sites))), nil, &identity}
	}
	uniform := sampled(func(rng *rand.Rand, point []float64) { point[0] = rng.Float64() })
	s, err := overlaps(t.Context(), voronoi(0, 1), voronoi(0.1, 0.5, 0.9), uniform(200), 0.01, seeded(1))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]int32{{0, 1}, {1, 2}} {
		if got := slices.Sorted(slices.Values(s.of(int32(i)))); !slices.Equal(got, want) {
			t.Errorf("cell %d meets %v, want %v", i, got, want)
		}
	}
}
