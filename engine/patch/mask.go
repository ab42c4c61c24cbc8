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

// erode finds the patches that lie wholly inside a mask, which may be nil, at a level of the given size.
func (m *Mask) erode(ctx context.Context, width, height, level int, wrap bool) (a area, err error) {
	if width < side || height < side {
		return a, nil
	}
	across, down := width-side+1, height-side+1 // where patches can start
	if wrap {
		across, down = width, height
	}
	if m == nil {
		for y := range down {
			a.add(0, y, across)
		}
		return a, nil
	}
	columns, rows := footprints(width, m.width, level), footprints(height, m.height, level)
	if wrap {
		columns, rows = append(columns, columns[:side-1]...), append(rows, rows[:side-1]...)
	}
	tall := make([]int, len(columns)) // how many pixels are inside, from this row upward
	for y, span := range rows {
		if err := ctx.Err(); err != nil {
			return a, err
		}
		top, bottom := m.outside[span[0]*(m.width+1):], m.outside[span[1]*(m.width+1):]
		start := 0 // of the current stretch of columns that are tall enough
		for x, span := range columns {
			tall[x]++
			if bottom[span[1]]-bottom[span[0]] != top[span[1]]-top[span[0]] {
				tall[x] = 0
			}
			if tall[x] < side {
				a.add(start, y-side+1, x-start-side+1)
				start = x + 1
			}
		}
		a.add(start, y-side+1, len(columns)-start-side+1)
	}
	return a, nil
}
