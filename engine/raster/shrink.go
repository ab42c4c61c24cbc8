package raster

import (
	"context"
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
)

// FitWithin is the size of a picture reduced, if need be, to at most the given number of pixels.
func FitWithin(width, height, pixels int) (int, int) {
	scale := math.Sqrt(float64(pixels) / (float64(width) * float64(height)))
	if scale >= 1 {
		return width, height
	}
	w, h := max(1, int(float64(width)*scale)), max(1, int(float64(height)*scale))
	return min(w, pixels), min(h, pixels)
}

// Shrink averages src down to a size no larger than its own; at its own size it copies.
// Each pixel counts toward one result, and its color counts in proportion to its alpha.
func Shrink(ctx context.Context, src Source, width, height int) (*Planes, error) {
	format := src.Format()
	out := NewPlanes(width, height, format.Channels())
	edges := make([]int, width+1)
	for x := range edges {
		edges[x] = x * format.Width / width
	}
	err := parallel.TryChunks(ctx, height, rowsPerChunk(format.Width*format.Height/height), func(_, lo, hi int) {
		room := Borrow(2*format.Channels(), format.Width)
		defer room.Release()
		row, sum := room.Row[:format.Channels()], room.Row[format.Channels():]
		for y := lo; y < hi; y++ {
			top, bottom := y*format.Height/height, (y+1)*format.Height/height
			for _, values := range sum {
				clear(values)
			}
			for from := top; from < bottom; from++ {
				src.ReadRow(0, from, row)
				accumulate(sum, row, 1)
			}
			for c := range sum {
				averageColumns(out.Row(c, y), sum[c], edges, bottom-top)
			}
			if format.Alpha {
				unweight(Row{out.Row(0, y), out.Row(1, y), out.Row(2, y), out.Row(3, y)})
			}
		}
	})
	return out, err
}

// leastWeight lets a wholly transparent area keep its color.
const leastWeight = 1e-6

// accumulate adds a share of row to sum, with colors weighted by alpha.
func accumulate(sum, row Row, share float32) {
	for c, values := range row {
		if c < 3 && len(row) == 4 {
			for x, v := range values {
				sum[c][x] += share * v * (row[3][x] + leastWeight)
			}
			continue
		}
		kernel.BlendRows(sum[c][:len(values)], values, 1, share, 0)
	}
}

func averageColumns(out, sum []float32, edges []int, rows int) {
	for x := range out {
		left, right, total := edges[x], edges[x+1], float32(0)
		for _, v := range sum[left:right] {
			total += v
		}
		out[x] = total / float32(rows*(right-left))
	}
}

// unweight undoes the weighting by alpha in a mean of accumulated pixels.
func unweight(row Row) {
	if len(row) < 4 {
		return
	}
	for _, values := range row[:3] {
		for x, alpha := range row[3] {
			values[x] /= alpha + leastWeight
		}
	}
}
