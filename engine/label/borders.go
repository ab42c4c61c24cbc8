package label

import (
	"encoding/binary"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// borders is what carries a map to other sizes.
//
// Each pixel of the guide predicts the weights near it as its own plus a slope times the difference in color.
// A pixel at another size blends the predictions of the four around it, which are the corners of its cell.
type borders struct {
	slopeAt []int32 // for each pixel, one more than where its slopes start in its row's, or 0 for none
	slopes  [][]rgb // for each row, one a plane for each pixel that has any
	spans   [][]span
}

// span is a stretch of a row of cells, and the planes that have weight in it. Cell x lies between pixels x and x+1.
type span struct {
	end    int
	planes set
	list   []int
}

func newBorders(g *guide, cover *raster.Planes, layers [][]uint8) *borders {
	b := &borders{make([]int32, g.width*g.height), make([][]rgb, g.height), make([][]span, g.height)}
	parallel.Chunks(g.height, 32, func(_, lo, hi int) {
		for y := lo; y < hi; y++ {
			b.fitRow(g, cover, layers, y)
		}
	})
	parallel.Chunks(g.height, 32, func(_, lo, hi int) {
		above, below := make([]set, g.width), make([]set, g.width)
		b.planesOfRow(layers, lo, below)
		for y := lo; y < hi; y++ {
			above, below = below, above
			b.planesOfRow(layers, min(y+1, g.height-1), below)
			b.spans[y] = spansOf(above, below)
		}
	})
	return b
}

// fitRow finds the slopes of the pixels that are next to a hard border.
func (b *borders) fitRow(g *guide, cover *raster.Planes, layers [][]uint8, y int) {
	const noise = 0.01
	isHard := make([]bool, g.width)
	for _, layer := range layers {
		if layer != nil {
			row := func(v int) []uint8 { return layer[min(max(v, 0), g.height-1)*g.width:][:g.width] }
			markSteep(isHard, row(y-1), row(y), row(y+1))
		}
	}
	var r regression
	for x, is := range isHard {
		if !is {
			continue
		}
		b.slopeAt[y*g.width+x] = int32(len(b.slopes[y]) + 1)
		r.fit(g, around(x, y, 2, g.bounds()), noise)
		for _, plane := range cover.Channel {
			slope, mean := r.solve(plane, g.bounds())
			if mean == 0 {
				slope = rgb{}
			}
			b.slopes[y] = append(b.slopes[y], slope)
		}
	}
}

// markSteep marks the pixels of a row around which a layer varies by more than an eighth.
func markSteep(marks []bool, above, row, below []uint8) {
	word := binary.LittleEndian.Uint64
	for x := 0; x < len(row); x++ {
		left, right := max(x-1, 0), min(x+1, len(row)-1)
		if even := uint64(row[x]) * 0x0101010101010101; left+8 <= len(row) && word(above[left:]) == even && word(row[left:]) == even && word(below[left:]) == even {
			x = left + 6
			continue
		}
		low, high := row[x], row[x]
		for k := left; k <= right; k++ {
			low, high = min(low, above[k], row[k], below[k]), max(high, above[k], row[k], below[k])
		}
		marks[x] = marks[x] || high-low > 32
	}
}

// planesOfRow finds the planes to which each pixel of a row can give weight.
func (b *borders) planesOfRow(layers [][]uint8, y int, planes []set) {
	clear(planes)
	width := len(planes)
	for l, layer := range layers {
		if layer == nil {
			continue
		}
		slopeAt := b.slopeAt[y*width:][:width]
		for x, v := range layer[y*width:][:width] {
			if v > 0 || slopeAt[x] > 0 && b.slopes[y][int(slopeAt[x])-1+l] != (rgb{}) {
				planes[x] |= 1 << l
			}
		}
	}
}

func spansOf(above, below []set) []span {
	var spans []span
	for x := range above {
		next := min(x+1, len(above)-1)
		planes := above[x] | above[next] | below[x] | below[next]
		if len(spans) == 0 || spans[len(spans)-1].planes != planes {
			s := span{planes: planes}
			for l := range planes.all {
				s.list = append(s.list, l)
			}
			spans = append(spans, s)
		}
		spans[len(spans)-1].end = x + 1
	}
	return spans
}
