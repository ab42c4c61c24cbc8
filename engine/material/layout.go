package material

import (
	"context"
	"math"

	"monge/engine/raster"
)

// layout holds a material's large shapes to those that it started with. Their mean and, within bounds, their contrast are
// left to the examples.
type layout struct {
	shapes        *raster.Planes   // the start, shrunk
	covers        []*raster.Planes // of the areas, at that size
	leastContrast float32
}

func newLayout(ctx context.Context, start *raster.Planes, areas []*area, firmness float64) layout {
	cells := 8 * math.Pow(16, firmness) // along the longer side
	w, h := scaled(start.Width, start.Height, min(0.25, cells/float64(max(start.Width, start.Height))))
	l := layout{shapes: resize(ctx, pick(start, 0, height), w, h), leastContrast: 0.8 * float32(firmness)}
	for _, a := range areas {
		l.covers = append(l.covers, resize(ctx, a.cover[0], w, h))
	}
	return l
}

func (l layout) apply(ctx context.Context, maps *raster.Planes) {
	maps = pick(maps, 0, height)
	now := resize(ctx, maps, l.shapes.Width, l.shapes.Height)
	back := like(now, height)
	for _, cover := range l.covers {
		for kind := range Height {
			l.pullBack(kind, kind.of(back.Channel), kind.of(now.Channel), kind.of(l.shapes.Channel), cover.Channel[0])
		}
	}
	addResized(ctx, maps, back)
}

// pullBack adds to back the way from now to the nearest multiple of the shapes, around their means, within one area.
func (l layout) pullBack(kind Kind, back, now, shapes [][]float32, cover []float32) {
	meanOf := func(values []float32) float32 {
		sum, weight := 0.0, 1e-9
		for i, share := range cover {
			sum, weight = sum+float64(share*values[i]), weight+float64(share)
		}
		return float32(sum / weight)
	}
	var means [3][2]float32
	both, square := 0.0, 1e-9
	for c := range now {
		means[c] = [2]float32{meanOf(now[c]), meanOf(shapes[c])}
		for i, share := range cover {
			shape := shapes[c][i] - means[c][1]
			both, square = both+float64(share*shape*(now[c][i]-means[c][0])), square+float64(share*shape*shape)
		}
	}
	contrast := clamp(float32(both/square), l.leastContrast, 2)
	for c := range now {
		if kind == Normal { // a region must not tilt as a whole
			means[c][0] = means[c][1]
		}
		for i, share := range cover {
			back[c][i] += share * (contrast*(shapes[c][i]-means[c][1]) - (now[c][i] - means[c][0]))
		}
	}
}

// missingForms is what slopes lack of the original's forms, in each area. Of the largest, all stays at the usual firmness, and
// of each finer octave seven tenths as much: bricks stay bricks under a photo of smooth paint. It treats the finest, and recurs.
func missingForms(ctx context.Context, slopes, original *raster.Planes, covers []*raster.Planes, octaves int, firmness float64) *raster.Planes {
	missing := like(slopes, 2)
	if octaves > 1 && ctx.Err() == nil {
		smallSlopes, smallOriginal, smallCovers := halve(ctx, slopes), halve(ctx, original), make([]*raster.Planes, len(covers))
		for i, cover := range covers {
			smallCovers[i] = halve(ctx, cover)
		}
		addResized(ctx, missing, missingForms(ctx, smallSlopes, smallOriginal, smallCovers, octaves-1, firmness))
		slopes, original = without(ctx, slopes, smallSlopes), without(ctx, original, smallOriginal)
	}
	least := min(1, 2*firmness*math.Pow(0.7, float64(octaves-1)))
	for _, cover := range covers {
		_, both, own := products(ctx, slopes, original, cover)
		addCovered(ctx, missing, float32(min(max(least-both/(own+1e-12), 0), 1)), original, cover)
	}
	return missing
}
