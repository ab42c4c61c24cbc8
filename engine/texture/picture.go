package texture

import (
	"context"
	"sync"

	"monge/engine/colorspace"
	"monge/engine/label"
	"monge/engine/patch"
	"monge/engine/raster"
)

// Picture is a result or a draft. It is immutable.
type Picture struct {
	format  raster.Format
	pyramid *raster.Pyramid
	wrap    bool
	planes  func() *raster.Planes // for enlarging, which only drafts need
}

func newPicture(ctx context.Context, lab *raster.Planes, space *colorspace.Space, wrap bool) (*Picture, error) {
	stored, err := raster.Store(ctx, fromLab(lab, space))
	p := &Picture{format: stored.Format(), pyramid: raster.NewPyramid(stored), wrap: wrap}
	width, height := lab.Width, lab.Height
	p.planes = sync.OnceValue(func() *raster.Planes {
		planes, _ := raster.Shrink(context.Background(), stored, width, height) // it fails only when canceled
		return planes
	})
	return p, err
}

// Bytes estimates the memory that the picture takes, once it has been seen at every size.
func (p *Picture) Bytes() int { return 8 * p.format.Width * p.format.Height }

// Scaled is the picture at any size.
func (p *Picture) Scaled(width, height int) raster.Source {
	if width <= p.format.Width || height <= p.format.Height {
		return p.pyramid.Scaled(width, height)
	}
	e := enlarged{p, patch.NewResizer(p.format.Width, p.format.Height, width, height, p.wrap), p.format}
	e.format.Width, e.format.Height = width, height
	return e
}

type enlarged struct {
	picture *Picture
	resizer *patch.Resizer
	format  raster.Format
}

func (e enlarged) Format() raster.Format { return e.format }

func (e enlarged) ReadRow(x, y int, row raster.Row) {
	e.resizer.Row(row, e.picture.planes(), x, y)
	for _, values := range row {
		for i, v := range values {
			values[i] = raster.Unit(v)
		}
	}
}

// Over blends the picture into the one that it was made from, which may have any size, and keeps that one's alpha.
// There is a strength for each plane of the labels, or just one if they are nil. At 0, a pixel stays exactly as it is.
func (p *Picture) Over(before raster.Source, labels *label.Map, strengths []float32) raster.Source {
	format := before.Format()
	b := &blend{before: before, after: raster.Convert(p.Scaled(format.Width, format.Height), format.Space), strengths: strengths}
	if labels != nil {
		b.samplers = &sync.Pool{New: func() any { return labels.Sampler(format.Width, format.Height) }}
		b.guide = raster.Convert(before, p.format.Space)
	}
	return b
}

type blend struct {
	before, after raster.Source
	strengths     []float32
	samplers      *sync.Pool    // nil without labels
	guide         raster.Source // before, in the space that the labels were made in
}

func (b *blend) Format() raster.Format {
	format := b.before.Format()
	format.Gray = false
	return format
}

func (b *blend) ReadRow(x, y int, row raster.Row) {
	scratch := raster.Borrow(4, len(row[0]))
	defer scratch.Release()
	after, amounts := scratch.Row[:3], scratch.Row[3]
	runs := []label.Run{{Hi: len(amounts), Labels: []int{0}}}
	if b.samplers != nil {
		sampler := b.samplers.Get().(*label.Sampler)
		defer b.samplers.Put(sampler)
		b.guide.ReadRow(x, y, row)
		runs = sampler.Row(x, y, row)
	}
	for _, run := range runs {
		run.Mix(amounts, func(plane int) float32 { return b.strengths[plane] })
	}
	b.before.ReadRow(x, y, row)
	b.after.ReadRow(x, y, after)
	for c, values := range after {
		for i, amount := range amounts {
			row[c][i] += amount * (values[i] - row[c][i])
		}
	}
}
