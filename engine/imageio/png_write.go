package imageio

import (
	"context"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/raster"
)

const metersPerInch = centimetersPerInch / 100

func appendChunk(file []byte, kind string, parts ...[]byte) []byte {
	start := len(file)
	file = append(append(file, 0, 0, 0, 0), kind...)
	for _, part := range parts {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}

func word(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }

// writePNG filters and deflates each strip on its own.
func writePNG(ctx context.Context, w io.Writer, o *output) error {
	if _, err := w.Write(appendChunk(o.pngHeader(), "IDAT", []byte(zlibHeader))); err != nil {
		return err
	}
	rows, packing := o.stripRows(1), o.packing()
	stride := 1 + o.format.Width*packing.Size()
	sums := make([]uint32, (o.format.Height+rows-1)/rows)
	err := o.inStrips(ctx, rows, func() stripEncoder {
		pixels, filtered := raster.NewPixels(o.format.Width, rows, packing), make([]byte, rows*stride)
		var d deflater
		return func(top, bottom int) ([]byte, error) {
			o.pack(pixels, top, bottom)
			strip := filtered[:(bottom-top)*stride]
			filter(strip, pixels)
			sums[top/rows] = adler32.Checksum(strip)
			return appendChunk(nil, "IDAT", d.blocks(strip)), nil
		}
	}, emitTo(w))
	if err != nil {
		return err
	}
	sum := adler32.Checksum(nil)
	for i, next := range sums {
		sum = joinAdler(sum, next, stride*min(rows, o.format.Height-i*rows))
	}
	_, err = w.Write(appendChunk(appendChunk(nil, "IDAT", []byte(lastEmptyBlock), word(int(sum))), "IEND"))
	return err
}

// filter predicts each byte from its neighbors. A strip's first row has only the one to its left,
// which is what the Paeth predictor chooses under a row of zeros.
func filter(strip []byte, pixels *raster.Pixels) {
	const sub, paeth = 1, 4
	kind, above, y := byte(sub), make([]byte, pixels.Stride), 0
	for line := range slices.Chunk(strip, 1+pixels.Stride) {
		line[0] = kind
		kernel.PaethResiduals(line[1:], pixels.At(0, y), above, pixels.Size())
		kind, above, y = paeth, pixels.At(0, y), y+1
	}
}

// joinAdler is the checksum of two runs of bytes, from theirs and the length of the second.
func joinAdler(first, second uint32, length int) uint32 {
	const modulus = 65521
	carried := uint64(first&0xffff) + modulus - 1
	low := (carried + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + uint64(length)*carried) % modulus
	return uint32(high<<16 | low)
}

func (o *output) pngHeader() []byte {
	colorType := [...]byte{1: 0, 4, 2, 6}[o.packing().Channels]
	file := appendChunk([]byte(pngSignature), "IHDR", word(o.format.Width), word(o.format.Height), []byte{byte(o.depth), colorType, 0, 0, 0})
	if o.format.Space == colorspace.SRGB() {
		file = appendChunk(file, "sRGB", []byte{0})
	} else if profile := o.profile(); profile != nil {
		file = appendChunk(file, "iCCP", []byte("ICC profile\x00\x00"), new(deflater).stream(profile))
	}
	if dpi := o.metadata.dpi; dpi[0] > 0 {
		file = appendChunk(file, "pHYs", word(round(dpi[0]/metersPerInch)), word(round(dpi[1]/metersPerInch)), []byte{1})
	}
	if exif := o.exif(); exif != nil {
		file = appendChunk(file, "eXIf", exif)
	}
	if o.xmp != nil {
		file = appendChunk(file, "iTXt", []byte(xmpKeyword+"\x00\x00\x00\x00\x00"), o.xmp)
	}
	return file
}
