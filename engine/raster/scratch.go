package raster

import "sync"

// Scratch is a row on loan, for a Source that needs room to compute in.
type Scratch struct {
	Row
	values []float32
}

var scratches = sync.Pool{New: func() any { return new(Scratch) }}

// Borrow returns a row with arbitrary contents.
func Borrow(channels, width int) *Scratch {
	s := scratches.Get().(*Scratch)
	if len(s.values) < channels*width {
		s.values = make([]float32, channels*width)
	}
	s.Row = s.Row[:0]
	for c := range channels {
		s.Row = append(s.Row, s.values[c*width:(c+1)*width:(c+1)*width])
	}
	return s
}

// Release gives the row back.
func (s *Scratch) Release() { scratches.Put(s) }
