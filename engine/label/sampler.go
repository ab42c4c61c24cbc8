package label

import (
	"sort"

	"monge/engine/raster"
)

// Run is a stretch of a row in which the same planes have weight.
type Run struct {
	Lo, Hi  int         // indexes into the row of pixels
	Labels  []int       // planes of the map, in order
	Weights [][]float32 // Hi-Lo for each of Labels, summing to 1 at each pixel; nil where one label has it all
}

// Mix sets the run's part of a row to a value from 0 to 1 for each plane, blended by the weights.
func (r Run) Mix(row []float32, valueOf func(plane int) float32) {
	row = row[r.Lo:r.Hi]
	first := valueOf(r.Labels[0])
	for i := range row {
		row[i] = first
	}
	for k := 1; k < len(r.Weights); k++ {
		change := valueOf(r.Labels[k]) - first
		for i, w := range r.Weights[k] {
			row[i] = raster.Unit(row[i] + w*change)
		}
	}
}

// Sampler gives a map's weights for the picture at another size. It is for one goroutine.
type Sampler struct {
	m             *Map
	borders       *borders
	width, height int

	runs    []Run
	lists   [][]float32
	weights []float32
}

// Sampler is for the whole picture scaled to a size. It is cheap to make.
func (m *Map) Sampler(width, height int) *Sampler {
	return &Sampler{m: m, borders: m.borders(), width: width, height: height}
}

// locate gives the cell that holds the center of a pixel, and how far across it that lies.
func locate(pixel, size, cells int) (cell int, across float32) {
	position := max(0, (2*pixel+1)*cells-size)
	return position / (2 * size), float32(position%(2*size)) / float32(2*size)
}

// firstIn is the first pixel that lies in a cell, other than the first cell, or beyond it.
func firstIn(cell, size, cells int) int { return ((2*cell+1)*size + cells - 1) / (2 * cells) }

// Row takes the picture's pixels from (x, y) rightward, in the encoding of the guide, and covers them with runs, in order.
// The runs are good until the next call.
func (s *Sampler) Row(x, y int, pixels raster.Row) []Run {
	g, n := s.m.guide, len(pixels[0])
	s.runs, s.lists, s.weights = s.runs[:0], s.lists[:0], s.weights[:0]
	row, down := locate(y, s.height, g.height)
	first, _ := locate(x, s.width, g.width)
	spans := s.borders.spans[row]
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].end > first }):]
	for lo := 0; lo < n; spans = spans[1:] {
		run := Run{Lo: lo, Hi: min(n, firstIn(spans[0].end, s.width, g.width)-x), Labels: spans[0].list}
		if run.Hi <= lo {
			continue
		}
		if len(run.Labels) > 1 {
			s.weigh(&run, x, row, down, pixels)
		}
		s.runs, lo = append(s.runs, run), run.Hi
	}
	return s.runs
}

func (s *Sampler) weigh(run *Run, x, row int, down float32, pixels raster.Row) {
	n, start := run.Hi-run.Lo, len(s.lists)
	for range run.Labels {
		if cap(s.weights)-len(s.weights) < n {
			s.weights = make([]float32, 0, 2*cap(s.weights)+n)
		}
		s.weights = s.weights[:len(s.weights)+n]
		s.lists = append(s.lists, s.weights[len(s.weights)-n:])
	}
	run.Weights = s.lists[start:]
	colors := [3][]float32{pixels[0][run.Lo:], pixels[1][run.Lo:], pixels[2][run.Lo:]}
	if len(run.Labels) == 2 {
		s.predict(run.Weights[0], run.Labels[0], x+run.Lo, row, down, colors)
		for i, w := range run.Weights[0] {
			run.Weights[1][i] = 1 - w
		}
		return
	}
	for k, plane := range run.Labels {
		s.predict(run.Weights[k], plane, x+run.Lo, row, down, colors)
	}
	for i := range n {
		total := float32(0) // about 1 or more, as the predictions sum to 1 before they are clipped
		for _, weights := range run.Weights {
			total += weights[i]
		}
		for _, weights := range run.Weights {
			weights[i] /= total
		}
	}
}

// predict fills in one plane's weights from pixel x on, a cell at a time.
func (s *Sampler) predict(out []float32, plane, x, row int, down float32, colors [3][]float32) {
	cells := s.m.guide.width
	step := float32(cells) / float32(s.width)
	var left, right model
	previous := -2
	for i := 0; i < len(out); {
		cell, _ := locate(x+i, s.width, cells)
		if left = right; cell != previous+1 {
			left = s.modelAt(plane, cell, row, down)
		}
		right, previous = s.modelAt(plane, min(cell+1, cells-1), row, down), cell
		end := min(len(out), firstIn(cell+1, s.width, cells)-x)
		// Counting from the cell's own first pixel gives the same weights wherever a row starts.
		origin := firstIn(cell, s.width, cells)
		_, offset := locate(origin, s.width, cells)
		for ; i < end; i++ {
			r, g, b := colors[0][i], colors[1][i], colors[2][i]
			from, to := left.base+left.r*r+left.g*g+left.b*b, right.base+right.r*r+right.g*g+right.b*b
			out[i] = raster.Unit(from + (to-from)*raster.Unit(offset+float32(x+i-origin)*step))
		}
	}
}

// model gives a weight as a linear function of color.
type model struct{ base, r, g, b float32 }

// modelAt blends the models of a guide's pixel and the one below it.
func (s *Sampler) modelAt(plane, x, y int, down float32) model {
	g := s.m.guide
	var blended model
	for k, part := range [2]float32{1 - down, down} {
		row := min(y+k, g.height-1)
		i := row*g.width + x
		base := s.m.Cover.Channel[plane][i]
		if at := s.borders.slopeAt[i]; at > 0 {
			slope := s.borders.slopes[row][int(at)-1+plane]
			base -= slope.dot(g.at(i))
			blended.r, blended.g, blended.b = blended.r+part*slope[0], blended.g+part*slope[1], blended.b+part*slope[2]
		}
		blended.base += part * base
	}
	return blended
}

// read is Row for n pixels that it takes from the picture.
func (s *Sampler) read(picture raster.Source, x, y, n int) []Run {
	scratch := raster.Borrow(picture.Format().Channels(), n)
	defer scratch.Release()
	picture.ReadRow(x, y, scratch.Row)
	return s.Row(x, y, scratch.Row)
}
