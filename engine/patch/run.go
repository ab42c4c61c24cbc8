package patch

import (
	"monge/engine/kernel"
	"monge/engine/raster"
	"monge/engine/sliced"
)

// A patch's values are ordered by row, then channel, then column. So are those of a filter, which projects a patch on a
// direction. A brush turns a move along that direction back into a patch.

const lineStride = longestRun + 2*overhang + 12 // room for the margins, in whole cache lines

// scratch is one worker's memory for a run.
type scratch struct {
	edges
	lines      []float32 // a line for each row and channel that the run covers
	shifts     []float32 // a line for each direction, between margins of zeros
	patchParts []int     // where each value of the first patch lies in lines
	brushParts []int     // where each direction's shift of the patches over the first pixel lies in shifts
}

func newScratch(channels, directions int, edges edges) *scratch {
	s := &scratch{edges: edges, lines: make([]float32, side*channels*lineStride), shifts: make([]float32, directions*lineStride)}
	for i := range side * channels * side {
		s.patchParts = append(s.patchParts, i/side*lineStride+i%side)
	}
	for i := range directions * side {
		s.brushParts = append(s.brushParts, i/side*lineStride+overhang-i%side)
	}
	return s
}

// eachLine pairs the scratch lines with the stretches of a picture under a run.
func (s *scratch) eachLine(picture *raster.Planes, r run, body func(line, pixels []float32)) {
	lo, hi, line := r.x-radius, r.x+r.n+radius, s.lines
	left, right := max(lo, 0), min(hi, picture.Width)
	for y := r.y - radius; y <= r.y+radius; y++ {
		for c := range picture.Channel {
			row := picture.Row(c, s.fold(y, picture.Height))
			for x := lo; x < left; x++ {
				body(line[x-lo:][:1], row[s.fold(x, len(row)):][:1])
			}
			body(line[left-lo:right-lo], row[left:right])
			for x := right; x < hi; x++ {
				body(line[x-lo:][:1], row[s.fold(x, len(row)):][:1])
			}
			line = line[lineStride:]
		}
	}
}

func (s *scratch) load(picture *raster.Planes, r run) {
	s.eachLine(picture, r, func(line, pixels []float32) { copy(line, pixels) })
}

// project writes a row for each filter, of its responses to the patches of a run.
func (s *scratch) project(out []float32, stride int, picture *raster.Planes, r run, filters []float32) {
	s.load(picture, r)
	kernel.Multiply(out, stride, filters, kernel.Rows{Values: s.lines, Starts: s.patchParts, Width: r.n})
}

// move adds to change the moves of the patches of a run.
func (s *scratch) move(change, picture *raster.Planes, r run, filters []float32, moves []sliced.Moves, brushes []float32) {
	width := (r.n + overhang + 31) &^ 31 // a few columns too many are quicker than a ragged end
	s.load(picture, r)
	kernel.Multiply(s.shifts[overhang:], lineStride, filters, kernel.Rows{Values: s.lines, Starts: s.patchParts, Width: width})
	for d := range moves {
		line := s.shifts[d*lineStride+overhang:][:width]
		moves[d].Apply(line[:(r.n+7)&^7])
		clear(line[r.n:])
	}
	kernel.Multiply(s.lines, lineStride, brushes, kernel.Rows{Values: s.shifts, Starts: s.brushParts, Width: width})
	s.eachLine(change, r, func(line, pixels []float32) { kernel.AddScaled(pixels, 1, line) })
}
