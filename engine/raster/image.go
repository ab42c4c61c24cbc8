package raster

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"

	"monge/engine/colorspace"
	"monge/engine/parallel"
)

// Image is a stored picture. It stays in its decoded depth and layout, and becomes float a row at a time.
// It is immutable: its methods return changed copies, which share the pixels where they can.
type Image struct {
	format        Format
	pixels        *Pixels // gray, RGB or luma, perhaps with alpha
	chroma        *chroma // nil unless pixels is luma
	alpha         *Pixels // nil unless alpha is stored apart
	premultiplied bool
}

// Format implements Source.
func (m *Image) Format() Format { return m.format }

// ReadRow implements Source.
func (m *Image) ReadRow(x, y int, row Row) {
	stored := row
	if m.alpha != nil {
		m.alpha.unpackChannel(row[3], m.alpha.At(x, y), 0)
		stored = row[:3]
	}
	if m.chroma != nil {
		m.pixels.Unpack(row[:1], m.pixels.At(x, y))
		m.chroma.colorRow(x, y, row)
	} else {
		m.pixels.Unpack(stored, m.pixels.At(x, y))
	}
	if m.premultiplied && m.format.Alpha {
		for _, values := range row[:3] {
			for x, alpha := range row[3] {
				values[x] = min(values[x]/max(alpha, leastWeight), 1)
			}
		}
	}
}

// FromPixels wraps pixels, which must not change afterward. A nil space marks plain data.
// A second or fourth channel is alpha.
func FromPixels(p *Pixels, space *colorspace.Space) *Image {
	return &Image{pixels: p, format: Format{
		Width: p.Width, Height: p.Height, Depth: p.Depth, Alpha: p.Channels%2 == 0, Gray: p.Channels < 3, Space: space,
	}}
}

// FromImage wraps a standard image, which must not change afterward. A nil space marks plain data.
// The result has alpha only if some pixel is not opaque.
func FromImage(img image.Image, space *colorspace.Space) *Image {
	size := img.Bounds().Size()
	wrap := func(pix []byte, stride, channels, depth int) *Image {
		return FromPixels(&Pixels{pix, stride, size.X, size.Y, Packing{Channels: channels, Depth: depth}}, space).WithoutIdleAlpha()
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
		return wrap(img.Pix, img.Stride, 4, 8).Premultiplied()
	case *image.RGBA64:
		return wrap(img.Pix, img.Stride, 4, 16).Premultiplied()
	case *image.YCbCr:
		return FromYCbCr(img, JFIF, space)
	case *image.Paletted:
		return wrap(expandPalette(img), 4*size.X, 4, 8)
	}
	straight := image.NewNRGBA(img.Bounds())
	draw.Draw(straight, straight.Rect, img, straight.Rect.Min, draw.Src)
	return FromImage(straight, space)
}

// expandPalette keeps the color of transparent entries, which drawing would lose.
func expandPalette(img *image.Paletted) []byte {
	var palette [256][4]byte
	for i, entry := range img.Palette[:min(len(img.Palette), len(palette))] {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		palette[i] = [4]byte{c.R, c.G, c.B, c.A}
	}
	width, height := img.Rect.Dx(), img.Rect.Dy()
	pix := make([]byte, 4*width*height)
	parallel.For(height, func(_, y int) {
		for x, index := range img.Pix[y*img.Stride:][:width] {
			*(*[4]byte)(pix[4*(y*width+x):]) = palette[index]
		}
	})
	return pix
}

// Store computes src once and keeps it, in 16 bits a channel whatever depth its format reports.
func Store(ctx context.Context, src Source) (*Image, error) {
	format := src.Format()
	packing := Packing{Channels: format.Channels(), Depth: 16}
	if format.Gray {
		packing.Channels -= 2
	}
	pixels := NewPixels(format.Width, format.Height, packing)
	err := EachRow(ctx, src, format.Bounds(), func(y int, row Row) { packing.Pack(pixels.At(0, y), row) })
	return &Image{format: format, pixels: pixels}, err
}

// WithSpace gives the same numbers another meaning.
func (m Image) WithSpace(space *colorspace.Space) *Image {
	m.format.Space = space
	return &m
}

// WithAlpha takes straight alpha from the first channel of another image of the same size.
func (m Image) WithAlpha(alpha *Image) *Image {
	m.alpha, m.format.Alpha, m.premultiplied = alpha.pixels, true, false
	return &m
}

// WithoutIdleAlpha hides an alpha channel that is opaque everywhere.
func (m Image) WithoutIdleAlpha() *Image {
	if m.format.Alpha && cmp.Or(m.alpha, m.pixels).full() {
		m.alpha, m.format.Alpha = nil, false
	}
	return &m
}

// Premultiplied says that the stored colors have been multiplied by alpha, which rows then undo.
func (m Image) Premultiplied() *Image {
	m.premultiplied = true
	return &m
}
