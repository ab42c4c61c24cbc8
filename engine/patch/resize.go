package patch

import (
	"context"
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
	"monge/engine/raster"
)

// Resizer takes planes of one size to another. Shrinking blurs by half a new pixel, so that nothing aliases;
// enlarging is cubic.
type Resizer struct {
	across, down taps
}

// taps are the old pixels that make each new one along an axis, and their weights.
type taps struct {
	count   int // for each new pixel
	sources []int32
	weights []float32
}

// NewResizer prepares a change of size. With wrap, opposite edges meet; otherwise they are mirrors.
func NewResizer(fromWidth, fromHeight, toWidth, toHeight int, wrap bool) *Resizer {
	return &Resizer{newTaps(fromWidth, toWidth, wrap), newTaps(fromHeight, toHeight, wrap)}
}

func newTaps(from, to int, wrap bool) taps {
	ratio := float64(from) / float64(to)
	count, weight := 4, catmullRom
	if ratio > 1 {
		count = 2 * int(math.Ceil(1.45*ratio))
		weight = func(d float64) float64 { return math.Exp(-2 * d * d / (ratio * ratio)) }
	}
	t := taps{count, make([]int32, to*count), make([]float32, to*count)}
	for i := range to {
		center := (float64(i)+0.5)*ratio - 0.5
		first, weights, total := int(math.Floor(center))-count/2+1, t.weights[i*count:][:count], float32(0)
		for k := range weights {
			t.sources[i*count+k], weights[k] = int32(fold(first+k, from, wrap)), float32(weight(math.Abs(float64(first+k)-center)))
			total += weights[k]
		}
		for k := range weights {
			weights[k] /= total
		}
	}
	return t
}

func catmullRom(d float64) float64 {
	if d < 1 {
		return (1.5*d-2.5)*d*d + 1
	}
	return ((2.5-0.5*d)*d-4)*d + 2
}

// fold brings an index into [0, n).
func fold(i, n int, wrap bool) int {
	i = (i%(2*n) + 2*n) % (2 * n)
	if wrap {
		return i % n
	}
	return min(i, 2*n-1-i)
}

// Set fills dst from src.
func (r *Resizer) Set(ctx context.Context, dst, src *raster.Planes) error {
	return r.resize(ctx, dst, src, false)
}

// Add adds the resized src to dst.
func (r *Resizer) Add(ctx context.Context, dst, src *raster.Planes) error {
	return r.resize(ctx, dst, src, true)
}

func (r *Resizer) resize(ctx context.Context, dst, src *raster.Planes, add bool) error {
	return parallel.TryChunks(ctx, dst.Height, rowsPerTask(max(src.Width*src.Height/dst.Height, dst.Width)), func(_, lo, hi int) {
		count := r.down.count
		blend, starts := make([]float32, src.Width), make([]int, count)
		for y := lo; y < hi; y++ {
			for k := range starts {
				starts[k] = int(r.down.sources[y*count+k]) * src.Width
			}
			for c, values := range src.Channel {
				kernel.Multiply(blend, 0, r.down.weights[y*count:][:count], kernel.Rows{Values: values, Starts: starts, Width: src.Width})
				if !add {
					clear(dst.Row(c, y))
				}
				r.across.add(dst.Row(c, y), blend)
			}
		}
	})
}

func (t taps) add(dst, src []float32) {
	for x := range dst {
		sum, weights := dst[x], t.weights[x*t.count:][:t.count]
		for k, source := range t.sources[x*t.count:][:len(weights)] {
			sum += weights[k] * src[source]
		}
		dst[x] = sum
	}
}
