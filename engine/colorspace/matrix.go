package colorspace

import "gonum.org/v1/gonum/mat"

// Matrix is a linear map of colors, by rows.
type Matrix [3][3]float64

// Apply maps one color.
func (m *Matrix) Apply(v [3]float64) [3]float64 {
	return [3]float64{
		m[0][0]*v[0] + m[0][1]*v[1] + m[0][2]*v[2],
		m[1][0]*v[0] + m[1][1]*v[1] + m[1][2]*v[2],
		m[2][0]*v[0] + m[2][1]*v[1] + m[2][2]*v[2],
	}
}

// Mul is the map that applies n, then m.
func (m Matrix) Mul(n Matrix) Matrix {
	var product mat.Dense
	product.Mul(m.dense(), n.dense())
	return matrixOf(&product)
}

// Inverse fails when m is singular.
func (m Matrix) Inverse() (Matrix, error) {
	var inverse mat.Dense
	if err := inverse.Inverse(m.dense()); err != nil {
		return Matrix{}, err
	}
	return matrixOf(&inverse), nil
}

func (m Matrix) dense() *mat.Dense {
	return mat.NewDense(3, 3, []float64{m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1], m[2][2]})
}

func matrixOf(d *mat.Dense) Matrix {
	return Matrix{[3]float64(d.RawRowView(0)), [3]float64(d.RawRowView(1)), [3]float64(d.RawRowView(2))}
}
