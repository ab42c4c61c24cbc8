package transport

import "math"

// schedule paces SDOT and limits it. A smaller θ gets a slower pace and a larger budget.
type schedule struct {
	slowdown float64 // the steps over which the rate falls to a quarter
	epsilon  float64 // Adam's, in units of a site's mass: a cell that is closer than this to right moves little
	patience int     // the paper's s: steps without a lower energy before the samples double
	maxSteps int
	budget   int // samples in all
}

func newSchedule(theta float64, sites, firstSamples int) schedule {
	care := min(max(0.5/theta, 1), 100)
	maxSteps := int(400 * math.Sqrt(care))
	return schedule{
		slowdown: 7 * care, epsilon: 1 / care, patience: int(6 * math.Cbrt(care)),
		maxSteps: maxSteps, budget: max(maxSteps*firstSamples, int(min(1000*care*care*float64(sites), 1<<30))),
	}
}

// rate is a fraction of each site's reach. It falls by a power law, so that easy problems end early,
// and those with narrow Gaussians still get time at every scale.
func (s schedule) rate(step int) float64 { return 0.5 / math.Pow(1+float64(step)/s.slowdown, 2) }

// moreSamplesHelp says whether chance, which alone leaves an error of about 0.8·√(sites/samples), is a real part of the error.
func moreSamplesHelp(sites, samples int, massError float64) bool {
	const memoryLimit = 1 << 22 // samples
	return 2*samples <= memoryLimit && massError < 2*math.Sqrt(float64(sites)/float64(samples))
}
