package material

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// taps resamples one axis of a tile.
type taps struct {
	count   int
	first   []int // of each result; it may lie off the tile, which wraps
	weights []float32
}

// newTaps uses the Catmull-Rom spline, widened when it reduces.
func newTaps(from, to int) taps {
	ratio := float64(from) / float64(to)
	width, count := max(1, ratio), 1
	if from != to {
		count = int(math.Ceil(4 * width))
	}
	t := taps{count, make([]int, to), make([]float32, count*to)}
	for i := range to {
		center := (float64(i)+0.5)*ratio - 0.5
		t.first[i] = int(math.Floor(center-float64(count)/2)) + 1
		weights, sum := t.weights[i*count:(i+1)*count], float32(0)
		for k := range weights {
			weights[k] = float32(catmullRom(math.Abs(float64(t.first[i]+k)-center) / width))
			sum += weights[k]
		}
		for k := range weights {
			weights[k] /= sum
		}
	}
	return t
}

func catmullRom(d float64) float64 {
	switch {
	case d < 1:
		return (1.5*d-2.5)*d*d + 1
	case d < 2:
		return ((2.5-0.5*d)*d-4)*d + 2
	}
	return 0
}

func wrap(i, n int) int { return (i%n + n) % n }

// resizer reads a tile as if it had another size.
type resizer struct {
	planes        *raster.Planes
	columns, rows taps
}

func newResizer(p *raster.Planes, w, h int) resizer {
	return resizer{p, newTaps(p.Width, w), newTaps(p.Height, h)}
}

// readRow fills out with the first channels from (x, y) rightward.
func (r *resizer) readRow(x, y int, out [][]float32) {
	p, n, count := r.planes, len(out[0]), r.columns.count
	if n == 0 {
		return
	}
	firsts := r.columns.first[x : x+n]
	loan := raster.Borrow(1, firsts[n-1]+count-firsts[0])
	defer loan.Release()
	line := loan.Row[0]
	for c, values := range out {
		clear(line)
		for k, weight := range r.rows.weights[y*r.rows.count:][:r.rows.count] {
			from := p.Row(c, wrap(r.rows.first[y]+k, p.Height))
			for rest, run := line, from[wrap(firsts[0], p.Width):]; len(rest) > 0; run = from {
				run = run[:min(len(run), len(rest))]
				for i, v := range run {
					rest[i] += weight * v
				}
				rest = rest[len(run):]
			}
		}
		r.columns.apply(values, line, x)
	}
}

// apply makes the results from the x-th on, given a line that starts at the first tap.
func (t *taps) apply(out, line []float32, x int) {
	firsts, weights := t.first[x:x+len(out)], t.weights[x*t.count:]
	switch t.count {
	case 1:
		copy(out, line)
	case 4:
		for i, first := range firsts {
			v, w := (*[4]float32)(line[first-firsts[0]:]), (*[4]float32)(weights[4*i:])
			out[i] = v[0]*w[0] + v[1]*w[1] + (v[2]*w[2] + v[3]*w[3])
		}
	default:
		for i, first := range firsts {
			under, sum := line[first-firsts[0]:][:t.count], float32(0)
			for k, w := range weights[i*t.count:][:len(under)] {
				sum += w * under[k]
			}
			out[i] = sum
		}
	}
}

// resize gives a tile another size. Like eachRow, it falls through after a cancellation.
func resize(ctx context.Context, p *raster.Planes, w, h int) *raster.Planes {
	out := raster.NewPlanes(w, h, len(p.Channel))
	addResized(ctx, out, p)
	return out
}

// addResized adds q to p, at p's size.
func addResized(ctx context.Context, p, q *raster.Planes) {
	_ = patch.NewResizer(q.Width, q.Height, p.Width, p.Height, true).Add(ctx, p, q)
}

// pyramid keeps p as its level 0.
func pyramid(ctx context.Context, p *raster.Planes, levels int) patch.Pyramid {
	all := patch.Pyramid{p}
	for len(all) < levels {
		all = append(all, halve(ctx, all[len(all)-1]))
	}
	return all
}

func halve(ctx context.Context, p *raster.Planes) *raster.Planes {
	return resize(ctx, p, (p.Width+1)/2, (p.Height+1)/2)
}

// without is p less a smaller copy of it: its finest detail.
func without(ctx context.Context, p, smaller *raster.Planes) *raster.Planes {
	out := clone(ctx, p)
	addResized(ctx, out, times(ctx, -1, smaller))
	return out
}

// soften keeps only what survives a reduction by the factor.
func soften(ctx context.Context, p *raster.Planes, factor int) *raster.Planes {
	return resize(ctx, resize(ctx, p, (p.Width+factor-1)/factor, (p.Height+factor-1)/factor), p.Width, p.Height)
}

// rowOf views row y of every channel.
func rowOf(p *raster.Planes, y int) [][]float32 {
	row := make([][]float32, len(p.Channel))
	for c := range row {
		row[c] = p.Row(c, y)
	}
	return row
}
