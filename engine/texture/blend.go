package texture

import (
	"image"
	"slices"
	"sync"

	"monge/engine/label"
	"monge/engine/raster"
)

// Coat is a region's pixels and how much they show.
type Coat struct {
	Source    raster.Source
	Rect      image.Rectangle // where the source lies in the picture
	Strengths []float32       // one for each plane of the labels; the last is the unlabeled rest's
}

// Blend puts regions together. At most one coat has strength in any plane.
type Blend struct {
	Coats  []Coat
	Labels *label.Map    // nil if all is unlabeled
	Guide  raster.Source // the picture, in the space that the labels were made in
}

// Over blends the coats into the picture, whose alpha stays. Where no coat has strength, a pixel stays exactly as it is.
func (b Blend) Over(picture raster.Source) raster.Source {
	format := picture.Format()
	format.Gray = false
	b.Coats = slices.Clone(b.Coats)
	for i, coat := range b.Coats {
		b.Coats[i].Source = raster.Convert(coat.Source, format.Space)
	}
	return &blended{b, picture, format, sync.Pool{New: func() any { return b.Labels.Sampler(format.Width, format.Height) }}}
}

type blended struct {
	Blend
	picture  raster.Source
	format   raster.Format
	samplers sync.Pool
}

func (b *blended) Format() raster.Format { return b.format }

func (b *blended) ReadRow(x, y int, row raster.Row) {
	runs := []label.Run{{Hi: len(row[0]), Labels: []int{len(b.Coats[0].Strengths) - 1}}}
	if b.Labels != nil {
		sampler := b.samplers.Get().(*label.Sampler)
		defer b.samplers.Put(sampler)
		b.Guide.ReadRow(x, y, row)
		runs = sampler.Row(x, y, row)
	}
	b.picture.ReadRow(x, y, row)
	scratch := raster.Borrow(4, len(row[0]))
	defer scratch.Release()
	before, amounts := scratch.Row[:3], scratch.Row[3]
	for c := range before {
		copy(before[c], row[c])
	}
	for _, coat := range b.Coats {
		span := image.Rectangle{}
		for _, run := range runs {
			run.Mix(amounts, func(plane int) float32 { return coat.Strengths[plane] })
			if slices.ContainsFunc(run.Labels, func(plane int) bool { return coat.Strengths[plane] > 0 }) {
				span = span.Union(image.Rect(x+run.Lo, y, x+run.Hi, y+1))
			}
		}
		if span = span.Intersect(coat.Rect); !span.Empty() {
			coat.addChange(row, before, amounts, span, span.Min.X-x)
		}
	}
	for _, values := range row[:3] {
		for i, v := range values {
			values[i] = raster.Unit(v) // the labels' weights sum to 1 only as closely as floats allow
		}
	}
}

// addChange adds the coat's difference from before, within a span of the picture that starts at an offset in the rows.
func (c Coat) addChange(row, before raster.Row, amounts []float32, span image.Rectangle, offset int) {
	after := raster.Borrow(c.Source.Format().Channels(), span.Dx())
	defer after.Release()
	c.Source.ReadRow(span.Min.X-c.Rect.Min.X, span.Min.Y-c.Rect.Min.Y, after.Row)
	for channel, values := range after.Row[:3] {
		out, own := row[channel][offset:], before[channel][offset:]
		for i, v := range values {
			out[i] += amounts[offset+i] * (v - own[i])
		}
	}
}
