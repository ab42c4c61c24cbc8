// Package raster holds pixels: decoded pictures in their own depth, float planes, and the rows that pass between them.
package raster

import (
	"context"
	"image"

	"monge/engine/colorspace"
	"monge/engine/parallel"
)

// Format describes a picture, upright.
type Format struct {
	Width, Height int
	Depth         int               // the bits a channel that keep all of it: 8 or 16
	Alpha         bool              // whether rows have a fourth plane
	Gray          bool              // whether the three color planes are known to be equal
	Space         *colorspace.Space // nil for plain data, such as a normal map
}

// Bounds is the picture's rectangle, from the origin.
func (f Format) Bounds() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height) }

// Channels is the number of planes in a row.
func (f Format) Channels() int {
	if f.Alpha {
		return 4
	}
	return 3
}

// Row is a run of pixels as planes of equal length: encoded red, green and blue in [0, 1], then straight alpha, if any.
type Row [][]float32

// NewRow allocates a row.
func NewRow(channels, width int) Row {
	row, values := make(Row, channels), make([]float32, channels*width)
	for c := range row {
		row[c] = values[c*width : (c+1)*width : (c+1)*width]
	}
	return row
}

// Source is a picture that is stored or computed on demand. It is immutable and safe for concurrent use.
type Source interface {
	Format() Format
	// ReadRow fills a row of Format().Channels() planes with the pixels from (x, y) rightward, which lie inside the picture.
	ReadRow(x, y int, row Row)
}

// EachRow reads a rectangle of src on every core. The visitor may change the row, but not keep it.
func EachRow(ctx context.Context, src Source, rect image.Rectangle, visit func(y int, row Row)) error {
	if rect.Empty() {
		return ctx.Err()
	}
	return parallel.TryChunks(ctx, rect.Dy(), rowsPerChunk(rect.Dx()), func(_, lo, hi int) {
		row := Borrow(src.Format().Channels(), rect.Dx())
		defer row.Release()
		for y := rect.Min.Y + lo; y < rect.Min.Y+hi; y++ {
			src.ReadRow(rect.Min.X, y, row.Row)
			visit(y, row.Row)
		}
	})
}

// rowsPerChunk shares out rows that each cost the given number of pixels, in pieces small enough to keep every core busy.
func rowsPerChunk(pixels int) int { return 1 + 1<<14/pixels }
