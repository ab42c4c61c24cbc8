package raster

import "sync"

// scratch is a row on loan, for a Source that needs room to compute in.
type scratch struct {
	Row
	values []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// borrow returns a row with arbitrary contents.
func borrow(channels, width int) *scratch {
	s := scratches.Get().(*scratch)
	if len(s.values) < channels*width {
		s.values = make([]float32, channels*width)
	}
	s.Row = s.Row[:0]
	for c := range channels {
		s.Row = append(s.Row, s.values[c*width:(c+1)*width:(c+1)*width])
	}
	return s
}

func (s *scratch) release() { scratches.Put(s) }
