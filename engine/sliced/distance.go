package sliced

import (
	"math"
	"math/rand/v2"

	"monge/engine/measure"
)

// Distance is the sliced 2-Wasserstein distance along fixed directions, scaled so that a pure shift reads as its length.
func Distance(a, b measure.Measure) float64 {
	random, directions := rand.New(rand.NewPCG(2, 2)), make([]float64, 8*a.Dim*a.Dim)
	Directions(random, a.Dim, directions)
	var w Workspace
	return math.Sqrt(float64(a.Dim) * w.Gradient(Wasserstein, a, b, directions, random, make([]float64, len(a.Points))))
}
