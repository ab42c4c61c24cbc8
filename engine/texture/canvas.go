package texture

import (
	"context"
	"image"
	"slices"

	"monge/engine/patch"
	"monge/engine/raster"
)

// canvas is the rectangle of the picture in which a region is solved. What lies outside the region is painted over with a
// smooth continuation of it. Its neighbors' edges would otherwise pass for texture, and grow into halos.
type canvas struct {
	source raster.Source
	rect   image.Rectangle
	wrap   bool
	mask   *patch.Mask    // nil for all of it
	filler *raster.Planes // at the cover's scale: the continuation in CIELAB, then how much it shows; nil with the mask
}

func newCanvas(ctx context.Context, problem Problem, wrap bool) (*canvas, error) {
	format := problem.Start.Format()
	c := &canvas{source: problem.Start, rect: format.Bounds(), wrap: wrap}
	cover := problem.Cover
	if cover == nil {
		return c, nil
	}
	if !wrap {
		bounds := boundsOf(cover)
		c.rect, cover = scaledRect(bounds, cover.Width, cover.Height, format.Width, format.Height), cutOut(cover, bounds)
	}
	c.mask = patch.NewMask(cover.Width, cover.Height, cover.Channel[0])
	lab, err := toLab(ctx, c.source, c.rect)
	if err != nil {
		return nil, err
	}
	if lab, err = patch.Resize(ctx, lab, cover.Width, cover.Height, wrap); err != nil {
		return nil, err
	}
	inside := interior(cover)
	if c.filler, err = continued(ctx, weighted(lab, inside), wrap); err != nil {
		return nil, err
	}
	for i, weight := range inside {
		c.filler.Channel[3][i] = 1 - weight
	}
	return c, nil
}

// boundsOf holds all that is covered, with room for labels to follow the edges at full size. It is never empty.
func boundsOf(cover *raster.Planes) image.Rectangle {
	const room = 4
	var bounds image.Rectangle
	for y := range cover.Height {
		for x, v := range cover.Row(0, y) {
			if v > 0 && !image.Pt(x, y).In(bounds) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds.Inset(-room).Intersect(image.Rect(0, 0, cover.Width, cover.Height))
}

// scaledRect takes a rectangle from a picture of one size to another, rounding outward.
func scaledRect(r image.Rectangle, fromWidth, fromHeight, toWidth, toHeight int) image.Rectangle {
	return image.Rect(r.Min.X*toWidth/fromWidth, r.Min.Y*toHeight/fromHeight,
		(r.Max.X*toWidth+fromWidth-1)/fromWidth, (r.Max.Y*toHeight+fromHeight-1)/fromHeight)
}

func cutOut(cover *raster.Planes, rect image.Rectangle) *raster.Planes {
	part := raster.NewPlanes(rect.Dx(), rect.Dy(), 1)
	for y := range part.Height {
		copy(part.Row(0, y), cover.Row(0, rect.Min.Y+y)[rect.Min.X:])
	}
	return part
}

// interior weighs the pixels whose color is the region's own. Those at its border are mixed, and keep only a trace, for a
// region that has no others.
func interior(cover *raster.Planes) []float32 {
	weights := raster.Blur(cover.Channel[0], cover.Width, 1.5)
	for i, v := range weights {
		weights[i] = max(raster.Unit(10*v-8.9), 1e-3*cover.Channel[0][i])
	}
	return weights
}

// weighted multiplies planes by weights, in place, and gives them those as a last plane.
func weighted(p *raster.Planes, weights []float32) *raster.Planes {
	for _, values := range p.Channel {
		for i, weight := range weights {
			values[i] *= weight
		}
	}
	return &raster.Planes{Width: p.Width, Height: p.Height, Channel: append(p.Channel, slices.Clone(weights))}
}

// continued turns weighted planes, in place, into plain ones whose gaps are filled from ever smaller copies.
func continued(ctx context.Context, p *raster.Planes, wrap bool) (*raster.Planes, error) {
	around, enough := p, float32(1e-20) // a single pixel has only itself
	if p.Width > 1 || p.Height > 1 {
		width, height := patch.Size(p.Width, p.Height, 1)
		half, err := patch.Resize(ctx, p, width, height, wrap)
		if err != nil {
			return nil, err
		}
		if half, err = continued(ctx, half, wrap); err != nil {
			return nil, err
		}
		if around, err = patch.Resize(ctx, half, p.Width, p.Height, wrap); err != nil {
			return nil, err
		}
		enough = 0.5
	}
	for c, values := range p.Channel[:3] {
		for i, weight := range p.Channel[3] {
			lacking := max(enough-weight, 0)
			values[i] = (values[i] + lacking*around.Channel[c][i]) / (weight + lacking)
		}
	}
	return p, nil
}

// start is the canvas in CIELAB.
func (c *canvas) start(ctx context.Context) (*raster.Planes, error) {
	lab, err := toLab(ctx, c.source, c.rect)
	if err != nil {
		return nil, err
	}
	return lab, c.addFiller(ctx, lab, 1)
}

// restoreBorder takes the filler out of a solved canvas, which gives the region's border its own edge back.
func (c *canvas) restoreBorder(ctx context.Context, lab *raster.Planes) error {
	return c.addFiller(ctx, lab, -1)
}

// addFiller adds a multiple of what the filler changes in the source.
func (c *canvas) addFiller(ctx context.Context, lab *raster.Planes, times float32) error {
	if c.filler == nil {
		return nil
	}
	enlarge := patch.NewResizer(c.filler.Width, c.filler.Height, lab.Width, lab.Height, c.wrap)
	return eachLabRow(ctx, c.source, c.rect, func(y int, own raster.Row) {
		filler := raster.Borrow(4, lab.Width)
		defer filler.Release()
		enlarge.Row(filler.Row, c.filler, 0, y)
		for channel, values := range own {
			out := lab.Row(channel, y)
			for x, v := range values {
				out[x] += times * raster.Unit(filler.Row[3][x]) * (filler.Row[channel][x] - v)
			}
		}
	})
}
