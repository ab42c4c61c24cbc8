package raster

import (
	"context"
	"image"

	"monge/engine/parallel"
)

// Orientation is one of the eight ways to turn or mirror a picture: the flips first, then the exchange of the axes.
type Orientation struct {
	FlipX, FlipY bool // left with right; top with bottom
	Transpose    bool
}

// Then is o followed by next.
func (o Orientation) Then(next Orientation) Orientation {
	if o.Transpose {
		next.FlipX, next.FlipY = next.FlipY, next.FlipX
	}
	return Orientation{o.FlipX != next.FlipX, o.FlipY != next.FlipY, o.Transpose != next.Transpose}
}

// Oriented turns the image, without loss.
func (m Image) Oriented(ctx context.Context, o Orientation) (*Image, error) {
	if o == (Orientation{}) {
		return &m, nil
	}
	if m.chroma != nil {
		c := *m.chroma
		if o.FlipX {
			c.phase.X = c.planes[0].Width*c.factor.X - m.format.Width - c.phase.X
		}
		if o.FlipY {
			c.phase.Y = c.planes[0].Height*c.factor.Y - m.format.Height - c.phase.Y
		}
		if o.Transpose {
			c.factor, c.phase = image.Pt(c.factor.Y, c.factor.X), image.Pt(c.phase.Y, c.phase.X)
		}
		c.planes = [2]*Pixels{c.planes[0].oriented(ctx, o), c.planes[1].oriented(ctx, o)}
		m.chroma = &c
	}
	if m.alpha != nil {
		m.alpha = m.alpha.oriented(ctx, o)
	}
	m.pixels = m.pixels.oriented(ctx, o)
	m.format.Width, m.format.Height = m.pixels.Width, m.pixels.Height
	return &m, ctx.Err()
}

// oriented leaves its result unfinished when ctx is canceled.
func (p *Pixels) oriented(ctx context.Context, o Orientation) *Pixels {
	size := p.Size()
	start, across, down, width, height := 0, size, p.Stride, p.Width, p.Height
	if o.FlipX {
		start, across = start+(p.Width-1)*across, -across
	}
	if o.FlipY {
		start, down = start+(p.Height-1)*down, -down
	}
	if o.Transpose {
		across, down, width, height = down, across, height, width
	}
	out := NewPixels(width, height, p.Packing)
	const tile = 64 // a column of a tile stays in the cache until the rest of its lines are used
	_ = parallel.TryChunks(ctx, height, tile, func(_, top, bottom int) {
		for left := 0; left < width; left += tile {
			for y := top; y < bottom; y++ {
				gather(out.At(left, y)[:min(tile, width-left)*size], p.Pix, start+y*down+left*across, across, size)
			}
		}
	})
	return out
}

// gather fills dst with pixels of the given size that lie step bytes apart in src.
func gather(dst, src []byte, from, step, size int) {
	if size == 1 {
		for x := range dst {
			dst[x] = src[from]
			from += step
		}
		return
	}
	for x := 0; x < len(dst); x += size {
		copy(dst[x:x+size], src[from:])
		from += step
	}
}
