package raster

import (
	"image"
	"image/draw"

	"monge/engine/colorspace"
)

// Image is a stored picture. It stays in its decoded depth and layout, and becomes float a row at a time.
type Image struct {
	format Format
	store  store
}

type store interface {
	readRow(x, y int, row Row)
}

// Format implements Source.
func (m *Image) Format() Format { return m.format }

// ReadRow implements Source.
func (m *Image) ReadRow(x, y int, row Row) { m.store.readRow(x, y, row) }

// FromImage wraps a standard image, which must not change afterward. A nil space marks plain data.
// The result has alpha only if some pixel is not opaque.
func FromImage(img image.Image, space *colorspace.Space) *Image {
	size := img.Bounds().Size()
	format := Format{Width: size.X, Height: size.Y, Depth: 8, Space: space, Alpha: !opaque(img)}
	wrap := func(pix []byte, stride, channels, depth int) *Image {
		format.Depth, format.Gray = depth, channels < 3
		return &Image{format, packed{pix, stride, Packing{channels, depth}}}
	}
	switch img := img.(type) {
	case *image.Gray:
		return wrap(img.Pix, img.Stride, 1, 8)
	case *image.Gray16:
		return wrap(img.Pix, img.Stride, 1, 16)
	case *image.NRGBA:
		return wrap(img.Pix, img.Stride, 4, 8)
	case *image.NRGBA64:
		return wrap(img.Pix, img.Stride, 4, 16)
	case *image.RGBA:
		if !format.Alpha {
			return wrap(img.Pix, img.Stride, 4, 8)
		}
	case *image.RGBA64:
		if !format.Alpha {
			return wrap(img.Pix, img.Stride, 4, 16)
		}
		straight := image.NewNRGBA64(img.Rect)
		draw.Draw(straight, img.Rect, img, img.Rect.Min, draw.Src)
		return FromImage(straight, space)
	}
	straight := image.NewNRGBA(img.Bounds())
	draw.Draw(straight, straight.Rect, img, straight.Rect.Min, draw.Src)
	return FromImage(straight, space)
}

func opaque(img image.Image) bool {
	o, ok := img.(interface{ Opaque() bool })
	return ok && o.Opaque()
}

type packed struct {
	pix     []byte
	stride  int
	packing Packing
}

func (p packed) readRow(x, y int, row Row) {
	p.packing.Unpack(row, p.pix[y*p.stride+x*p.packing.Size():])
}
