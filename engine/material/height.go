package material

import (
	"context"

	"monge/engine/raster"
)

// slopesOf differentiates a height that is measured in pixels.
func slopesOf(ctx context.Context, height *raster.Planes) *raster.Planes {
	slopes := like(height, 2)
	eachRow(ctx, height, func(y int) {
		above, row, below := around(height, 0, y)
		p, q := slopes.Row(0, y), slopes.Row(1, y)
		for x := range row {
			left, right := beside(x, len(row))
			p[x], q[x] = (row[right]-row[left])/2, (below[x]-above[x])/2
		}
	})
	return slopes
}

// integrate finds the seamless height, in pixels and around zero, whose slopes are nearest to the given ones. It solves
// Poisson's equation by multigrid, which suits a tile of any size; each cycle leaves about a fifth of the error.
func integrate(ctx context.Context, slopes *raster.Planes, cycles int) *raster.Planes {
	divergence := like(slopes, 1)
	eachRow(ctx, slopes, func(y int) {
		above, _, below := around(slopes, 1, y)
		p, out := slopes.Row(0, y), divergence.Row(0, y)
		for x := range out {
			left, right := beside(x, len(out))
			out[x] = (p[right] - p[left] + below[x] - above[x]) / 2
		}
	})
	height := like(slopes, 1)
	for range cycles {
		poisson{divergence, 1, 1}.cycle(ctx, height)
	}
	removeMean(ctx, height)
	return height
}

// removeCurl takes from slopes the part that no surface can have: that which runs in circles.
func removeCurl(ctx context.Context, slopes *raster.Planes, cycles int) {
	turned := times(ctx, -1, pick(slopes, 0, 1))
	turned.Channel = [][]float32{slopes.Channel[1], turned.Channel[0]}
	whirl := slopesOf(ctx, integrate(ctx, turned, cycles))
	addScaled(ctx, pick(slopes, 0, 1), 1, pick(whirl, 1, 2))
	addScaled(ctx, pick(slopes, 1, 2), -1, pick(whirl, 0, 1))
}

// poisson is the equation ∇²h = f on one grid.
type poisson struct {
	f              *raster.Planes
	across, upDown float32 // one over the square of the grid's spacing
}

func (e poisson) cycle(ctx context.Context, h *raster.Planes) {
	if h.Width*h.Height == 1 || ctx.Err() != nil {
		return
	}
	// A side that has shrunk to one pixel has no neighbors left.
	e.across, e.upDown = e.across*float32(min(h.Width-1, 1)), e.upDown*float32(min(h.Height-1, 1))
	spare, damping := like(h, 1), -0.4/(e.across+e.upDown)
	relax := func() {
		e.step(ctx, spare, h, 1, damping)
		e.step(ctx, h, spare, 1, damping)
	}
	relax()
	e.step(ctx, spare, h, 0, 1)
	residual := halve(ctx, spare)
	x, y := float32(residual.Width)/float32(h.Width), float32(residual.Height)/float32(h.Height)
	correction := like(residual, 1)
	poisson{residual, e.across * x * x, e.upDown * y * y}.cycle(ctx, correction)
	addResized(ctx, h, correction)
	relax()
}

// step sets out to keep·h + gain·(f - ∇²h): a Jacobi sweep, or the residual.
func (e poisson) step(ctx context.Context, out, h *raster.Planes, keep, gain float32) {
	eachRow(ctx, h, func(y int) {
		above, row, below := around(h, 0, y)
		f, to := e.f.Row(0, y), out.Row(0, y)
		for x, v := range row {
			left, right := beside(x, len(row))
			to[x] = keep*v + gain*(f[x]-e.across*(row[left]+row[right]-2*v)-e.upDown*(above[x]+below[x]-2*v))
		}
	})
}
