package patch

import (
	"context"
	"sort"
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

// run is n patches side by side, the first with its top left corner at (x, y).
type run struct{ x, y, n int }

// area is a set of patches of one level, as runs in reading order.
type area struct {
	runs  []run
	count int
}

// longestRun, with a patch's overhang, is a multiple of the kernel's width, and keeps a run's projections in the cache.
const longestRun = 512 - (side - 1)

func (a *area) add(x, y, n int) {
	for end := x + n; x < end; x += longestRun {
		a.runs = append(a.runs, run{x, y, min(longestRun, end-x)})
	}
	a.count += max(n, 0)
}

// between are the runs from row top to just before row bottom.
func (a *area) between(top, bottom int) []run {
	from := func(y int) int { return sort.Search(len(a.runs), func(i int) bool { return a.runs[i].y >= y }) }
	return a.runs[from(top):from(bottom)]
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

// sample returns about limit patches, or all, in short runs spread evenly over the area. Each draw from random, in [0, 1),
// places one run.
func (a *area) sample(limit int, random func() float64) area {
	const length = 32
	if a.count <= limit {
		return *a
	}
	var picked area
	spacing := float64(a.count) * length / float64(limit)
	runs, passed := a.runs, 0
	for i := range limit / length {
		next := int(float64(i)*spacing + random()*(spacing-length))
		for end := next + length; next < end && next < a.count; {
			for next >= passed+runs[0].n {
				runs, passed = runs[1:], passed+runs[0].n
			}
			n := min(end, passed+runs[0].n) - next
			picked.add(runs[0].x+next-passed, runs[0].y, n)
			next += n
		}
	}
	return picked
}
