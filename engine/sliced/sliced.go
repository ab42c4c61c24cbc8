// Package sliced compares two sets of points by projecting them on random directions and comparing the projections.
//
// It has the two losses of Hu, Hašan, Guerrero, Rushmeier and Deschaintre, "Controlling Material Appearance by Examples".
// With F and G the distribution functions of the source and the target on one line,
//
//	Wasserstein = ∫ (F⁻¹(q) − G⁻¹(q))² dq, estimated after resampling both sets to one size
//	Cramér      = ∫ |F(x) − G(x)| dx, exact; it equals the 1-Wasserstein distance
package sliced

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"monge/engine/measure"
)

// Loss is a way to compare two projections. Its values are those of a project's settings.
type Loss string

// The losses.
const (
	Wasserstein Loss = "wasserstein"
	Cramer      Loss = "cramer"
)

// Directions fills its argument with random unit vectors of dim coordinates. Each successive group of dim is orthogonal.
func Directions(random *rand.Rand, dim int, directions []float64) {
	clear(directions)
	Orthonormalize(random, dim, directions)
}

// Orthonormalize makes each successive group of dim vectors orthonormal, by Gram-Schmidt.
// A vector that adds nothing to those before it is drawn at random.
func Orthonormalize(random *rand.Rand, dim int, vectors []float64) {
	for i := 0; i*dim < len(vectors); i++ {
		vector := vectors[i*dim:][:dim]
		for {
			before := floats.Dot(vector, vector)
			for earlier := range slices.Chunk(vectors[(i-i%dim)*dim:i*dim], dim) {
				floats.AddScaled(vector, -floats.Dot(vector, earlier), earlier)
			}
			if after := floats.Dot(vector, vector); after > 1e-8*before {
				floats.Scale(1/math.Sqrt(after), vector)
				break
			}
			for k := range vector {
				vector[k] = random.NormFloat64()
			}
		}
	}
}

// Workspace is the memory of comparisons, which allocate nothing once it has grown. The zero value is ready.
// Use one for each goroutine.
type Workspace struct {
	source, target Line
	values, slopes []float64
}

// Gradient returns the mean loss over the directions, and sets gradient, which is as long as source.Points, to its
// derivative by each coordinate. Each measure needs some mass, and counts as having a total of 1.
// Only the Wasserstein loss draws from random.
func (w *Workspace) Gradient(loss Loss, source, target measure.Measure, directions []float64, random *rand.Rand, gradient []float64) float64 {
	clear(gradient)
	w.slopes = resize(w.slopes, source.Len())
	share, total := float64(source.Dim)/float64(len(directions)), 0.0
	for direction := range slices.Chunk(directions, source.Dim) {
		w.source.Set(w.project(source, direction), source.Mass)
		w.target.Set(w.project(target, direction), target.Mass)
		if loss == Cramer {
			total += w.source.Cramer(&w.target, w.slopes)
		} else {
			total += w.source.Wasserstein(&w.target, random.Float64(), w.slopes)
		}
		for k, component := range direction {
			for i, slope := range w.slopes {
				gradient[i*source.Dim+k] += share * component * slope
			}
		}
	}
	return share * total
}

func (w *Workspace) project(m measure.Measure, direction []float64) []float64 {
	w.values = resize(w.values, m.Len())
	values := w.values
	clear(values)
	for k, component := range direction {
		for i := range values {
			values[i] += component * m.Points[i*m.Dim+k]
		}
	}
	return values
}

// resize returns n elements of any content, in s where they fit.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
