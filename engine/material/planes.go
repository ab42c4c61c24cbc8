package material

import (
	"context"
	"math"

	"monge/engine/parallel"
	"monge/engine/patch"
	"monge/engine/raster"
)

// eachRow runs body for every row on every core. After a cancellation it does nothing, so that a chain of filters falls through
// at once: whoever keeps their result checks ctx.
func eachRow(ctx context.Context, p *raster.Planes, body func(y int)) {
	_ = parallel.TryChunks(ctx, p.Height, 1+8192/p.Width, func(_, lo, hi int) {
		for y := lo; y < hi; y++ {
			body(y)
		}
	})
}

// total adds up n sums over the rows, in the same order on any number of cores.
func total(ctx context.Context, p *raster.Planes, n int, add func(y int, sums []float64)) []float64 {
	byRow, sums := make([]float64, n*p.Height), make([]float64, n)
	eachRow(ctx, p, func(y int) { add(y, byRow[y*n:(y+1)*n]) })
	for i, v := range byRow {
		sums[i%n] += v
	}
	return sums
}

// pick views some channels of p.
func pick(p *raster.Planes, first, end int) *raster.Planes {
	return &raster.Planes{Width: p.Width, Height: p.Height, Channel: p.Channel[first:end:end]}
}

// in views the kind's channels of a whole material.
func (k Kind) in(p *raster.Planes) *raster.Planes {
	first, end := k.span()
	return pick(p, first, end)
}

func like(p *raster.Planes, channels int) *raster.Planes {
	return raster.NewPlanes(p.Width, p.Height, channels)
}

func times(ctx context.Context, factor float32, p *raster.Planes) *raster.Planes {
	out := like(p, len(p.Channel))
	addScaled(ctx, out, factor, p)
	return out
}

func clone(ctx context.Context, p *raster.Planes) *raster.Planes { return times(ctx, 1, p) }

// addScaled adds factor times q to p.
func addScaled(ctx context.Context, p *raster.Planes, factor float32, q *raster.Planes) {
	if ctx.Err() == nil {
		patch.AddScaled(p, factor, q)
	}
}

// difference is p less q.
func difference(ctx context.Context, p, q *raster.Planes) *raster.Planes {
	out := clone(ctx, p)
	addScaled(ctx, out, -1, q)
	return out
}

// inner is the mean product of p and q, summed over their channels.
func inner(ctx context.Context, p, q *raster.Planes) float64 {
	return total(ctx, p, 1, func(y int, sums []float64) {
		sum := 0.0
		for c := range p.Channel {
			other := q.Row(c, y)
			for x, v := range p.Row(c, y) {
				sum += float64(v * other[x])
			}
		}
		sums[0] = sum
	})[0] / float64(p.Width*p.Height)
}

// products are the means of p², pq and q², over their channels and within a cover.
func products(ctx context.Context, p, q, cover *raster.Planes) (pp, pq, qq float64) {
	sums := total(ctx, p, 4, func(y int, sums []float64) {
		var weight, pp, pq, qq float32
		for c := range p.Channel {
			a, b := p.Row(c, y), q.Row(c, y)
			for x, share := range cover.Row(0, y) {
				weight, pp, pq, qq = weight+share, pp+share*a[x]*a[x], pq+share*a[x]*b[x], qq+share*b[x]*b[x]
			}
		}
		sums[0], sums[1], sums[2], sums[3] = float64(weight)+1e-9, float64(pp), float64(pq), float64(qq)
	})
	return sums[1] / sums[0], sums[2] / sums[0], sums[3] / sums[0]
}

// addCovered adds factor times q to p, as far as it is covered.
func addCovered(ctx context.Context, p *raster.Planes, factor float32, q, cover *raster.Planes) {
	eachRow(ctx, p, func(y int) {
		for c := range p.Channel {
			out, in := p.Row(c, y), q.Row(c, y)
			for x, share := range cover.Row(0, y) {
				out[x] += factor * share * in[x]
			}
		}
	})
}

// mean is that of the first channel.
func mean(ctx context.Context, p *raster.Planes) float64 {
	return total(ctx, p, 1, func(y int, sums []float64) {
		for _, v := range p.Row(0, y) {
			sums[0] += float64(v)
		}
	})[0] / float64(p.Width*p.Height)
}

func removeMean(ctx context.Context, p *raster.Planes) {
	for c := range p.Channel {
		level := float32(mean(ctx, pick(p, c, c+1)))
		eachRow(ctx, p, func(y int) {
			row := p.Row(c, y)
			for x := range row {
				row[x] -= level
			}
		})
	}
}

// around gives row y of a channel with the rows above and below it on the tile.
func around(p *raster.Planes, c, y int) (above, row, below []float32) {
	return p.Row(c, (y+p.Height-1)%p.Height), p.Row(c, y), p.Row(c, (y+1)%p.Height)
}

// beside gives the columns left and right of x on a tile.
func beside(x, width int) (left, right int) {
	left, right = x-1, x+1
	if left < 0 {
		left = width - 1
	}
	if right == width {
		right = 0
	}
	return left, right
}

func root(v float64) float32 { return float32(math.Sqrt(max(v, 0))) }
