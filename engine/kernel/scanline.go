package kernel

import "math"

//go:generate go run ./gen scanline

// The loops of this topic use no fused operations, so a pixel is the same wherever in a row it falls.

// wholeVectors is how many of n floats the vector code takes.
func wholeVectors(n int) int {
	if !useAVX2 {
		return 0
	}
	return n &^ 7
}

// BlendRows sets a to p*a + q*b + offset.
func BlendRows(a, b []float32, p, q, offset float32) {
	b = b[:len(a)]
	done := wholeVectors(len(a))
	if done > 0 {
		blendRowsAVX2(&a[0], &b[0], done, p, q, offset)
	}
	for x := done; x < len(a); x++ {
		a[x] = p*a[x] + q*b[x] + offset
	}
}

// DoubleRow interpolates two values between each two of src, a quarter and three quarters of the way.
func DoubleRow(dst, src []float32) {
	n := len(src) - 1
	dst = dst[:2*n]
	done := wholeVectors(n)
	if done > 0 {
		doubleRowAVX2(&dst[0], &src[0], done)
	}
	for x := done; x < n; x++ {
		quarter := (src[x+1] - src[x]) * 0.25
		dst[2*x], dst[2*x+1] = src[x]+quarter, src[x+1]-quarter
	}
}

// MixRows maps three planes in place by a matrix whose last column is an offset, and clips them to [0, 1].
func MixRows(a, b, c []float32, m *[3][4]float32) {
	b, c = b[:len(a)], c[:len(a)]
	done := wholeVectors(len(a))
	if done > 0 {
		mixRowsAVX2(&a[0], &b[0], &c[0], done, &m[0][0])
	}
	for x := done; x < len(a); x++ {
		p, q, r := a[x], b[x], c[x]
		a[x] = clipUnit(m[0][3] + m[0][0]*p + m[0][1]*q + m[0][2]*r)
		b[x] = clipUnit(m[1][3] + m[1][0]*p + m[1][1]*q + m[1][2]*r)
		c[x] = clipUnit(m[2][3] + m[2][0]*p + m[2][1]*q + m[2][2]*r)
	}
}

// CurveRow replaces each value, clipped to [0, 1], by what a table gives for it or, if root is set, for its square root.
// The table spans [0, 1] in equal steps, and has one spare entry after them.
func CurveRow(values, table []float32, root bool) {
	steps := float32(len(table[2:]))
	done := wholeVectors(len(values))
	if done > 0 {
		curveRowAVX2(&values[0], &table[0], done, steps, root)
	}
	for x := done; x < len(values); x++ {
		v := clipUnit(values[x])
		if root {
			v = float32(math.Sqrt(float64(v)))
		}
		v *= steps
		i := int(v)
		values[x] = table[i] + (v-float32(i))*(table[i+1]-table[i])
	}
}

// Taps say how to resample a row: each result weighs three neighbors, from First, which rises by 0, 1 or 2 at a time.
type Taps struct {
	First   []int32
	Weights [3][]float32
}

// TapsOverreach is how far ResampleRow may read from the last First.
const TapsOverreach = 18

// ResampleRow fills dst with the results from the given one on. That one's first neighbor is src[0].
func ResampleRow(dst, src []float32, taps *Taps, from int) {
	first := taps.First[from:][:len(dst)]
	u, v, w := taps.Weights[0][from:][:len(dst)], taps.Weights[1][from:][:len(dst)], taps.Weights[2][from:][:len(dst)]
	done := wholeVectors(len(dst))
	if done > 0 {
		_ = src[first[len(first)-1]-first[0]+TapsOverreach-1]
		resampleRowAVX2(&dst[0], &src[0], &first[0], &u[0], &v[0], &w[0], done)
	}
	for x := done; x < len(dst); x++ {
		near := (*[3]float32)(src[first[x]-first[0]:])
		dst[x] = u[x]*near[0] + v[x]*near[1] + w[x]*near[2]
	}
}
