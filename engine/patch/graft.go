package patch

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"monge/engine/kernel"
	"monge/engine/raster"
)

const (
	block       = 2 * side // the width and height of what a patch covers at the next finer level
	blockStride = 3        // in patches
	donorCount  = 8192
	choices     = 1024 // of donors, for one block
)

// fade is a block's weight along one axis.
var fade = [block]float32{0.2, 0.55, 0.85, 1, 1, 1, 1, 0.85, 0.55, 0.2}

// Graft gives a picture a good start at a level other than the coarsest. Each part takes the finest detail of a place in
// the examples that looks like it at the next level. Of the picture's own finest detail, the part keep stays.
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
	g := graft{edges: m.edges(), picture: picture, coarse: l.coarse, energy: make([]float32, picture.Width*picture.Height), details: map[*raster.Planes]*raster.Planes{}}
	regions := slices.DeleteFunc(slices.Clone(above.regions), func(r *region) bool {
		return slices.ContainsFunc(r.examples, func(e example) bool { return e.pyramid[index] == nil })
	})
	for _, r := range regions {
		if err := eachRun(ctx, &r.moved, l.coarse.Height, func(_ int, at run) { g.cover(at) }); err != nil {
			return err
		}
	}
	if err := g.makeRoom(ctx, l.up, keep); err != nil {
		return err
	}
	for _, r := range regions {
		donors, err := g.donors(ctx, r, index, m.random)
		if err != nil {
			return err
		}
		seed := m.random.Uint64()
		err = eachRun(ctx, &r.moved, l.coarse.Height, func(_ int, at run) {
			g.paste(at, donors, rand.New(rand.NewPCG(seed, uint64(at.y)<<32|uint64(at.x))))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

type graft struct {
	edges
	picture, coarse *raster.Planes
	energy          []float32                         // the sum of the squared weights of the blocks over each pixel
	details         map[*raster.Planes]*raster.Planes // of each example's level
}

// places are the columns of a run's patches that get a block.
func (g *graft) places(at run) (columns []int) {
	if at.y%blockStride != 0 {
		return nil
	}
	for x := -(at.y / blockStride % blockStride); x < at.n+blockStride-1; x += blockStride {
		columns = append(columns, at.x+min(max(x, 0), at.n-1))
	}
	return slices.Compact(columns)
}

// under lists the pixels, along an axis of some size, of the block under a patch of the next level.
func (e edges) under(center, size int) (pixels [block]int) {
	half := (size + 1) / 2
	first := ((2*center+1)*size+half)/(2*half) - block/2
	for i := range pixels {
		pixels[i] = e.fold(first+i, size)
	}
	return pixels
}

func (g *graft) cover(at run) {
	rows := g.under(at.y, g.picture.Height)
	for _, center := range g.places(at) {
		columns := g.under(center, g.picture.Width)
		for dy, y := range rows {
			for dx, x := range columns {
				g.energy[y*g.picture.Width+x] += fade[dy] * fade[dy] * fade[dx] * fade[dx]
			}
		}
	}
}

// makeRoom fades the picture's own detail under the blocks.
func (g *graft) makeRoom(ctx context.Context, up *Resizer, keep float32) error {
	return eachRow(ctx, g.picture, func(y int, row raster.Row) {
		smooth := raster.Borrow(len(row), g.picture.Width)
		defer smooth.Release()
		up.Row(smooth.Row, g.coarse, 0, y)
		for x, energy := range g.energy[y*g.picture.Width:][:g.picture.Width] {
			if energy > 0 {
				for c, values := range row {
					values[x] += (1 - keep) * (smooth.Row[c][x] - values[x])
				}
			}
		}
	})
}

// donors are patches of a region's examples, in random order.
type donors struct {
	places []donor
	// A column for each. Its product with a patch and a last 1 rises as their whitened distance falls.
	scores []float32
}

type donor struct {
	detail *raster.Planes
	x, y   int // at the next level
}

func (g *graft) donors(ctx context.Context, r *region, index int, random *rand.Rand) (*donors, error) {
	d, dim := new(donors), r.basis.dim
	var patches []float32
	for _, at := range pick(r.examples, donorCount, random) {
		fine := at.from.pyramid[index]
		if g.details[fine] == nil {
			detail, coarse := raster.NewPlanes(fine.Width, fine.Height, len(fine.Channel)), at.from.planes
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
			g.details[fine] = detail
		}
		d.places, patches = append(d.places, donor{g.details[fine], at.x, at.y}), g.appendPatch(patches, at.from.planes, at.x, at.y)
	}
	whitened := product(patches, r.basis.whiten)
	d.scores = transposed(product(whitened, r.basis.whiten), dim)
	for j := range donorCount {
		squared := float32(0)
		for _, v := range whitened[j*dim:][:dim] {
			squared += v * v
		}
		d.scores = append(d.scores, -squared/2)
	}
	return d, nil
}

// paste adds the blocks of a run. Each group of them chooses among a different stretch of the donors, which keeps like
// places from all taking the same one.
func (g *graft) paste(at run, d *donors, random *rand.Rand) {
	const group = 3
	columns := g.places(at)
	if columns == nil {
		return
	}
	var patches []float32
	rows, scores := rowsOf(d.scores, len(d.places)), make([]float32, group*choices)
	rows.Width = choices
	for columns := range slices.Chunk(columns, group) {
		patches = patches[:0]
		for _, x := range columns {
			patches = append(g.appendPatch(patches, g.coarse, x, at.y), 1)
		}
		first := random.IntN(len(d.places) - choices + 1)
		rows.Values = d.scores[first:]
		kernel.Multiply(scores, choices, patches, rows)
		for i, x := range columns {
			own := scores[i*choices:][:choices]
			_, best := kernel.Extremes(own)
			g.add(x, at.y, d.places[first+max(0, slices.Index(own, best))])
		}
	}
}

// add blends a block in so that overlapping detail keeps its contrast.
func (g *graft) add(x, y int, from donor) {
	columns, rows := g.under(x, g.picture.Width), g.under(y, g.picture.Height)
	fromColumns, fromRows := edges{}.under(from.x, from.detail.Width), edges{}.under(from.y, from.detail.Height)
	for dy, y := range rows {
		for dx, x := range columns {
			i, source := y*g.picture.Width+x, fromRows[dy]*from.detail.Width+fromColumns[dx]
			weight := fade[dy] * fade[dx] / float32(math.Sqrt(float64(g.energy[i])))
			for c, values := range g.picture.Channel {
				values[i] += weight * from.detail.Channel[c][source]
			}
		}
	}
}
