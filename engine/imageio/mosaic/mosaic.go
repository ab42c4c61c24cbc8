// Package mosaic decodes a picture in pieces and puts them together, in the layout that their decoder chose.
package mosaic

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"reflect"
)

// Decode runs a library's decoder so that it stops at its next read when ctx is canceled, and so that a panic is an error.
func Decode(ctx context.Context, decode func(io.Reader) (image.Image, error), from io.Reader) (img image.Image, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			img, err = nil, fmt.Errorf("the decoder failed: %v", cause)
		}
	}()
	return decode(cancelable{ctx, from})
}

type cancelable struct {
	ctx context.Context
	io.Reader
}

func (c cancelable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}

// Like allocates a picture of the same kind as a piece.
func Like(piece image.Image, width, height int) image.Image {
	bounds := image.Rect(0, 0, width, height)
	switch piece := piece.(type) {
	case *image.YCbCr:
		return image.NewYCbCr(bounds, piece.SubsampleRatio)
	case *image.Gray:
		return image.NewGray(bounds)
	case *image.CMYK:
		return image.NewCMYK(bounds)
	case *image.RGBA64:
		return image.NewRGBA64(bounds)
	case *image.NRGBA:
		return image.NewNRGBA(bounds)
	}
	return image.NewRGBA(bounds)
}

var errUnlike = errors.New("the picture's pieces are of different kinds")

// Paste copies a piece, whose bounds start at the origin, into a picture from Like, as far as it fits.
func Paste(whole, piece image.Image, at image.Point) error {
	if reflect.TypeOf(whole) != reflect.TypeOf(piece) {
		return errUnlike
	}
	size := piece.Bounds().Intersect(whole.Bounds().Sub(at)).Size()
	if size.X == 0 || size.Y == 0 {
		return nil
	}
	packed := func(to []byte, toStride int, from []byte, fromStride, pixelSize int) {
		copyRows(to[at.Y*toStride+at.X*pixelSize:], toStride, from, fromStride, size.X*pixelSize, size.Y)
	}
	switch w := whole.(type) {
	case *image.Gray:
		packed(w.Pix, w.Stride, piece.(*image.Gray).Pix, piece.(*image.Gray).Stride, 1)
	case *image.CMYK:
		packed(w.Pix, w.Stride, piece.(*image.CMYK).Pix, piece.(*image.CMYK).Stride, 4)
	case *image.RGBA:
		packed(w.Pix, w.Stride, piece.(*image.RGBA).Pix, piece.(*image.RGBA).Stride, 4)
	case *image.NRGBA:
		packed(w.Pix, w.Stride, piece.(*image.NRGBA).Pix, piece.(*image.NRGBA).Stride, 4)
	case *image.RGBA64:
		packed(w.Pix, w.Stride, piece.(*image.RGBA64).Pix, piece.(*image.RGBA64).Stride, 8)
	case *image.YCbCr:
		p := piece.(*image.YCbCr)
		if p.SubsampleRatio != w.SubsampleRatio {
			return errUnlike
		}
		packed(w.Y, w.YStride, p.Y, p.YStride, 1)
		start, width, height := w.COffset(at.X, at.Y), p.COffset(size.X-1, 0)+1, p.COffset(0, size.Y-1)/p.CStride+1
		copyRows(w.Cb[start:], w.CStride, p.Cb, p.CStride, width, height)
		copyRows(w.Cr[start:], w.CStride, p.Cr, p.CStride, width, height)
	}
	return nil
}

func copyRows(to []byte, toStride int, from []byte, fromStride, length, rows int) {
	for y := range rows {
		copy(to[y*toStride:][:length], from[y*fromStride:])
	}
}
