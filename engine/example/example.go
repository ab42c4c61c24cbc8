// Package example draws pictures from formulas, at any size, for a first try of the program and for tests and benchmarks.
//
// Its sources compute each pixel when it is read. To time other work on one, write or copy it first.
package example

import (
	"monge/engine/colorspace"
	"monge/engine/raster"
)

// drawing is a picture given by a function of its pixels.
type drawing struct {
	format raster.Format
	at     func(x, y int) color
}

func photo(width, height int, at func(x, y int) color) drawing {
	return drawing{raster.Format{Width: width, Height: height, Depth: 8, Space: colorspace.SRGB()}, at}
}

func (d drawing) Format() raster.Format { return d.format }

func (d drawing) ReadRow(x, y int, row raster.Row) {
	for i := range row[0] {
		c := d.at(x+i, y)
		row[0][i], row[1][i], row[2][i] = float32(raster.Unit(c.r)), float32(raster.Unit(c.g)), float32(raster.Unit(c.b))
	}
}
