package raster

import "monge/engine/colorspace"

// Convert is src in another color space, with colors outside its gamut clipped. Plain data stays as it is.
func Convert(src Source, space *colorspace.Space) Source {
	format := src.Format()
	if format.Space == nil || format.Space == space {
		return src
	}
	c := &converted{src: src, format: format}
	if !format.Space.Same(space) {
		c.conversion = colorspace.NewConversion(format.Space, space)
	}
	c.format.Space = space
	return c
}

type converted struct {
	src        Source
	format     Format
	conversion *colorspace.Conversion // nil when only the profile's bytes differ
}

func (c *converted) Format() Format { return c.format }

func (c *converted) ReadRow(x, y int, row Row) {
	c.src.ReadRow(x, y, row)
	if c.conversion != nil {
		c.conversion.Apply(row[0], row[1], row[2])
	}
}
