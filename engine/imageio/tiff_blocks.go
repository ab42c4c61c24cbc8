package imageio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/tiff/lzw"

	"monge/engine/imageio/ifd"
	"monge/engine/parallel"
	"monge/engine/raster"
)

// tiffLayout is how a photo's samples lie in a TIFF file: in strips or tiles, which are alike here, of one plane or several.
type tiffLayout struct {
	file           *ifd.File
	size, block    image.Point
	offsets, sizes []int
	samples        int // in a pixel of a block
	planes         int
	model          model
	extra          int // the meaning of the first sample after the colors, or -1 without one
	packing        raster.Packing
	compression    int
	differenced    bool
}

// layoutOf reports whether the file is of the kinds that photo editors write.
func layoutOf(file *ifd.File, main ifd.Directory) (*tiffLayout, bool) {
	l := &tiffLayout{
		file: file, size: image.Pt(main.Int(tagWidth, 0), main.Int(tagHeight, 0)),
		offsets: main.Ints(tagStripOffsets), sizes: main.Ints(tagStripSizes), samples: main.Int(tagSamples, 1), planes: 1,
		model: tiffModels[main.Int(tagPhotometric, 0)], extra: -1, compression: main.Int(tagCompression, uncompressed),
	}
	l.differenced = main.Int(tagPredictor, 1) == differencing && l.compression != uncompressed
	l.packing = raster.Packing{Channels: int(l.model), Depth: main.Int(tagBits, 1), LowFirst: file.LowFirst}
	l.block = image.Pt(l.size.X, min(main.Int(tagStripRows, l.size.Y), l.size.Y))
	if main.Has(tagTileOffsets) {
		l.block, l.offsets, l.sizes = image.Pt(main.Int(tagTileWidth, 0), main.Int(tagTileHeight, 0)), main.Ints(tagTileOffsets), main.Ints(tagTileSizes)
	}
	ordinary := l.model != 0 && l.packing.Depth >= 8 && l.samples >= int(l.model) && l.samples <= 64 &&
		main.Int(tagPredictor, 1) <= differencing && main.Int(tagFillOrder, 1) == 1 &&
		!slices.ContainsFunc(main.Ints(tagBits), func(bits int) bool { return bits != l.packing.Depth }) &&
		slices.Contains([]int{uncompressed, lzwCompression, deflateCompression, oldDeflateCompression}, l.compression)
	if l.samples > int(l.model) {
		if l.extra = main.Int(tagExtraSamples, straightAlpha); l.extra != unspecifiedSample {
			l.packing.Channels++
		}
	}
	if main.Int(tagPlanar, 1) == 2 {
		l.samples, l.planes = 1, l.packing.Channels
	}
	return l, ordinary
}

func (l *tiffLayout) read(ctx context.Context, d *decoded) error {
	if min(l.block.X, l.block.Y) < 1 || max(l.block.X, l.block.Y) > maxSide {
		return errors.New("impossible strips or tiles")
	}
	across, down := (l.size.X+l.block.X-1)/l.block.X, (l.size.Y+l.block.Y-1)/l.block.Y
	count := across * down * l.planes
	if len(l.offsets) < count || len(l.sizes) < count {
		return io.ErrUnexpectedEOF
	}
	pixels := l.inPlace()
	if pixels == nil {
		pixels = raster.NewPixels(l.size.X, l.size.Y, l.packing)
		err := parallel.Try(ctx, count, func(_, i int) error {
			corner := image.Pt(i%across*l.block.X, i/across%down*l.block.Y)
			return l.readBlock(ctx, pixels, l.file.Slice(l.offsets[i], l.sizes[i]), corner, i/(across*down))
		})
		if err != nil {
			return err
		}
	}
	d.image, d.model = raster.FromPixels(pixels, nil), l.model
	switch l.extra {
	case unspecifiedSample:
		d.notice("The TIFF file's extra channels are not transparency, and are left out.")
	case associatedAlpha:
		d.image = d.image.WithoutIdleAlpha().Premultiplied()
	case straightAlpha:
		d.image = d.image.WithoutIdleAlpha()
	}
	return nil
}

// inPlace is the pixels where they lie in the file, if they lie there plainly and in one run.
func (l *tiffLayout) inPlace() *raster.Pixels {
	stride := l.size.X * l.packing.Size()
	pix := l.file.Slice(l.offsets[0], stride*l.size.Y)
	if pix == nil || l.compression != uncompressed || l.block.X != l.size.X || l.samples != l.packing.Channels {
		return nil
	}
	for i, offset := range l.offsets {
		if offset != l.offsets[0]+i*l.block.Y*stride {
			return nil
		}
	}
	return &raster.Pixels{Pix: pix, Stride: stride, Width: l.size.X, Height: l.size.Y, Packing: l.packing}
}

func (l *tiffLayout) readBlock(ctx context.Context, pixels *raster.Pixels, data []byte, corner image.Point, plane int) (err error) {
	var in io.Reader = bytes.NewReader(data)
	switch l.compression {
	case lzwCompression:
		in = lzw.NewReader(in, lzw.MSB, 8)
	case deflateCompression, oldDeflateCompression:
		if in, err = zlib.NewReader(in); err != nil {
			return err
		}
	}
	sample := l.packing.Depth / 8
	from, to := l.samples*sample, l.packing.Size() // bytes in a pixel
	line, width := make([]byte, l.block.X*from), min(l.block.X, l.size.X-corner.X)
	for y := corner.Y; y < min(corner.Y+l.block.Y, l.size.Y); y++ {
		if _, err := io.ReadFull(in, line); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if l.differenced {
			addDifferences(line, from, l.packing)
		}
		out := pixels.At(corner.X, y)
		if from == to {
			copy(out, line)
			continue
		}
		for x := range width {
			copy(out[x*to+plane*sample:(x+1)*to], line[x*from:(x+1)*from])
		}
	}
	if _, err := in.Read(line); errors.Is(err, zlib.ErrChecksum) { // which is only checked at the end of the data
		return err
	}
	return nil
}

// addDifferences undoes the predictor, by which each sample is stored less the one step bytes before it.
func addDifferences(line []byte, step int, packing raster.Packing) {
	after := line[step:]
	switch {
	case packing.Depth == 8:
		for i := range after {
			after[i] += line[i]
		}
	case packing.LowFirst:
		for i := 0; i < len(after)-1; i += 2 {
			binary.LittleEndian.PutUint16(after[i:], binary.LittleEndian.Uint16(after[i:])+binary.LittleEndian.Uint16(line[i:]))
		}
	default:
		for i := 0; i < len(after)-1; i += 2 {
			binary.BigEndian.PutUint16(after[i:], binary.BigEndian.Uint16(after[i:])+binary.BigEndian.Uint16(line[i:]))
		}
	}
}
