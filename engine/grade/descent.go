package grade

import (
	"context"
	"math/rand/v2"

	"monge/engine/measure"
	"monge/engine/parallel"
	"monge/engine/sliced"
)

// descend fits the map by gradient descent on a sliced loss. Each gradient sets the colors' targets one step downhill, and
// the fitter's system, as a preconditioner, turns that into a smooth step within the limits.
func (j *job) descend(ctx context.Context) error {
	const frames = 2 // orthogonal triples of directions in each step
	steps := 60
	if j.Draft {
		steps /= 4
	}
	var slopes [frames]slope
	for i := range slopes {
		slopes[i] = slope{random: rand.New(rand.NewPCG(j.Solver.Seed, uint64(i))), gradient: make([]float64, len(j.palette.Points))}
	}
	for step := range steps {
		current := j.current()
		parallel.For(frames, func(_, i int) { slopes[i].measure(j.Loss, current, j.reference) })
		// The first half strides; the second averages the targets, to cancel the noise of the directions.
		share := max(1/float64(max(1, step-steps/2+1)), 0.15)
		for i, v := range current.Points {
			for s := range slopes {
				v -= slopes[s].stride * slopes[s].gradient[i] / (frames * current.Mass[i/3])
			}
			j.targets[i] += share * (v - j.targets[i])
		}
		if err := j.settle(ctx, 1); err != nil {
			return err
		}
		sofar := j.result
		if step%(steps/3) != steps/3-1 || step == steps-1 {
			sofar = nil
		}
		j.progress(float64(step+1)/float64(steps), sofar)
	}
	return j.settle(ctx, 10) // the limits lag behind targets that move
}

// slope is a loss's gradient along one triple of directions.
type slope struct {
	workspace sliced.Workspace
	random    *rand.Rand
	gradient  []float64
	stride    float64 // what turns the gradient, over a color's mass, into a move
}

func (s *slope) measure(loss sliced.Loss, colors, reference measure.Measure) {
	var directions [9]float64
	sliced.Directions(s.random, 3, directions[:])
	value := s.workspace.Gradient(loss, colors, reference, directions[:], s.random, s.gradient)
	s.stride = 3.0 / 2 // a full Newton step on a mean of three squares
	if loss == sliced.Cramer {
		s.stride = 3 * value // its slope is 1 everywhere, so move by the mean distance that is left
	}
}
