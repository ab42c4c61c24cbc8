package raster

import (
	"context"
	"image"

	"monge/engine/colorspace"
	"monge/engine/parallel"
)

// Display renders a rectangle inside src for the screen: sRGB and opaque, with a checkerboard behind any alpha.
// The result's bounds start at the origin.
func Display(ctx context.Context, src Source, rect image.Rectangle) (*image.RGBA, error) {
	src = Convert(src, colorspace.SRGB())
	out := image.NewRGBA(image.Rectangle{Max: rect.Size()})
	err := parallel.TryChunks(ctx, rect.Dy(), 8, func(_, lo, hi int) {
		row := borrow(src.Format().Channels(), rect.Dx())
		defer row.release()
		for y := lo; y < hi; y++ {
			src.ReadRow(rect.Min.X, rect.Min.Y+y, row.Row)
			if len(row.Row) == 4 {
				overCheckerboard(row.Row, rect.Min.X, rect.Min.Y+y)
			}
			Packing{4, 8}.Pack(out.Pix[y*out.Stride:], row.Row[:3])
		}
	})
	return out, err
}

func overCheckerboard(row Row, left, y int) {
	const square = 8
	grays := [2]float32{0.4, 0.6}
	for _, values := range row[:3] {
		for x, alpha := range row[3] {
			behind := grays[((left+x)/square+y/square)&1]
			values[x] = behind + alpha*(values[x]-behind)
		}
	}
}
