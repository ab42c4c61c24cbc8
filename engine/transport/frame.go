package transport

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"monge/engine/measure"
	"monge/engine/parallel"
)

// frame takes points from the caller's coordinates to the solver's: shear · (point - center) / scale.
//
// Of |x - y|², only x·y depends on the plan. So no optimal plan changes if either side is moved or scaled, or if the source
// is multiplied by a matrix and the target by its inverse transpose. The solver uses that freedom to give both sides the same
// mean and the same diagonal covariance, where the map is near the identity, and clusters and k-d cells suit it best.
type frame struct {
	center []float64
	scale  float64
	shear  []float64 // row by row; nil for none
}

func (f *frame) place(to, from []float64) {
	if f.shear == nil {
		for d, v := range from {
			to[d] = (v - f.center[d]) / f.scale
		}
		return
	}
	clear(to)
	for c, v := range from {
		v = (v - f.center[c]) / f.scale
		for d, entry := range f.shear[c*len(to):][:len(to)] {
			to[d] += v * entry
		}
	}
}

// stretch is how long a unit ball of the caller's becomes along an axis of the frame.
func (f *frame) stretch(axis int) float64 {
	if f.shear == nil {
		return 1 / f.scale
	}
	squares := 0.0
	for k := axis; k < len(f.shear); k += len(f.center) {
		squares += f.shear[k] * f.shear[k]
	}
	return math.Sqrt(squares) / f.scale
}

// leastScale stands in for the radius of a single point.
const leastScale = 1e-150

// newFrame gives a measure a mean of 0 and a root mean square radius of 1.
func newFrame(m measure.Measure, mass []int64) frame {
	center := make([]float64, m.Dim)
	for i, w := range mass {
		for d, v := range m.Point(i) {
			center[d] += float64(w) / totalMass * v
		}
	}
	variance := 0.0
	for i, w := range mass {
		variance += float64(w) / totalMass * squaredDistance(m.Point(i), center)
	}
	return frame{center: center, scale: max(math.Sqrt(variance), leastScale)}
}

// maxShearedDim is where shearing stops repaying its cost, which grows as the square of the dimension.
const maxShearedDim = 16

// newSides brings two measures into matching frames.
func newSides(source, target measure.Measure) (sides [2]*side) {
	given := [2]measure.Measure{source, target}
	var masses [2][]int64
	var frames [2]frame
	for k, m := range given {
		masses[k] = integerMasses(m.Mass)
		frames[k] = newFrame(m, masses[k])
	}
	if source.Dim <= maxShearedDim {
		frames[0].shear, frames[1].shear = shears(frames[0].covarianceRoot(source, masses[0]), frames[1].covarianceRoot(target, masses[1]))
	}
	parallel.For(2, func(_, k int) { sides[k] = newSide(given[k], masses[k], frames[k]) })
	return sides
}

// covarianceRoot is L such that L·Lᵀ is the covariance in the frame, thickened so that flat measures have one.
func (f *frame) covarianceRoot(m measure.Measure, mass []int64) mat.Matrix {
	const thickness = 1e-4
	dim := m.Dim
	covariance, x := make([]float64, dim*dim), make([]float64, dim)
	for i, w := range mass {
		if w == 0 {
			continue
		}
		f.place(x, m.Point(i))
		for k := range covariance {
			covariance[k] += float64(w) / totalMass * x[k/dim] * x[k%dim]
		}
	}
	for d := range dim {
		covariance[d*dim+d] += thickness
	}
	var cholesky mat.Cholesky
	cholesky.Factorize(mat.NewSymDense(dim, covariance))
	return cholesky.RawU().T()
}

// shears returns M·V/√S and L·U/√S, where Lᵀ·M = U·S·Vᵀ. Points times these have the covariance S, and keep their products.
func shears(l, m mat.Matrix) (source, target []float64) {
	var product, u, v mat.Dense
	var svd mat.SVD
	product.Mul(l.T(), m)
	if !svd.Factorize(&product, mat.SVDFull) {
		return nil, nil
	}
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	shear := func(root, rotation mat.Matrix) []float64 {
		var s mat.Dense
		s.Mul(root, rotation)
		s.Apply(func(_, d int, entry float64) float64 { return entry / math.Sqrt(values[d]) }, &s)
		return s.RawMatrix().Data
	}
	return shear(m, &v), shear(l, &u)
}
