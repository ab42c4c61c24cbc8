package imageio

import (
	"context"
	"encoding/binary"
	"io"
	"maps"
	"slices"

	"monge/engine/imageio/ifd"
	"monge/engine/raster"
)

// writeTIFF streams deflated strips, then the directory, and goes back to point the header at that.
func writeTIFF(ctx context.Context, w io.Writer, o *output) error {
	if _, err := w.Write(ifd.Header(0)); err != nil {
		return err
	}
	rows, packing := o.stripRows(1), o.packing()
	var offsets, sizes []int
	end := ifd.HeaderSize
	err := o.inStrips(ctx, rows, func() stripEncoder {
		pixels := raster.NewPixels(o.format.Width, rows, packing)
		var d deflater
		return func(top, bottom int) ([]byte, error) {
			o.pack(pixels, top, bottom)
			for y := range bottom - top {
				takeDifferences(pixels.At(0, y), packing)
			}
			return d.stream(pixels.Pix[:(bottom-top)*pixels.Stride]), nil
		}
	}, func(strip []byte) error {
		offsets, sizes, end = append(offsets, end), append(sizes, len(strip)), end+len(strip)
		return emitTo(w)(strip)
	})
	if err != nil {
		return err
	}
	main := o.tiffDirectory()
	main[tagStripRows], main[tagStripOffsets], main[tagStripSizes] = ifd.Longs(rows), ifd.Longs(offsets...), ifd.Longs(sizes...)
	padding := make([]byte, end%2)
	if _, err := w.Write(append(padding, main.Encode(end+len(padding))...)); err != nil {
		return err
	}
	_, err = w.(io.WriterAt).WriteAt(ifd.Header(end+len(padding)), 0)
	return err
}

// takeDifferences is the inverse of addDifferences.
func takeDifferences(line []byte, packing raster.Packing) {
	after := line[packing.Size():]
	if packing.Depth == 8 {
		for i := len(after) - 1; i >= 0; i-- {
			after[i] -= line[i]
		}
		return
	}
	for i := len(after) - 2; i >= 0; i -= 2 {
		binary.BigEndian.PutUint16(after[i:], binary.BigEndian.Uint16(after[i:])-binary.BigEndian.Uint16(line[i:]))
	}
}

func (o *output) tiffDirectory() ifd.Directory {
	channels := o.packing().Channels
	main := ifd.Directory{
		tagWidth: ifd.Longs(o.format.Width), tagHeight: ifd.Longs(o.format.Height),
		tagSamples: ifd.Shorts(channels), tagBits: ifd.Shorts(slices.Repeat([]int{o.depth}, channels)...),
		tagPhotometric: ifd.Shorts(photometricRGB), tagPlanar: ifd.Shorts(1),
		tagCompression: ifd.Shorts(deflateCompression), tagPredictor: ifd.Shorts(differencing),
		tagXResolution: ifd.Rational(72, 1), tagYResolution: ifd.Rational(72, 1), tagResolutionUnit: ifd.Shorts(2),
	}
	maps.Copy(main, o.tags)
	if channels < 3 {
		main[tagPhotometric] = ifd.Shorts(blackIsZero)
	}
	if o.format.Alpha {
		main[tagExtraSamples] = ifd.Shorts(straightAlpha)
	}
	for tag, entry := range (ifd.Directory{tagProfile: ifd.Opaque(o.profile()), tagXMP: ifd.Bytes(o.xmp), tagIPTC: ifd.Words(o.metadata.iptc)}) {
		if len(entry.Data) > 0 {
			main[tag] = entry
		}
	}
	return main
}
