package patch

import (
	"context"

	"monge/engine/kernel"
	"monge/engine/parallel"
	"monge/engine/raster"
)

// Pyramid is a picture at each level, from level 0.
type Pyramid []*raster.Planes

// Size is the size at a level of a picture whose level 0 has the given size. Each level halves the one before.
func Size(width, height, level int) (int, int) {
	return (width-1)>>level + 1, (height-1)>>level + 1
}

// NewPyramid shrinks a picture, which it keeps as level 0, as a Matcher does.
func NewPyramid(ctx context.Context, picture *raster.Planes, levels int, wrap bool) (Pyramid, error) {
	pyramid := Pyramid{picture}
	for len(pyramid) < levels {
		width, height := Size(picture.Width, picture.Height, 1)
		half, err := Resize(ctx, picture, width, height, wrap)
		if err != nil {
			return nil, err
		}
		pyramid, picture = append(pyramid, half), half
	}
	return pyramid, nil
}

// Copy copies between planes of one shape.
func Copy(dst, src *raster.Planes) {
	eachStretch(dst, src, func(to, from []float32) { copy(to, from) })
}

// Clone copies planes.
func Clone(p *raster.Planes) *raster.Planes {
	clone := raster.NewPlanes(p.Width, p.Height, len(p.Channel))
	Copy(clone, p)
	return clone
}

// AddScaled adds a multiple of src to dst, which has its shape.
func AddScaled(dst *raster.Planes, scale float32, src *raster.Planes) {
	eachStretch(dst, src, func(to, from []float32) { kernel.AddScaled(to, scale, from) })
}

// pixelsPerTask is enough light work to be worth handing to another core.
const pixelsPerTask = 1 << 13

func eachStretch(dst, src *raster.Planes, body func(to, from []float32)) {
	parallel.Chunks(dst.Width*dst.Height, 4*pixelsPerTask, func(_, lo, hi int) {
		for c, values := range dst.Channel {
			body(values[lo:hi], src.Channel[c][lo:hi])
		}
	})
}

// edges says what lies past a picture's edges: its other side, or else its mirror image.
type edges struct{ wrap bool }

// fold brings an index into [0, n).
func (e edges) fold(i, n int) int {
	if uint(i) < uint(n) {
		return i
	}
	if i = (i%(2*n) + 2*n) % (2 * n); e.wrap {
		return i % n
	}
	return min(i, 2*n-1-i)
}

// appendSquare appends the values of a square of pixels, by row, then channel, then column.
func (e edges) appendSquare(values []float32, p *raster.Planes, left, top, length int) []float32 {
	for y := top; y < top+length; y++ {
		for c := range p.Channel {
			row := p.Row(c, e.fold(y, p.Height))
			for x := left; x < left+length; x++ {
				values = append(values, row[e.fold(x, p.Width)])
			}
		}
	}
	return values
}
