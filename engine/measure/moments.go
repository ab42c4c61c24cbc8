package measure

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Moments gives the mean and covariance of a measure that has some mass.
func (m Measure) Moments() (mean []float64, covariance *mat.SymDense) {
	mean, total := make([]float64, m.Dim), m.Total()
	for i, mass := range m.Mass {
		floats.AddScaled(mean, mass/total, m.Point(i))
	}
	covariance = mat.NewSymDense(m.Dim, nil)
	offset := mat.NewVecDense(m.Dim, nil)
	for i, mass := range m.Mass {
		floats.SubTo(offset.RawVector().Data, m.Point(i), mean)
		covariance.SymRankOne(covariance, mass/total, offset)
	}
	return mean, covariance
}

// GaussianMap is the matrix of the optimal map between Gaussians of two covariances, the linear Monge-Kantorovich map.
// Floor, which must be positive, is added to every variance.
func GaussianMap(from, to mat.Symmetric, floor float64) *mat.SymDense {
	n := from.SymmetricDim()
	power := func(s mat.Symmetric, add, exponent float64) *mat.SymDense {
		lifted, out := mat.NewSymDense(n, nil), mat.NewSymDense(n, nil)
		lifted.CopySym(s)
		for i := range n {
			lifted.SetSym(i, i, s.At(i, i)+add)
		}
		if err := out.PowPSD(lifted, exponent); err != nil {
			panic(err) // a covariance with a floor is positive definite
		}
		return out
	}
	sandwich := func(outer, inner mat.Matrix) *mat.SymDense {
		var product mat.Dense
		product.Product(outer, inner, outer)
		return mat.NewSymDense(n, product.RawMatrix().Data)
	}
	return sandwich(power(from, floor, -0.5), power(sandwich(power(from, floor, 0.5), power(to, floor, 1)), 0, 0.5))
}
