package patch

import (
	"context"
	"math"

	"monge/engine/raster"
)

// A sliced loss corrects statistics quickly, but is slow to invent shapes. So a level can start from real ones: the picture is
// covered with overlapping windows, and each takes the finest octave of the place in an example that is most like it at the
// next level.

// Graft changes a picture that has the size of a level other than the coarsest. The part keep of the picture's own finest
// octave stays, and the examples' makes up the rest. Graft each level once, from coarse to fine.
func (m *Matcher) Graft(ctx context.Context, picture *raster.Planes, index int, keep float32) error {
	l, err := m.level(ctx, index)
	if err != nil {
		return err
	}
	above, err := m.level(ctx, index+1)
	if err != nil {
		return err
	}
	if err := l.down.Set(ctx, l.coarse, picture); err != nil {
		return err
	}
	for _, r := range above.regions {
		g := graft{level: l, picture: picture, keep: keep, gain: float32(math.Sqrt(float64(1 - keep*keep)))} // unrelated details add up as squares
		if g.details, err = detailsOf(ctx, r.examples, index); err != nil {
			return err
		}
		if g.details == nil {
			continue
		}
		if g.windows, err = m.findWindows(ctx, r, l.coarse, index+1); err != nil {
			return err
		}
		pixels, err := m.around(ctx, r.Region, index, 0)
		if err != nil {
			return err
		}
		columns, rows := g.windows.across.blends(picture.Width), g.windows.down.blends(picture.Height)
		if err := eachRun(ctx, &pixels, picture.Height, func(_ int, at run) { g.paste(at, columns, rows[at.y]) }); err != nil {
			return err
		}
	}
	return nil
}

// detailsOf gives the finest octave of each example at a level, or nil if one lacks that level.
func detailsOf(ctx context.Context, examples []example, index int) (details []*raster.Planes, err error) {
	for _, e := range examples {
		fine, coarse := e.Pyramid[index], e.planes
		if fine == nil {
			return nil, nil
		}
		detail := raster.NewPlanes(fine.Width, fine.Height, len(fine.Channel))
		up := NewResizer(coarse.Width, coarse.Height, fine.Width, fine.Height, false)
		err := eachRow(ctx, detail, func(y int, row raster.Row) {
			up.Row(row, coarse, 0, y)
			for c, values := range row {
				for x, v := range fine.Row(c, y) {
					values[x] = v - values[x]
				}
			}
		})
		if err != nil {
			return nil, err
		}
		details = append(details, detail)
	}
	return details, nil
}

// graft is the work on one region.
type graft struct {
	*level
	picture    *raster.Planes
	details    []*raster.Planes
	windows    *windows
	keep, gain float32
}

// blend is where a pixel lies in one of its two windows along an axis. The squares of their weights sum to 1,
// which keeps the contrast of detail where windows overlap.
type blend struct {
	window, offset int // from the window's center
	weight         float32
}

func (l lattice) blends(size int) [][2]blend {
	all := make([][2]blend, size)
	for window := range l.gaps {
		lo, hi := finer(l.center(window), size), finer(l.center(window+1), size)
		for i := lo; i < hi; i++ {
			sin, cos := math.Sincos((float64(i-lo) + 0.5) / float64(hi-lo) * math.Pi / 2)
			all[i] = [2]blend{{window, i - lo, float32(cos)}, {(window + 1) % l.count, i - hi, float32(sin)}}
		}
	}
	return all
}

// finer takes a border between pixels to the next finer level, which has the given size.
func finer(border, size int) int {
	half := (size + 1) / 2
	return (2*border*size + half) / (2 * half)
}

// paste changes a run of pixels. Under a window that found no place, the picture's own detail stays.
func (g *graft) paste(at run, columns [][2]blend, rows [2]blend) {
	own := raster.Borrow(len(g.picture.Channel), at.n)
	defer own.Release()
	g.up.Row(own.Row, g.coarse, at.x, at.y)
	start := at.y*g.picture.Width + at.x
	for c, values := range own.Row {
		for i, v := range g.picture.Channel[c][start:][:at.n] {
			values[i] = (1 - g.keep) * (v - values[i])
		}
	}
	for _, down := range rows {
		places := g.windows.places[down.window*g.windows.across.count:]
		for i := range at.n {
			for _, across := range &columns[at.x+i] {
				from := places[across.window]
				if from == nowhere {
					continue
				}
				detail, weight := g.details[from.example], down.weight*across.weight
				source := edges{}.fold(from.y+down.offset, detail.Height)*detail.Width + edges{}.fold(from.x+across.offset, detail.Width)
				for c, values := range g.picture.Channel {
					values[start+i] += weight * (g.gain*detail.Channel[c][source] - weight*own.Row[c][i])
				}
			}
		}
	}
}
