package transport

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"monge/engine/kdtree"
	"monge/engine/measure"
)

// sdot fits a diagram's weights until each cell holds its site's mass of the auxiliary measure (Algorithm 1).
type sdot struct {
	diagram
	auxiliary auxiliary
	reach     []float64 // for each site, about the change of weight that would empty or double its cell
	samples   int       // in the first batch
	theta     float64
	seeds     *rand.Rand
	progress  func(fraction float64)
}

// startFromSamples sets the weights to the duals of a coarse plan between one batch and the sites.
func (s *sdot) startFromSamples(ctx context.Context) error {
	b, rng := s.auxiliary(s.samples), rand.New(rand.NewPCG(s.seeds.Uint64(), 0))
	samples, point := measure.Measure{Dim: s.sites.dim}, make([]float64, s.sites.dim)
	for k := range b.size {
		b.draw(k, rng, point)
		samples.Add(b.weight(k), point...)
	}
	l, err := newLevel(ctx, newSide(samples, integerMasses(samples.Mass), *s.frame).cloud, s.sites)
	if err == nil {
		s.weights = l.v
	}
	return err
}

// fit returns the L1 error of the cells' masses, which is below θ unless the budget ran out. Each step draws new samples
// and measures before it learns from them, so the error is never that of fitted samples, and on average it overstates.
func (s *sdot) fit(ctx context.Context) (massError float64, err error) {
	masses := scaled(s.sites.mass, 1.0/totalMass)
	pace, samples := newSchedule(s.theta, len(masses), s.samples), s.samples
	gradient, optimizer := make([]float64, len(masses)), newAdam(len(masses), pace.epsilon)
	batch := s.auxiliary(samples)
	var hits []kdtree.Hit
	lowest, stalled := math.Inf(1), 0
	for step, spent := 1, 0; ; step++ {
		hits = slices.Grow(hits[:0], batch.size)[:batch.size]
		if err := s.locate(ctx, batch, s.seeds.Uint64(), hits); err != nil {
			return 0, err
		}
		var energy float64
		energy, massError = s.assess(gradient, masses, batch, hits)
		spent += batch.size
		if massError < s.theta || step == pace.maxSteps || spent >= pace.budget {
			return massError, nil
		}
		s.progress(max(float64(step)/float64(pace.maxSteps), float64(spent)/float64(pace.budget)))

		rate := pace.rate(gradient)
		optimizer.step(gradient, func(j int, direction float64) { s.weights[j] -= rate * s.reach[j] * direction })
		if stalled++; energy < lowest {
			lowest, stalled = energy, 0
		} else if stalled >= pace.patience && moreSamplesHelp(len(masses), samples, massError) {
			samples *= 2
			batch, lowest = s.auxiliary(samples), math.Inf(1)
		}
	}
}

// assess returns the convex energy E and the L1 error, and sets E's gradient in units of each site's mass.
// The cells' masses and the sites' both sum to 1, so the paper's subtraction of the mean has nothing to do.
func (s *sdot) assess(gradient, masses []float64, b batch, hits []kdtree.Hit) (energy, massError float64) {
	clear(gradient)
	for k, hit := range hits {
		weight := b.weight(k)
		gradient[hit.Index] += weight
		energy -= weight * hit.Power
	}
	for j, mass := range masses {
		energy -= mass * s.weights[j]
		massError += math.Abs(gradient[j] - mass)
		gradient[j] = gradient[j]/mass - 1
	}
	return energy, massError
}
