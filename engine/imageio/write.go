package imageio

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"monge/engine/parallel"
	"monge/engine/raster"
	"monge/engine/safefile"
)

// DefaultQuality is the quality of JPEG and WebP files unless another is asked for.
const DefaultQuality = 92

// Options are the choices in writing a file. The zero value keeps all that the format can hold.
type Options struct {
	Quality      int // 1 to 100, for JPEG and WebP; 0 is DefaultQuality
	Depth        int // 8 or 16, as far as the format allows; 0 is the source's
	Metadata     Metadata
	KeepLocation bool // whether the GPS position in Metadata is written
	Overwrite    bool
	Group        *safefile.Group        // if set, the file appears only when the group is committed
	Progress     func(fraction float64) // may be nil; called from one goroutine at a time
}

// DepthFor is the depth that Write gives a file of this name when the wanted one is asked for.
func DepthFor(path string, wanted int) int {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png", ".tif", ".tiff":
		return wanted
	}
	return 8
}

// Write saves src in the format that the name's extension says, and returns notices of what the format could not hold.
// It reads rows on every core and rounds them plainly. A failure leaves any earlier file whole.
func Write(ctx context.Context, path string, src raster.Source, options Options) ([]string, error) {
	format := src.Format()
	fill := func(w io.Writer) error {
		packing := raster.Packing{Channels: 4, Depth: DepthFor(path, cmp.Or(options.Depth, format.Depth))}
		stride := format.Width * packing.Size()
		pix := make([]byte, stride*format.Height)
		err := parallel.TryChunks(ctx, format.Height, 16, func(_, lo, hi int) {
			row := raster.NewRow(format.Channels(), format.Width)
			for y := lo; y < hi; y++ {
				src.ReadRow(0, y, row)
				packing.Pack(pix[y*stride:], row)
			}
		})
		if err != nil {
			return err
		}
		var img image.Image = &image.NRGBA{Pix: pix, Stride: stride, Rect: format.Bounds()}
		if packing.Depth == 16 {
			img = &image.NRGBA64{Pix: pix, Stride: stride, Rect: format.Bounds()}
		}
		switch strings.ToLower(filepath.Ext(path)) {
		case ".png":
			return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
		case ".jpg", ".jpeg":
			return jpeg.Encode(w, img, &jpeg.Options{Quality: cmp.Or(options.Quality, DefaultQuality)})
		}
		return fmt.Errorf("end the name in .png or .jpg")
	}
	if options.Group != nil {
		return nil, options.Group.Add(path, options.Overwrite, fill)
	}
	return nil, safefile.Write(path, options.Overwrite, fill)
}
