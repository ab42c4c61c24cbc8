package grade

import (
	"math"

	"gonum.org/v1/gonum/mat"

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

func meanOf(colors measure.Measure) colorspace.Lab {
	mean, _ := colors.Moments()
	return colorspace.Lab(mean)
}

// spread is the root mean square distance of colors from their mean.
func spread(colors measure.Measure) float64 {
	_, covariance := colors.Moments()
	return math.Sqrt(mat.Trace(covariance))
}

// linearTransport is the best that a matrix can do to turn one set of colors into another.
func linearTransport(from, to measure.Measure) colorspace.Matrix {
	const floor = 0.25 // about the variance that rounding gives to a flat picture
	_, a := from.Moments()
	_, b := to.Moments()
	t := measure.GaussianMap(a, b, floor)
	return colorspace.Matrix{[3]float64(mat.Row(nil, 0, t)), [3]float64(mat.Row(nil, 1, t)), [3]float64(mat.Row(nil, 2, t))}
}
