package patch

import (
	"context"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// eachRun calls body on every core, but never at once for runs that share a pixel, and for those always in one order.
func eachRun(ctx context.Context, a *area, height int, body func(worker int, r run)) error {
	pairs := max(1, height/(2*side)) // of bands, each taller than a patch's overhang
	for parity := range 2 {
		err := parallel.Try(ctx, pairs, func(worker, i int) error {
			band := 2*i + parity
			for _, r := range a.between(band*height/(2*pairs), (band+1)*height/(2*pairs)) {
				body(worker, r)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// cover counts a run's patches in the overlap of their pixels.
func (l *level) cover(r run, edges edges) {
	width, height := l.change.Width, l.change.Height
	for y := r.y - radius; y <= r.y+radius; y++ {
		row := l.overlap[edges.fold(y, height)*width:]
		for i := range r.n + overhang {
			row[edges.fold(r.x-radius+i, width)] += uint8(min(i+1, r.n, side, r.n+overhang-i))
		}
	}
}

// settle moves each pixel by the mean of what its patches asked for, and clears that.
func (l *level) settle(ctx context.Context, picture *raster.Planes) error {
	var shares [256]float32
	for count := 1; count < len(shares); count++ {
		shares[count] = 1 / float32(max(count, side)) // a corner's single patch is too noisy to follow all the way
	}
	return parallel.TryChunks(ctx, len(l.overlap), pixelsPerTask, func(_, lo, hi int) {
		overlap := l.overlap[lo:hi]
		for c, values := range picture.Channel {
			values, change := values[lo:][:len(overlap)], l.change.Channel[c][lo:][:len(overlap)]
			for i, count := range overlap {
				values[i] += shares[count] * change[i]
			}
			clear(change)
		}
	})
}
