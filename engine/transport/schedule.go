package transport

import "math"

// schedule paces SDOT and limits it. A smaller θ gets a slower pace and a larger budget.
type schedule struct {
	epsilon  float64 // Adam's, in units of a site's mass: a cell that is closer than this to right moves little
	patience int     // the paper's s: steps without a lower energy before the samples double
	maxSteps int
	budget   int // samples in all

	age, tick float64   // the rate's clock, and what an ordinary step adds to it
	previous  []float64 // the last gradient, squashed
}

func newSchedule(theta float64, sites, firstSamples int) *schedule {
	care := min(max(0.5/theta, 1), 100)
	maxSteps := int(400 * care)
	return &schedule{
		epsilon: 1 / care, patience: int(6 * math.Cbrt(care)),
		maxSteps: maxSteps, budget: max(maxSteps*firstSamples, int(min(1000*care*care*float64(sites), 1<<30))),
		tick: math.Pow(care, -1.5), previous: make([]float64, sites),
	}
}

// rate is the next step's, as a fraction of each site's reach. It falls by a power law, so that easy problems end early,
// and those with narrow Gaussians still get time at every scale. A gradient that turns back on the last one shows
// an overshoot, and then the rate falls at full pace whatever θ is.
func (s *schedule) rate(gradient []float64) float64 {
	const first, slowdown, turn = 0.5, 7, -0.2
	var agreement, size float64
	for j, g := range gradient {
		g /= 1 + math.Abs(g) // so that a few flooded cells do not speak for all
		agreement, size, s.previous[j] = agreement+g*s.previous[j], size+g*g, g
	}
	if agreement < turn*size {
		s.age++
	} else {
		s.age += s.tick
	}
	fall := 1 + s.age/slowdown
	return first / (fall * fall)
}

// moreSamplesHelp says whether chance, which alone leaves an error of about 0.8·√(sites/samples), is a real part of the error.
func moreSamplesHelp(sites, samples int, massError float64) bool {
	const memoryLimit = 1 << 22 // samples
	return 2*samples <= memoryLimit && massError < 2*math.Sqrt(float64(sites)/float64(samples))
}
