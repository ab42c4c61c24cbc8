// Package lut reads, writes and applies color lookup tables: .cube files in the dialects of Adobe and Resolve, and Hald pictures.
package lut

import (
	"context"

	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/raster"
)

// LUT maps encoded colors through curves, a cube, or one after the other. It is immutable.
type LUT struct {
	SpaceName string            // the color space that its file names, if any
	Space     *colorspace.Space // that space, if it is known

	curves                  [3][]float32  // may be nil
	cube                    *kernel.Table // may be nil
	curveDomain, cubeDomain domain
}

// domain is the inputs that a table's first and last nodes stand for, by channel.
type domain struct{ low, high [3]float32 }

var unitDomain = domain{high: [3]float32{1, 1, 1}}

// normalize moves the domain to [0, 1].
func (d domain) normalize(row raster.Row) {
	if d == unitDomain {
		return
	}
	for c, values := range row[:3] {
		low, scale := d.low[c], 1/(d.high[c]-d.low[c])
		for x, v := range values {
			values[x] = (v - low) * scale
		}
	}
}

// Bytes is about how much memory the tables take.
func (l *LUT) Bytes() int {
	n := 3 * len(l.curves[0])
	if l.cube != nil {
		n += len(l.cube.Nodes)
	}
	return 4 * n
}

// apply maps the colors of a row in place, interpolating the cube tetrahedrally. The results may lie outside [0, 1].
func (l *LUT) apply(row raster.Row) {
	if l.curves[0] != nil {
		l.curveDomain.normalize(row)
		for c, curve := range l.curves {
			last := len(curve) - 1
			for x, v := range row[c] {
				position := raster.Unit(v) * float32(last)
				i := min(int(position), last-1)
				row[c][x] = curve[i] + (position-float32(i))*(curve[i+1]-curve[i])
			}
		}
	}
	if l.cube != nil {
		l.cubeDomain.normalize(row)
		unused := raster.Borrow(1, len(row[0]))
		defer unused.Release()
		l.cube.LookUp([4][]float32{row[0], row[1], row[2], unused.Row[0]}, [3][]float32(row))
	}
}

// Mapper returns a function that maps a row of a picture in some space, in place, and is safe for concurrent use.
// A LUT that knows no space of its own acts on the numbers as they are.
func (l *LUT) Mapper(space *colorspace.Space) func(raster.Row) {
	if !l.Converts(space) {
		return func(row raster.Row) {
			l.apply(row)
			for _, values := range row[:3] {
				for x, v := range values {
					values[x] = raster.Unit(v)
				}
			}
		}
	}
	there, back := colorspace.NewConversion(space, l.Space), colorspace.NewConversion(l.Space, space)
	// Only the change comes back, so that colors beyond the LUT's gamut are not clipped to it.
	return func(row raster.Row) {
		scratch := raster.Borrow(6, len(row[0]))
		defer scratch.Release()
		before, after := scratch.Row[:3], scratch.Row[3:]
		for c := range before {
			copy(before[c], row[c])
		}
		there.Apply(before[0], before[1], before[2])
		for c := range after {
			copy(after[c], before[c])
		}
		l.apply(after)
		back.Apply(before[0], before[1], before[2])
		back.Apply(after[0], after[1], after[2])
		for c := range after {
			for x, v := range after[c] {
				row[c][x] = raster.Unit(row[c][x] + v - before[c][x])
			}
		}
	}
}

// Converts reports whether colors of a space have to be converted for this LUT.
func (l *LUT) Converts(space *colorspace.Space) bool { return l.Space != nil && !alike(l.Space, space) }

// Sample makes a LUT, with size nodes a side, of anything that changes a picture one pixel at a time.
func Sample(ctx context.Context, size int, space *colorspace.Space, change func(raster.Source) raster.Source) (*LUT, error) {
	l := &LUT{SpaceName: NameOf(space), Space: space, cube: kernel.NewTable(size), cubeDomain: unitDomain}
	changed := change(lattice{size, space})
	return l, readInto(ctx, l.cube, changed, func(x, y int) int { return y*size*size + x })
}

// readInto fills a table from a picture, given the node of each pixel.
func readInto(ctx context.Context, table *kernel.Table, src raster.Source, nodeAt func(x, y int) int) error {
	return raster.EachRow(ctx, src, src.Format().Bounds(), func(y int, row raster.Row) {
		for x := range row[0] {
			node := table.Nodes[4*nodeAt(x, y):]
			node[0], node[1], node[2] = row[0][x], row[1][x], row[2][x]
		}
	})
}

// lattice is a picture of every node's own color, with a row for each blue.
type lattice struct {
	size  int
	space *colorspace.Space
}

func (l lattice) Format() raster.Format {
	return raster.Format{Width: l.size * l.size, Height: l.size, Depth: 16, Space: l.space}
}

func (l lattice) ReadRow(x, y int, row raster.Row) {
	last := float32(l.size - 1)
	for i := range row[0] {
		row[0][i], row[1][i], row[2][i] = float32((x+i)%l.size)/last, float32((x+i)/l.size)/last, float32(y)/last
	}
}

// standards are the spaces that a file can name by a word.
func standards() []*colorspace.Space {
	return []*colorspace.Space{colorspace.SRGB(), colorspace.DisplayP3(), colorspace.AdobeRGB()}
}

// NameOf is a space's usual name, since one space goes by many in profiles.
func NameOf(space *colorspace.Space) string {
	for _, standard := range standards() {
		if alike(space, standard) {
			return standard.Name
		}
	}
	return space.Name
}

// alike allows for the rounding in ICC profiles.
func alike(a, b *colorspace.Space) bool {
	for _, rgb := range [][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.1, 0.1, 0.1}, {0.5, 0.5, 0.5}} {
		if colorspace.DeltaE2000(a.LabFromRGB(rgb), b.LabFromRGB(rgb)) > 0.2 {
			return false
		}
	}
	return true
}
