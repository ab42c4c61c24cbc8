package jpegstrip

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/jpeg"
	"io"

	"monge/engine/imageio/mosaic"
)

// Decode gives what jpeg.Decode gives. A file that cannot be cut, or a broken one, is left to that whole.
func (f *File) Decode(ctx context.Context) (image.Image, error) {
	if img, err := f.decodeInPieces(ctx); err == nil {
		return img, nil
	}
	if !f.ended && ctx.Err() == nil {
		return nil, io.ErrUnexpectedEOF
	}
	return decode(ctx, f.data)
}

func (f *File) decodeInPieces(ctx context.Context) (image.Image, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(f.data))
	switch {
	case err != nil:
		return nil, err
	case f.Width == 0 || f.Height == 0:
	case f.process != progressiveFrame && len(f.scans) == 1 && len(f.scans[0].members) == len(f.components):
		return f.decodeByRows(ctx)
	case config.ColorModel == color.YCbCrModel && f.ended:
		return f.decodeByComponents(ctx)
	}
	return nil, errMalformed
}

func decode(ctx context.Context, data []byte) (image.Image, error) {
	return mosaic.Decode(ctx, jpeg.Decode, bytes.NewReader(data))
}

// units gives the size in pixels of a minimum coded unit, and how many there are across and down.
func (f *File) units() (size, grid image.Point) {
	for _, c := range f.components {
		size = image.Pt(max(size.X, 8*int(c.h)), max(size.Y, 8*int(c.v)))
	}
	return size, image.Pt(divideUp(f.Width, size.X), divideUp(f.Height, size.Y))
}

func divideUp(a, b int) int { return (a + b - 1) / b }
