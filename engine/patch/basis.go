package patch

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"monge/engine/kernel"
	"monge/engine/sliced"
)

// basis is the partly whitened patch space of a region's examples. Directions drawn in it see faint, fine detail, which
// the patches' overall color would otherwise drown.
type basis struct {
	dim           int
	whiten, color kernel.Rows // symmetric, and inverse to each other
	patches       []float32
	count         int
}

func (m *Matcher) newBasis(examples []example) *basis {
	dim := side * side * m.problem.Channels
	b := &basis{dim: dim}
	b.count = 2048
	for _, at := range pick(examples, b.count, m.random) {
		b.patches = appendPatch(b.patches, at.from.planes, at.x, at.y)
	}
	mean := make([]float64, dim)
	for i, v := range b.patches {
		mean[i%dim] += float64(v) / float64(b.count)
	}
	transposed := make([]float32, len(b.patches))
	for i := range b.patches {
		b.patches[i] -= float32(mean[i%dim])
		transposed[i%dim*b.count+i/dim] = b.patches[i]
	}
	scatter := make([]float32, dim*dim)
	kernel.Multiply(scatter, dim, transposed, rowsOf(b.patches, dim))
	covariance := mat.NewSymDense(dim, nil)
	for i, v := range scatter {
		covariance.SetSym(i/dim, i%dim, float64(v))
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	eigen.Factorize(covariance, true)
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	power := func(exponent float64) kernel.Rows {
		scaled, plain := make([]float32, dim*dim), make([]float32, dim*dim)
		for k, value := range values {
			gain := math.Pow(max(value, 0)/(floats.Max(values)+1e-12)+Floor, exponent)
			for i := range dim {
				scaled[i*dim+k], plain[k*dim+i] = float32(gain*vectors.At(i, k)), float32(vectors.At(i, k))
			}
		}
		out := make([]float32, dim*dim)
		kernel.Multiply(out, dim, scaled, rowsOf(plain, dim))
		return rowsOf(out, dim)
	}
	b.whiten, b.color = power(-Whiten), power(Back)
	return b
}

// rowsOf views a dense matrix as the right side of a product.
func rowsOf(values []float32, width int) kernel.Rows {
	rows := kernel.Rows{Values: values, Width: width, Starts: make([]int, len(values)/width)}
	for i := range rows.Starts {
		rows.Starts[i] = i * width
	}
	return rows
}

// draw returns filters of unit length, a row a direction, and their brushes, as a row for each line of a patch that holds
// each direction's columns.
func (b *basis) draw(random *rand.Rand, count int) (filters, brushes []float32) {
	directions := make([]float64, count*b.dim)
	sliced.Directions(random, b.dim, directions)
	narrow := make([]float32, len(directions))
	if Picked > 0 {
		n := int(Picked * float64(count))
		raw := make([]float32, n*b.dim)
		for d := range n {
			p, q := b.patches[random.IntN(b.count)*b.dim:], b.patches[random.IntN(b.count)*b.dim:]
			for k := range b.dim {
				raw[d*b.dim+k] = p[k] - q[k]*0
			}
		}
		kernel.Multiply(narrow, b.dim, raw, b.whiten)
		for d := range n {
			row := directions[d*b.dim:][:b.dim]
			for k := range row {
				row[k] = 1e-4*row[k] + float64(narrow[d*b.dim+k])
			}
		}
		for d := range count {
			row := directions[d*b.dim:][:b.dim]
			for e := range d {
				earlier := directions[e*b.dim:][:b.dim]
				floats.AddScaled(row, -floats.Dot(row, earlier), earlier)
			}
			floats.Scale(1/floats.Norm(row, 2), row)
		}
	}
	for i, v := range directions {
		narrow[i] = float32(v)
	}
	filters, brushes = make([]float32, len(narrow)), make([]float32, len(narrow))
	colored := make([]float32, len(narrow))
	kernel.Multiply(filters, b.dim, narrow, b.whiten)
	kernel.Multiply(colored, b.dim, narrow, b.color)
	for d := range count {
		filter, squared, dot := filters[d*b.dim:][:b.dim], float32(0), float32(0)
		for k, v := range filter {
			squared += v * v
			dot += v * colored[d*b.dim+k]
		}
		length := float32(math.Sqrt(float64(squared)))
		for k := range filter {
			filter[k] /= length
			brushes[(k/side*count+d)*side+k%side] = colored[d*b.dim+k] * length / dot
		}
	}
	return filters, brushes
}
