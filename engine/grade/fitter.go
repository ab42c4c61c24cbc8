package grade

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/measure"
	"monge/engine/parallel"
	"monge/engine/raster"
)

// fitter finds the smooth map that brings colors nearest to their targets within limits.
//
// Everything that it watches is a row: a color, or the difference of a pair. A row's value is linear in the map's
// coefficients. Each step is one round of ADMM: it pushes the rows that break a limit, pulls the colors toward their
// targets, and solves the same small least-squares system again.
type fitter struct {
	basis        basis
	colors       measure.Measure
	blocks       []*block
	roughness    *mat.Dense
	inverse      *mat.Dense // of the system
	coefficients *mat.Dense // a row for each of L, a and b
	narrowed     []float32  // the same, for the kernels
	targets      []float64  // three for each color
}

// block is a batch of rows that fits the cache.
type block struct {
	first   int         // the index of its first color, for rows that have targets
	allowed []allowance // for rows that have limits
	terms   kernel.Rows // a row of the matrix for each function of the basis
	weighed kernel.Rows // its transpose, times each row's weight
	base    []float32   // the rows' values under the identity: all L, then all a, then all b
	value   []float32   // and under the map
	strain  []float32   // the multipliers of the limits
	pull    []float32
	descent []float32 // this block's part of the negative gradient
	system  []float32 // and of the normal equations
}

const blockRows = 256

// rowSet describes rows of one kind. Each is a weighted sum of as many colors as there are taps.
type rowSet struct {
	taps    []float32
	colors  []colorspace.Lab
	weight  func(i int) float64
	allowed func(i int) allowance // nil for rows that have targets
}

// single are the taps of rows that are plain colors.
var single = []float32{1}

func (s rowSet) len() int { return len(s.colors) / len(s.taps) }

func newFitter(basis basis, colors measure.Measure, stiffness float64, limited ...rowSet) (*fitter, error) {
	n := basis.size()
	f := &fitter{
		basis: basis, colors: colors, targets: slices.Clone(colors.Points),
		roughness: mat.NewDense(n, n, basis.roughness()), coefficients: mat.NewDense(3, n, nil), narrowed: make([]float32, 3*n),
	}
	f.roughness.Scale(stiffness, f.roughness)
	targeted := rowSet{taps: single, colors: labsOf(colors), weight: func(i int) float64 { return colors.Mass[i] }}
	var builds []func() *block
	for _, set := range append([]rowSet{targeted}, limited...) {
		for first := 0; first < set.len(); first += blockRows {
			builds = append(builds, func() *block { return newBlock(basis, set, first) })
		}
	}
	f.blocks = make([]*block, len(builds))
	parallel.For(len(builds), func(_, i int) { f.blocks[i] = builds[i]() })
	return f, f.invert()
}

func newBlock(basis basis, set rowSet, first int) *block {
	count, n := min(blockRows, set.len()-first), basis.size()
	width := kernel.Padded(count)
	b := &block{
		first: first, terms: newMatrix(n, width), weighed: newMatrix(width, n), base: make([]float32, 3*width),
		strain: make([]float32, 3*width), pull: make([]float32, 3*width), descent: make([]float32, 3*n), system: make([]float32, n*n),
	}
	terms := newMatrix(n, width)
	for tap, weight := range set.taps {
		at := labPlanes(count, func(i int) colorspace.Lab { return set.colors[(first+i)*len(set.taps)+tap] })
		basis.evaluate(terms, at)
		kernel.AddScaled(b.terms.Values, weight, terms.Values)
		kernel.AddScaled(b.base, weight, slices.Concat(at...))
	}
	for i := range count {
		weight, row := float32(set.weight(first+i)), b.weighed.Values[i*n:][:n]
		for j := range row {
			row[j] = weight * b.terms.Values[j*width+i]
		}
		if set.allowed != nil {
			b.allowed = append(b.allowed, set.allowed(first+i))
		}
	}
	b.value = slices.Clone(b.base)
	kernel.Multiply(b.system, n, b.terms.Values, b.weighed)
	return b
}

// invert prepares the system. It only sets the size of each step, so the margin that covers its rounding does not bias the fit.
func (f *fitter) invert() error {
	n := f.basis.size()
	sum := make([]float64, n*n)
	for _, b := range f.blocks {
		for i, v := range b.system {
			sum[i] += float64(v)
		}
	}
	for i := range n {
		sum[i*n+i] *= 1 + 2e-5
	}
	floats.Add(sum, f.roughness.RawMatrix().Data)
	var system mat.Cholesky
	var inverse mat.SymDense
	if !system.Factorize(mat.NewSymDense(n, sum)) || system.InverseTo(&inverse) != nil {
		return errUnstable
	}
	f.inverse = mat.DenseCopyOf(&inverse)
	return nil
}

// step moves the map toward f.targets.
func (f *fitter) step() {
	var gradient, move mat.Dense
	gradient.Mul(f.coefficients, f.roughness)
	parallel.For(len(f.blocks), func(_, i int) { f.blocks[i].descend(f.targets) })
	sum := gradient.RawMatrix().Data
	for _, b := range f.blocks {
		for i, v := range b.descent {
			sum[i] -= float64(v)
		}
	}
	move.Mul(&gradient, f.inverse)
	f.coefficients.Sub(f.coefficients, &move)
	for i, v := range f.coefficients.RawMatrix().Data {
		f.narrowed[i] = float32(v)
	}
	parallel.For(len(f.blocks), func(_, i int) {
		b := f.blocks[i]
		copy(b.value, b.base)
		kernel.MultiplyAdd(b.value, b.terms.Width, f.narrowed, b.terms)
	})
}

// firmness is the part of a breach that a limit remembers. Below 1, limits give way where they contradict each other.
const firmness = 0.98

func (b *block) descend(targets []float64) {
	width := b.terms.Width
	planes := func(values []float32) raster.Row {
		return raster.Row{values[:width], values[width : 2*width], values[2*width:]}
	}
	value, strain, pull := planes(b.value), planes(b.strain), planes(b.pull)
	for i, allowed := range b.allowed {
		l, u, v := value[0][i]+strain[0][i], value[1][i]+strain[1][i], value[2][i]+strain[2][i]
		heldL, heldU, heldV := allowed.hold(l, u, v)
		for c, breach := range [3]float32{l - heldL, u - heldU, v - heldV} {
			pull[c][i] = strain[c][i] - 2*firmness*breach
			strain[c][i] = firmness * breach
		}
	}
	if b.allowed == nil {
		for i, target := range targets[3*b.first : min(3*(b.first+width), len(targets))] {
			pull[i%3][i/3] = float32(target) - value[i%3][i/3]
		}
	}
	kernel.Multiply(b.descent, b.weighed.Width, b.pull, b.weighed)
}

// mapped is the colors under the map so far.
func (f *fitter) mapped() measure.Measure {
	points := make([]float64, len(f.colors.Points))
	for i := range points {
		b := f.blocks[i/3/blockRows]
		points[i] = float64(b.value[i%3*b.terms.Width+i/3%blockRows])
	}
	return measure.Measure{Dim: 3, Points: points, Mass: f.colors.Mass}
}
