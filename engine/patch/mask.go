package patch

import (
	"context"
)

// Mask is a part of a picture. It covers the whole picture, and need not have its size.
type Mask struct {
	width, height int
	outside       []int32 // a summed-area table, with a first row and column of zeros
}

// NewMask takes the pixels, by rows, whose weight is at least a half.
func NewMask(width, height int, weights []float32) *Mask {
	m := &Mask{width, height, make([]int32, (width+1)*(height+1))}
	for y := range height {
		above, here, inRow := m.outside[y*(width+1)+1:], m.outside[(y+1)*(width+1)+1:], int32(0)
		for x, weight := range weights[y*width:][:width] {
			if weight < 0.5 {
				inRow++
			}
			here[x] = above[x] + inRow
		}
	}
	return m
}

// footprints are the ranges of a mask's pixels, along one axis, that each pixel of a level is made from.
// Past level 0 they reach half a pixel further each way, for the pyramid's blur.
func footprints(size, maskSize, level int) [][2]int {
	ranges, scale := make([][2]int, size), float64(maskSize)/float64(size)
	reach := 1 - 1/float64(int(1)<<level)
	for i := range ranges {
		center := float64(i) + 0.5
		ranges[i] = [2]int{max(0, int((center-reach)*scale)), min(maskSize, int((center+reach)*scale)+1)}
	}
	return ranges
}

// outsideIn counts the pixels that are not in the mask, within ranges of columns and rows.
func (m *Mask) outsideIn(columns, rows [2]int) int {
	top, bottom := m.outside[rows[0]*(m.width+1):], m.outside[rows[1]*(m.width+1):]
	return int(bottom[columns[1]] - bottom[columns[0]] - top[columns[1]] + top[columns[0]])
}

// within finds the patches that lie wholly inside a mask, which may be nil, and inside a level of the given size.
func (m *Mask) within(ctx context.Context, width, height, level int, edges edges) (a area, err error) {
	first := radius // where the first patch is centered, along either axis
	if edges.wrap {
		first = 0
	}
	if m == nil {
		for y := first; y < height-first; y++ {
			a.add(first, y, width-2*first)
		}
		return a, nil
	}
	columns, rows := footprints(width, m.width, level), footprints(height, m.height, level)
	lo := first - radius
	tall := make([]int, width-2*lo) // how many pixels are inside, from this row upward
	for y := lo; y < height-lo && ctx.Err() == nil; y++ {
		start := lo // of the current stretch of columns that are tall enough
		for x := lo; x < width-lo; x++ {
			tall[x-lo]++
			if m.outsideIn(columns[edges.fold(x, width)], rows[edges.fold(y, height)]) > 0 {
				tall[x-lo] = 0
			}
			if tall[x-lo] < side {
				a.add(start+radius, y-radius, x-start-overhang)
				start = x + 1
			}
		}
		a.add(start+radius, y-radius, width-lo-start-overhang)
	}
	return a, ctx.Err()
}

// near finds the patches whose centers are at most reach pixels of a level from a mask, which may be nil.
func (m *Mask) near(ctx context.Context, width, height, level, reach int) (a area, err error) {
	if m == nil {
		return m.within(ctx, width, height, level, edges{wrap: true})
	}
	columns, rows := footprints(width, m.width, level), footprints(height, m.height, level)
	around := func(ranges [][2]int, i int) [2]int {
		return [2]int{ranges[max(i-reach, 0)][0], ranges[min(i+reach, len(ranges)-1)][1]}
	}
	for y := 0; y < height && ctx.Err() == nil; y++ {
		start, down := 0, around(rows, y)
		for x := range width {
			if across := around(columns, x); m.outsideIn(across, down) == (across[1]-across[0])*(down[1]-down[0]) {
				a.add(start, y, x-start)
				start = x + 1
			}
		}
		a.add(start, y, width-start)
	}
	return a, ctx.Err()
}
