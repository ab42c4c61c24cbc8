package raster

import (
	"context"
	"image"

	"monge/engine/colorspace"
)

// Display renders a rectangle inside src for the screen: sRGB and opaque, with a checkerboard behind any alpha.
// The result's bounds start at the origin.
func Display(ctx context.Context, src Source, rect image.Rectangle) (*image.RGBA, error) {
	out := image.NewRGBA(image.Rectangle{Max: rect.Size()})
	err := EachRow(ctx, Convert(src, colorspace.SRGB()), rect, func(y int, row Row) {
		if len(row) == 4 {
			overCheckerboard(row, rect.Min.X, y)
		}
		Packing{Channels: 4, Depth: 8}.Pack(out.Pix[(y-rect.Min.Y)*out.Stride:], row[:3])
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
