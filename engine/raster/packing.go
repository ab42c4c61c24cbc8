package raster

import "monge/engine/kernel"

// Packing is a way to store pixels as interleaved integers.
type Packing struct {
	Channels int  // 1 gray, 2 gray and alpha, 3 RGB, 4 RGB and a fourth: alpha, or padding for a row without
	Depth    int  // 8 or 16
	LowFirst bool // whether 16-bit samples have their low byte first; for Unpack only
}

// Size is the number of bytes in a pixel.
func (p Packing) Size() int { return p.Channels * p.Depth / 8 }

// Unpack fills row from the start of pix.
func (p Packing) Unpack(row Row, pix []byte) {
	for c, values := range row {
		switch {
		case p.Channels >= 3:
			p.unpackChannel(values, pix, c)
		case c%3 == 0:
			p.unpackChannel(values, pix, c/3)
		default:
			copy(values, row[0])
		}
	}
}

func (p Packing) unpackChannel(values []float32, pix []byte, channel int) {
	high, low := channel*p.Depth/8, (channel+1)*p.Depth/8-1
	if p.LowFirst {
		high, low = low, high
	}
	kernel.UnpackSamples(values, pix, kernel.Sample{Step: p.Size(), High: high, Low: low})
}

// Pack clips and rounds row into the start of pix.
func (p Packing) Pack(pix []byte, row Row) {
	if p.Channels == 2 {
		row = Row{row[0], row[3]}
	}
	kernel.PackSamples(pix, row, p.Channels, p.Depth/8)
}

// Pixels is a rectangle of packed pixels.
type Pixels struct {
	Pix           []byte
	Stride        int // bytes from one row to the next
	Width, Height int
	Packing
}

// NewPixels allocates zeroed pixels.
func NewPixels(width, height int, packing Packing) *Pixels {
	stride := width * packing.Size()
	return &Pixels{make([]byte, stride*height), stride, width, height, packing}
}

// At is the bytes from pixel (x, y) to the end of its row.
func (p *Pixels) At(x, y int) []byte {
	return p.Pix[y*p.Stride+x*p.Size() : y*p.Stride+p.Width*p.Size()]
}

// full reports whether the last channel is at its maximum everywhere.
func (p *Pixels) full() bool {
	size, sample := p.Size(), p.Depth/8
	for y := range p.Height {
		row := p.At(0, y)
		for end := size; end <= len(row); end += size {
			if row[end-1]&row[end-sample] != 0xff {
				return false
			}
		}
	}
	return true
}
