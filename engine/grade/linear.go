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

func labsOf(colors measure.Measure) []colorspace.Lab {
	labs := make([]colorspace.Lab, colors.Len())
	for i := range labs {
		labs[i] = colorspace.Lab(colors.Point(i))
	}
	return labs
}

// linearMap is the best that a matrix and a shift can do to turn one set of points into another.
// Floor is about the variance that rounding gives to a flat picture.
func linearMap(from, to measure.Measure, floor float64) (matrix colorspace.Matrix, shift [3]float64) {
	fromMean, a := from.Moments()
	toMean, b := to.Moments()
	t := measure.GaussianMap(a, b, floor)
	for r := range matrix {
		mat.Row(matrix[r][:], r, t)
	}
	return matrix, minus([3]float64(toMean), matrix.Apply([3]float64(fromMean)))
}

// lightnessGain is the factor by which the linear map scales differences in lightness.
func lightnessGain(from, to measure.Measure) float64 {
	matrix, _ := linearMap(from, to, 0.25)
	return matrix[0][0]
}

// linearTransfer is the usual color transfer, a linear map in sRGB, as a function on Lab.
func linearTransfer(from, to measure.Measure) func(colorspace.Lab) colorspace.Lab {
	space := colorspace.SRGB()
	rgbOf := func(lab colorspace.Lab) [3]float64 {
		rgb := space.RGBFromLab(lab)
		return [3]float64{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}
	}
	inRGB := func(colors measure.Measure) measure.Measure {
		all := measure.Measure{Dim: 3}
		for i, lab := range labsOf(colors) {
			rgb := rgbOf(lab)
			all.Add(colors.Mass[i], rgb[:]...)
		}
		return all
	}
	matrix, shift := linearMap(inRGB(from), inRGB(to), level*level/4)
	return func(lab colorspace.Lab) colorspace.Lab {
		return space.LabFromRGB(narrow(plus(matrix.Apply(rgbOf(lab)), shift)))
	}
}
