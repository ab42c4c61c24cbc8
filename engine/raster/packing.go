package raster

import "encoding/binary"

// Packing is a way to store pixels as interleaved integers, with the high byte first.
type Packing struct {
	Channels int // 1 gray, 2 gray and alpha, 3 RGB, 4 RGB and a fourth: alpha, or padding for a row without
	Depth    int // 8 or 16
}

// Size is the number of bytes in a pixel.
func (p Packing) Size() int { return p.Channels * p.Depth / 8 }

// Unpack fills row from the start of pix.
func (p Packing) Unpack(row Row, pix []byte) {
	for c, values := range row {
		from := c
		if p.Channels < 3 {
			from = c / 3
		}
		if p.Depth == 8 {
			for x := range values {
				values[x] = float32(pix[x*p.Channels+from]) / 0xff
			}
			continue
		}
		for x := range values {
			values[x] = float32(binary.BigEndian.Uint16(pix[2*(x*p.Channels+from):])) / 0xffff
		}
	}
}

// Pack clips and rounds row into the start of pix.
func (p Packing) Pack(pix []byte, row Row) {
	for c := range p.Channels {
		from := c
		if p.Channels < 3 {
			from = c * 3
		}
		for x := range row[0] {
			v := float32(1)
			if from < len(row) {
				v = min(max(row[from][x], 0), 1)
			}
			if p.Depth == 8 {
				pix[x*p.Channels+c] = uint8(v*0xff + 0.5)
			} else {
				binary.BigEndian.PutUint16(pix[2*(x*p.Channels+c):], uint16(v*0xffff+0.5))
			}
		}
	}
}
