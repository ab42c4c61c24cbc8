package transport

import "math"

const (
	beta1 = 0.5 // the paper's 0.9 takes about twice the steps from our start
	beta2 = 0.5
)

// adam is Kingma and Ba's optimizer.
type adam struct {
	mean, square   []float64
	epsilon        float64
	decay1, decay2 float64 // each β to the power of the steps taken
}

func newAdam(n int, epsilon float64) *adam {
	return &adam{make([]float64, n), make([]float64, n), epsilon, 1, 1}
}

// step takes in a gradient, and calls move with the uphill direction of each coordinate, which is of the order of 1.
func (a *adam) step(gradient []float64, move func(j int, direction float64)) {
	a.decay1 *= beta1
	a.decay2 *= beta2
	for j, g := range gradient {
		a.mean[j] += (1 - beta1) * (g - a.mean[j])
		a.square[j] += (1 - beta2) * (g*g - a.square[j])
		move(j, a.mean[j]/(1-a.decay1)/(math.Sqrt(a.square[j]/(1-a.decay2))+a.epsilon))
	}
}
