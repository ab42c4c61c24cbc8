package material

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"monge/engine/raster"
)

// leastSpread is added to each of a material's deviations, so that a map that is all but constant does not have its noise blown up.
const leastSpread = 0.012

// mostDeviations is how far from the mean a value may land. What strays across a border would land much further.
const mostDeviations = 3

// gaussian is the mean and the covariance of some channels.
type gaussian struct {
	mean       *mat.VecDense
	covariance *mat.SymDense
}

// gaussianOf measures a mixture of samples. It reports whether they have any weight.
func gaussianOf(ctx context.Context, samples ...sample) (gaussian, bool) {
	n := len(samples[0].values.Channel)
	moments, weight := make([]float64, (n+1)*(n+1)), 0.0 // of the channels and a last one that is 1
	for _, s := range samples {
		stride := 1 + s.values.Width*s.values.Height>>16
		sums := total(ctx, s.values, len(moments), func(y int, sums []float64) {
			var point [channels + 1]float64
			for i := y*s.values.Width + y*y%stride; i < (y+1)*s.values.Width; i += stride {
				for c, values := range s.values.Channel {
					point[c] = float64(values[i])
				}
				point[n] = 1
				for a, v := range point[:n+1] {
					for b := a; b <= n; b++ {
						sums[a*(n+1)+b] += float64(s.weights.Channel[0][i]) * v * point[b]
					}
				}
			}
		})
		if mass := sums[len(sums)-1]; mass > 0 {
			for i, v := range sums {
				moments[i] += v * s.share / mass
			}
			weight += s.share
		}
	}
	g := gaussian{mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)}
	for a := range n {
		g.mean.SetVec(a, moments[a*(n+1)+n]/weight)
		for b := range a + 1 {
			g.covariance.SetSym(b, a, moments[b*(n+1)+a]/weight-g.mean.AtVec(a)*g.mean.AtVec(b))
		}
	}
	return g, weight > 0
}

// transportTo is the matrix of the optimal transport between two Gaussians: A^-½ (A^½ B A^½)^½ A^-½.
func (g gaussian) transportTo(target gaussian) *mat.Dense {
	power := func(m mat.Matrix, exponent float64) *mat.Dense {
		var eigen mat.EigenSym
		var vectors, out mat.Dense
		n, _ := m.Dims()
		eigen.Factorize(mat.NewSymDense(n, mat.DenseCopyOf(m).RawMatrix().Data), true)
		eigen.VectorsTo(&vectors)
		values := eigen.Values(nil)
		for i, v := range values {
			values[i] = math.Pow(max(v, 1e-12), exponent)
		}
		out.Product(&vectors, mat.NewDiagDense(n, values), vectors.T())
		return &out
	}
	var middle, out mat.Dense
	half, inverseHalf := power(g.covariance, 0.5), power(g.covariance, -0.5)
	middle.Product(half, target.covariance, half)
	out.Product(inverseHalf, power(&middle, 0.5), inverseHalf)
	return &out
}

// matchMoments gives each area of a picture the mean and the covariance of its samples, with the least change.
func matchMoments(ctx context.Context, picture *raster.Planes, areas []*area, samples [][]sample) {
	original := clone(ctx, picture)
	for i, a := range areas {
		from, seen := gaussianOf(ctx, sample{original, a.measured, 1})
		to, shown := gaussianOf(ctx, samples[i]...)
		if !seen || !shown || ctx.Err() != nil {
			continue
		}
		n := len(picture.Channel)
		for c := range n {
			from.covariance.SetSym(c, c, from.covariance.At(c, c)+leastSpread*leastSpread)
		}
		matrix := from.transportTo(to)
		for c := range n {
			offset := float32(to.mean.AtVec(c) - mat.Dot(matrix.RowView(c), from.mean))
			reach := mostDeviations * root(to.covariance.At(c, c))
			low, high := float32(to.mean.AtVec(c))-reach, float32(to.mean.AtVec(c))+reach
			eachRow(ctx, picture, func(y int) {
				out, in, factors := picture.Row(c, y), rowOf(original, y), matrix.RawRowView(c)
				for x, share := range a.cover[0].Row(0, y) {
					v := offset
					for k := 0; k < n && share > 0; k++ {
						v += float32(factors[k]) * in[k][x]
					}
					out[x] += share * (clamp(v, low, high) - in[c][x])
				}
			})
		}
	}
}
