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
	edges
	width, height int            // of what the taps read: the source, first reduced to twice the new size if it is larger
	across, down  [2]kernel.Taps // the first and the last three of the six old pixels that make each new one
}

// margin is how far taps reach past an edge.
const margin = 3

// NewResizer prepares a change of size. With wrap, opposite edges meet; otherwise they are mirrors.
func NewResizer(fromWidth, fromHeight, toWidth, toHeight int, wrap bool) *Resizer {
	width, height := min(fromWidth, 2*toWidth), min(fromHeight, 2*toHeight)
	return &Resizer{edges{wrap}, width, height, resizingTaps(width, toWidth), resizingTaps(height, toHeight)}
}

// NewBlur is a Resizer that keeps the size, and blurs by a Gaussian that is cut off after two pixels.
func NewBlur(width, height int, sigma float64, wrap bool) *Resizer {
	weight := func(d float64) float64 {
		if d >= margin {
			return 0
		}
		return gaussian(d / sigma)
	}
	return &Resizer{edges{wrap}, width, height, newTaps(width, width, weight), newTaps(height, height, weight)}
}

func gaussian(d float64) float64 { return math.Exp(-d * d / 2) }

func resizingTaps(from, to int) [2]kernel.Taps {
	if from <= to {
		return newTaps(from, to, catmullRom)
	}
	return newTaps(from, to, func(d float64) float64 { return gaussian(2 * d * float64(to) / float64(from)) })
}

// newTaps weighs old pixels by their distance.
func newTaps(from, to int, weight func(float64) float64) [2]kernel.Taps {
	ratio := float64(from) / float64(to)
	first, weights := make([]int32, to), raster.NewRow(2*margin, to)
	for i := range to {
		center, total := (float64(i)+0.5)*ratio-0.5, float32(0)
		first[i] = int32(math.Floor(center)) - margin + 1
		for k := range weights {
			weights[k][i] = float32(weight(math.Abs(float64(int(first[i])+k) - center)))
			total += weights[k][i]
		}
		for k := range weights {
			weights[k][i] /= total
		}
	}
	return [2]kernel.Taps{{First: first, Weights: [3][]float32(weights)}, {First: first, Weights: [3][]float32(weights[3:])}}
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

// Row fills a row with the resized pixels from (x, y) rightward. It cannot shrink by more than half.
func (r *Resizer) Row(row raster.Row, src *raster.Planes, x, y int) {
	for _, values := range row {
		clear(values)
	}
	r.addRow(row, src, x, y)
}

func (r *Resizer) addRow(row raster.Row, src *raster.Planes, x, y int) {
	var weights [2 * margin]float32
	var starts [2 * margin]int
	for k := range starts {
		weights[k], starts[k] = r.down[k/3].Weights[k%3][y], r.fold(int(r.down[0].First[y])+k, src.Height)*src.Width
	}
	scratch := raster.Borrow(2, max(len(row[0]), src.Width+3*margin+kernel.TapsOverreach))
	defer scratch.Release()
	blend, part := scratch.Row[0], scratch.Row[1][:len(row[0])]
	clear(blend[src.Width:])
	for c, values := range row {
		kernel.Multiply(blend[margin:], 0, weights[:], kernel.Rows{Values: src.Channel[c], Starts: starts[:], Width: src.Width})
		for i := range margin {
			blend[i] = blend[margin+r.fold(i-margin, src.Width)]
			blend[margin+src.Width+i] = blend[margin+r.fold(src.Width+i, src.Width)]
		}
		for half := range r.across {
			kernel.ResampleRow(part, blend[margin+int(r.across[0].First[x])+3*half:], &r.across[half], x)
			kernel.AddScaled(values, 1, part)
		}
	}
}

// Set fills dst from src.
func (r *Resizer) Set(ctx context.Context, dst, src *raster.Planes) error {
	return r.apply(ctx, dst, src, r.Row)
}

// Add adds the resized src to dst.
func (r *Resizer) Add(ctx context.Context, dst, src *raster.Planes) error {
	return r.apply(ctx, dst, src, r.addRow)
}

func (r *Resizer) apply(ctx context.Context, dst, src *raster.Planes, fill func(raster.Row, *raster.Planes, int, int)) error {
	src, err := Resize(ctx, src, r.width, r.height, r.wrap)
	if err != nil {
		return err
	}
	return eachRow(ctx, dst, func(y int, row raster.Row) { fill(row, src, 0, y) })
}

func eachRow(ctx context.Context, p *raster.Planes, visit func(y int, row raster.Row)) error {
	return parallel.TryChunks(ctx, p.Height, max(4, pixelsPerTask/p.Width), func(_, lo, hi int) {
		row := make(raster.Row, len(p.Channel))
		for y := lo; y < hi; y++ {
			for c := range row {
				row[c] = p.Row(c, y)
			}
			visit(y, row)
		}
	})
}

// Resize gives planes at any size: new ones, unless they have it already.
func Resize(ctx context.Context, p *raster.Planes, width, height int, wrap bool) (*raster.Planes, error) {
	for p.Width != width || p.Height != height {
		w, h := Size(p.Width, p.Height, 1)
		next := raster.NewPlanes(max(w, width), max(h, height), len(p.Channel))
		if err := NewResizer(p.Width, p.Height, next.Width, next.Height, wrap).Set(ctx, next, p); err != nil {
			return nil, err
		}
		p = next
	}
	return p, nil
}
