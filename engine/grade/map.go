package grade

import (
	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/raster"
)

// Map is a smooth change of colors in Lab, defined everywhere. It is immutable.
type Map struct {
	Report

	basis        basis
	coefficients []float32 // a row for each of L, a and b
	reach        float64   // in a and b from the basis's middle, beyond which a table's change levels off
	grain        float64   // the most by which it may amplify noise
}

// Report says how a map came about.
type Report struct {
	SameScene bool    // whether the reference shows the same scene, so that only what both show was measured
	Planned   bool    // whether a transport plan led to it; Gap and Converged describe the last one
	Gap       float64 // the certified bound on how far the plan's cost lies above the optimum, as a fraction
	Converged bool    // whether the semi-discrete transport reached θ
	// Loosened says that the reference's proportions were out of reach, and were matched less strictly than asked.
	Loosened bool
	Arrows   []Arrow
}

// Arrow is where the plan or the descent sent one color of the image's palette.
type Arrow struct {
	From, To colorspace.Lab
	Mass     float64
}

// mapper applies a map to rows of up to a fixed width.
type mapper struct {
	*Map
	terms  kernel.Rows
	change []float32
}

func (m *Map) newMapper(width int) *mapper {
	return &mapper{m, newMatrix(m.basis.size(), width), make([]float32, 3*width)}
}

// changeAt evaluates the map at whole vectors of colors, and returns a function that reads the change of each.
func (m *mapper) changeAt(colors raster.Row) func(i int) colorspace.Lab {
	n := len(colors[0])
	m.terms.Width = n
	m.basis.evaluate(m.terms, colors)
	kernel.Multiply(m.change, n, m.coefficients, m.terms)
	return func(i int) colorspace.Lab {
		return colorspace.Lab{float64(m.change[i]), float64(m.change[n+i]), float64(m.change[2*n+i])}
	}
}
