package patch

import (
	"context"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// fullOverlap is the number of patches over a pixel that is far from any border.
const fullOverlap = side * side

// overlap turns the summed moves of patches into moves of pixels.
//
// Inside a region that is their mean. A pixel on the rim lies in few patches, so it counts for little in the loss, and its
// own mean would make it the cheapest place to put the examples' rarest values: a frame would grow. It follows its
// neighbors instead, for as many patches as it lacks.
type overlap struct {
	width, height int
	counts        []uint8 // of the patches over each pixel
	owners        []uint8 // their region
	rim           []rimPixel
}

type rimPixel struct {
	index     int
	neighbors []int32 // in the same region, itself included
	share     float32 // of their summed moves
}

func newOverlap(ctx context.Context, width, height int, regions []*region) (*overlap, error) {
	o := &overlap{width: width, height: height, counts: make([]uint8, width*height), owners: make([]uint8, width*height)}
	for i, r := range regions {
		if err := eachRun(ctx, &r.area, height, func(_ int, at run) { o.cover(at, uint8(i)) }); err != nil {
			return nil, err
		}
	}
	for y := range height {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x, count := range o.counts[y*width:][:width] {
			if count > 0 && count < fullOverlap {
				o.rim = append(o.rim, o.rimPixel(x, y))
			}
		}
	}
	return o, nil
}

func (o *overlap) cover(r run, owner uint8) {
	for dy := range side {
		row := (r.y + dy) % o.height * o.width
		for i := range r.n + overhang {
			x := r.x + i
			if x >= o.width {
				x -= o.width
			}
			o.counts[row+x] += uint8(min(i+1, r.n, side, r.n+overhang-i))
			o.owners[row+x] = owner
		}
	}
}

func (o *overlap) rimPixel(x, y int) rimPixel {
	const reach = 1
	p, total := rimPixel{index: y*o.width + x}, 0
	for row := max(y-reach, 0); row <= min(y+reach, o.height-1); row++ {
		for i := row*o.width + max(x-reach, 0); i <= row*o.width+min(x+reach, o.width-1); i++ {
			if o.owners[i] == o.owners[p.index] {
				p.neighbors, total = append(p.neighbors, int32(i)), total+int(o.counts[i])
			}
		}
	}
	p.share = (1 - float32(o.counts[p.index])/fullOverlap) / float32(total)
	return p
}

// settle moves the pixels by the sums, and clears those.
func (o *overlap) settle(ctx context.Context, picture, sums *raster.Planes) error {
	err := parallel.TryChunks(ctx, len(o.rim), pixelsPerTask/8, func(_, lo, hi int) {
		for c, values := range picture.Channel {
			for _, p := range o.rim[lo:hi] {
				sum := float32(0)
				for _, i := range p.neighbors {
					sum += sums.Channel[c][i]
				}
				values[p.index] += p.share * sum
			}
		}
	})
	if err != nil {
		return err
	}
	return eachRow(ctx, sums, func(y int, row raster.Row) {
		for c, values := range row {
			addScaled(picture.Row(c, y), 1.0/fullOverlap, values)
			clear(values)
		}
	})
}
