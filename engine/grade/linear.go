package grade

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

func plus(p, q colorspace.Lab) colorspace.Lab {
	return colorspace.Lab{p[0] + q[0], p[1] + q[1], p[2] + q[2]}
}

func minus(p, q colorspace.Lab) colorspace.Lab {
	return colorspace.Lab{p[0] - q[0], p[1] - q[1], p[2] - q[2]}
}

func times(p colorspace.Lab, s float64) colorspace.Lab {
	return colorspace.Lab{p[0] * s, p[1] * s, p[2] * s}
}

func dot(p, q colorspace.Lab) float64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

func length(p colorspace.Lab) float64 { return math.Sqrt(dot(p, p)) }

// moments gives the mean and covariance of colors.
func moments(colors measure.Measure) (mean colorspace.Lab, covariance *mat.SymDense) {
	points := mat.NewDense(colors.Len(), 3, colors.Points)
	for c := range mean {
		mean[c] = stat.Mean(mat.Col(nil, c, points), colors.Mass)
	}
	covariance = mat.NewSymDense(3, nil)
	offset, total := mat.NewVecDense(3, nil), colors.Total()
	for i, mass := range colors.Mass {
		d := minus(colorspace.Lab(colors.Point(i)), mean)
		copy(offset.RawVector().Data, d[:])
		covariance.SymRankOne(covariance, mass/total, offset)
	}
	return mean, covariance
}

// spread is the root mean square distance of colors from their mean.
func spread(colors measure.Measure) float64 {
	_, covariance := moments(colors)
	return math.Sqrt(mat.Trace(covariance))
}

// linearTransport is the matrix of the optimal map between Gaussians that have the covariances of two sets of colors.
func linearTransport(from, to measure.Measure) colorspace.Matrix {
	const floor = 0.25 // the variance that rounding gives even to a flat picture
	_, a := moments(from)
	_, b := moments(to)
	power := func(s mat.Symmetric, add, exponent float64) *mat.SymDense {
		lifted, out := mat.NewSymDense(3, nil), mat.NewSymDense(3, nil)
		lifted.AddSym(s, mat.NewDiagDense(3, []float64{add, add, add}))
		if err := out.PowPSD(lifted, exponent); err != nil {
			panic(err) // a covariance with a floor is positive definite
		}
		return out
	}
	sandwich := func(outer, inner mat.Matrix) *mat.SymDense {
		var product mat.Dense
		product.Product(outer, inner, outer)
		return mat.NewSymDense(3, product.RawMatrix().Data)
	}
	middle := power(sandwich(power(a, floor, 0.5), power(b, floor, 1)), 0, 0.5)
	t := sandwich(power(a, floor, -0.5), middle)
	return colorspace.Matrix{[3]float64(mat.Row(nil, 0, t)), [3]float64(mat.Row(nil, 1, t)), [3]float64(mat.Row(nil, 2, t))}
}
