package texture

import (
	"context"
	"image"
	"sync"

	"monge/engine/patch"
	"monge/engine/raster"
)

// Layer is a region's result, or a draft of it. It is immutable, has no alpha, and means nothing outside the region.
type Layer struct {
	whole   image.Point     // the picture's size
	rect    image.Rectangle // where in it the layer lies
	wrap    bool
	format  raster.Format // a draft is smaller than its rectangle
	pyramid *raster.Pyramid
	planes  func() *raster.Planes // for enlarging, which only drafts need
}

// layer keeps the canvas as it is at some level.
func (c *canvas) layer(ctx context.Context, lab *raster.Planes) (*Layer, error) {
	format := c.source.Format()
	stored, err := raster.Store(ctx, fromLab(lab, format.Space))
	l := &Layer{whole: format.Bounds().Max, rect: c.rect, wrap: c.wrap, format: stored.Format(), pyramid: raster.NewPyramid(stored)}
	l.planes = sync.OnceValue(func() *raster.Planes {
		planes, _ := raster.Shrink(context.Background(), stored, l.format.Width, l.format.Height) // it fails only when canceled
		return planes
	})
	return l, err
}

// Bytes estimates the memory that a result takes, once it has been seen at every size.
func (l *Layer) Bytes() int { return 8 * l.format.Width * l.format.Height }

// Scaled gives the layer, and its place, for the picture at any size.
func (l *Layer) Scaled(width, height int) (raster.Source, image.Rectangle) {
	rect := scaledRect(l.rect, l.whole.X, l.whole.Y, width, height)
	if rect.Dx() <= l.format.Width || rect.Dy() <= l.format.Height {
		return l.pyramid.Scaled(rect.Dx(), rect.Dy()), rect
	}
	e := enlarged{l, patch.NewResizer(l.format.Width, l.format.Height, rect.Dx(), rect.Dy(), l.wrap), l.format}
	e.format.Width, e.format.Height = rect.Dx(), rect.Dy()
	return e, rect
}

type enlarged struct {
	layer   *Layer
	resizer *patch.Resizer
	format  raster.Format
}

func (e enlarged) Format() raster.Format { return e.format }

func (e enlarged) ReadRow(x, y int, row raster.Row) {
	e.resizer.Row(row, e.layer.planes(), x, y)
	for _, values := range row {
		for i, v := range values {
			values[i] = raster.Unit(v)
		}
	}
}
