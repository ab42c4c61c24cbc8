package patch

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"monge/engine/kernel"
	"monge/engine/sliced"
)

const (
	// whitening is the power of a principal axis's variance that it is divided by. A half would make all axes equal.
	whitening = 0.25
	// leastVariance, as a part of the largest, bounds the gain of an axis along which the examples are flat.
	leastVariance = 1e-4
	basisPatches  = 2048
)

// basis is the partly whitened patch space of a region's examples. Directions drawn in it see faint, fine detail, which
// the patches' overall color would otherwise drown.
type basis struct {
	dim              int
	whiten, unwhiten kernel.Rows // symmetric, and inverse to each other
	patches          []float32   // some of the examples', centered and whitened
}

func newBasis(r *region, random *rand.Rand) *basis {
	var patches []float32
	for range basisPatches {
		at := r.pick(random)
		patches = edges{}.appendSquare(patches, r.examples[at.example].planes, at.x-radius, at.y-radius, side)
	}
	b := &basis{dim: len(patches) / basisPatches}
	center(patches, b.dim)
	variances, axes := principalAxes(patches, b.dim)
	power := func(exponent float64) kernel.Rows {
		scaled := transposed(axes, b.dim)
		for k, variance := range variances {
			gain := float32(math.Pow(max(variance, 0)/(variances[b.dim-1]+1e-12)+leastVariance, exponent))
			for i := range b.dim {
				scaled[i*b.dim+k] *= gain
			}
		}
		return rowsOf(product(scaled, rowsOf(axes, b.dim)), b.dim)
	}
	b.whiten, b.unwhiten = power(-whitening), power(whitening)
	b.patches = product(patches, b.whiten)
	return b
}

func center(points []float32, dim int) {
	sum := make([]float64, dim)
	for point := range slices.Chunk(points, dim) {
		for k, v := range point {
			sum[k] += float64(v)
		}
	}
	count := float64(len(points) / dim)
	for point := range slices.Chunk(points, dim) {
		for k := range point {
			point[k] -= float32(sum[k] / count)
		}
	}
}

// principalAxes gives the scatter of centered points along each axis, rising, and the axes as rows.
func principalAxes(points []float32, dim int) (variances []float64, axes []float32) {
	scatter := make([]float64, dim*dim)
	for i, v := range product(transposed(points, dim), rowsOf(points, dim)) {
		scatter[i] = float64(v)
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(mat.NewSymDense(dim, scatter), true) {
		panic("patch: an example has pixels that are not finite")
	}
	eigen.VectorsTo(&vectors)
	for i := range scatter {
		axes = append(axes, float32(vectors.At(i%dim, i/dim)))
	}
	return eigen.Values(nil), axes
}

// draw returns filters of unit length, a row a direction, and their brushes, with a row for each line of a patch that holds
// each direction's columns.
//
// The directions point at patches of the examples. Along purely random ones every texture looks nearly Gaussian, and
// matching them gives noise rather than edges and specks.
func (b *basis) draw(random *rand.Rand, count int) (filters, brushes []float32) {
	wide := make([]float64, count*b.dim)
	for direction := range slices.Chunk(wide, b.dim) {
		for k, v := range b.patches[random.IntN(basisPatches)*b.dim:][:b.dim] {
			direction[k] = float64(v)
		}
	}
	sliced.Orthonormalize(random, b.dim, wide)
	directions := make([]float32, len(wide))
	for i, v := range wide {
		directions[i] = float32(v)
	}
	filters, brushes = product(directions, b.whiten), make([]float32, len(wide))
	duals := product(directions, b.unwhiten)
	for d := range count {
		filter, squared := filters[d*b.dim:][:b.dim], float32(0)
		for _, v := range filter {
			squared += v * v
		}
		length := float32(math.Sqrt(float64(squared)))
		for k := range filter {
			filter[k] /= length
			brushes[(k/side*count+d)*side+k%side] = duals[d*b.dim+k] * length
		}
	}
	return filters, brushes
}

// rowsOf views a dense matrix as the right side of a product.
func rowsOf(values []float32, width int) kernel.Rows {
	rows := kernel.Rows{Values: values, Width: width, Starts: make([]int, len(values)/width)}
	for i := range rows.Starts {
		rows.Starts[i] = i * width
	}
	return rows
}

func product(a []float32, b kernel.Rows) []float32 {
	c := make([]float32, len(a)/len(b.Starts)*b.Width)
	kernel.Multiply(c, b.Width, a, b)
	return c
}

func transposed(values []float32, width int) []float32 {
	out, height := make([]float32, len(values)), len(values)/width
	for i := range height {
		for k, v := range values[i*width:][:width] {
			out[k*height+i] = v
		}
	}
	return out
}
