package texture

import (
	"context"
	"image"
	"sync"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// lightnessSpace has X, Y and Z for primaries, each encoded as CIELAB's lightness is. CIELAB is linear in its values,
// so the vector code that converts between spaces does the costly part.
var lightnessSpace = sync.OnceValue(func() *colorspace.Space {
	curve := colorspace.NewCurve(func(encoded float64) float64 { return colorspace.XYZFromLab(colorspace.Lab{100 * encoded})[1] })
	space := &colorspace.Space{Name: "CIELAB", Curves: [3]*colorspace.Curve{curve, curve, curve}}
	for c, white := range colorspace.White {
		space.XYZFromRGB[c][c], space.RGBFromXYZ[c][c] = white, 1/white
	}
	return space
})

// The lengths of CIELAB's axes in units of lightnessSpace.
const (
	lScale = 100
	aScale = 500 / 1.16
	bScale = 200 / 1.16
)

// eachLabRow reads a rectangle of src as CIELAB, on every core. Its y counts from the rectangle's top.
func eachLabRow(ctx context.Context, src raster.Source, rect image.Rectangle, visit func(y int, lab raster.Row)) error {
	return raster.EachRow(ctx, raster.Convert(src, lightnessSpace()), rect, func(y int, row raster.Row) {
		for x, v := range row[1] {
			row[0][x], row[1][x], row[2][x] = lScale*v, aScale*(row[0][x]-v), bScale*(v-row[2][x])
		}
		visit(y-rect.Min.Y, row[:3])
	})
}

func toLab(ctx context.Context, src raster.Source, rect image.Rectangle) (*raster.Planes, error) {
	planes := raster.NewPlanes(rect.Dx(), rect.Dy(), 3)
	return planes, eachLabRow(ctx, src, rect, func(y int, lab raster.Row) {
		for c, values := range lab {
			copy(planes.Row(c, y), values)
		}
	})
}

// fromLab views CIELAB planes as a picture in a space, clipped to its gamut.
func fromLab(lab *raster.Planes, space *colorspace.Space) raster.Source {
	return raster.Convert(labSource{lab.Source(raster.Format{Depth: 16, Space: lightnessSpace()})}, space)
}

type labSource struct{ raster.Source }

func (s labSource) ReadRow(x, y int, row raster.Row) {
	s.Source.ReadRow(x, y, row)
	for i, l := range row[0] {
		v := l * (1.0 / lScale)
		row[0][i], row[1][i], row[2][i] = v+row[1][i]*(1/aScale), v, v-row[2][i]*(1/bScale)
	}
}
