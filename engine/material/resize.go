package material

import (
	"context"

	"monge/engine/patch"
	"monge/engine/raster"
)

// resize gives a tile another size. Like eachRow, it falls through after a cancellation.
func resize(ctx context.Context, p *raster.Planes, w, h int) *raster.Planes {
	out := raster.NewPlanes(w, h, len(p.Channel))
	addResized(ctx, out, p)
	return out
}

// addResized adds q to p, at p's size.
func addResized(ctx context.Context, p, q *raster.Planes) {
	_ = patch.NewResizer(q.Width, q.Height, p.Width, p.Height, true).Add(ctx, p, q)
}

// pyramid keeps p as its level 0.
func pyramid(ctx context.Context, p *raster.Planes, levels int) patch.Pyramid {
	all := patch.Pyramid{p}
	for len(all) < levels {
		all = append(all, halve(ctx, all[len(all)-1]))
	}
	return all
}

func halve(ctx context.Context, p *raster.Planes) *raster.Planes {
	return resize(ctx, p, (p.Width+1)/2, (p.Height+1)/2)
}

// without is p less a smaller copy of it: its finest detail.
func without(ctx context.Context, p, smaller *raster.Planes) *raster.Planes {
	out := clone(ctx, p)
	addResized(ctx, out, times(ctx, -1, smaller))
	return out
}

// soften keeps only what survives a reduction by the factor.
func soften(ctx context.Context, p *raster.Planes, factor int) *raster.Planes {
	return resize(ctx, resize(ctx, p, (p.Width+factor-1)/factor, (p.Height+factor-1)/factor), p.Width, p.Height)
}

// rowOf views row y of every channel.
func rowOf(p *raster.Planes, y int) [][]float32 {
	row := make([][]float32, len(p.Channel))
	for c := range row {
		row[c] = p.Row(c, y)
	}
	return row
}
