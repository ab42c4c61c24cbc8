package material

import (
	"context"

	"monge/engine/patch"
	"monge/engine/raster"
)

// area is a Region at the working size.
type area struct {
	Region
	cover    patch.Pyramid  // the areas' covers sum to 1 until a little past their outer border
	measured *raster.Planes // the weights of its statistics
}

func (s *solver) areasOf(ctx context.Context, regions []Region) []*area {
	w, h := s.before.Width, s.before.Height
	areas, all := make([]*area, len(regions)), like(s.before, 1)
	for i, r := range regions {
		areas[i] = &area{Region: r, measured: weightsAt(ctx, r.Cover, w, h)}
		addScaled(ctx, all, 1, areas[i].measured)
	}
	for _, a := range areas {
		cover := like(all, 1)
		eachRow(ctx, cover, func(y int) {
			own, sum, out := a.measured.Row(0, y), all.Row(0, y), cover.Row(0, y)
			for x := range out {
				out[x] = own[x] / max(sum[x], 0.25)
			}
		})
		if a.cover = pyramid(ctx, cover, s.levels()); a.Measured != nil {
			a.measured = weightsAt(ctx, a.Measured, w, h)
		}
	}
	return areas
}

// weightsAt brings weights to a size. Nil stands for 1 everywhere.
func weightsAt(ctx context.Context, weights *raster.Planes, w, h int) *raster.Planes {
	out := raster.NewPlanes(w, h, 1)
	if weights != nil {
		out = resize(ctx, weights, w, h)
	}
	eachRow(ctx, out, func(y int) {
		row := out.Row(0, y)
		for x, v := range row {
			if row[x] = clamp(v, 0, 1); weights == nil {
				row[x] = 1
			}
		}
	})
	return out
}

// restoreOutside takes back what has spread beyond the areas.
func restoreOutside(ctx context.Context, maps, from *raster.Planes, areas []*area) {
	eachRow(ctx, maps, func(y int) {
		for x := range maps.Width {
			outside, i := float32(1), y*maps.Width+x
			for _, a := range areas {
				outside -= a.cover[0].Channel[0][i]
			}
			for c := 0; c < channels && outside > 1e-4; c++ {
				maps.Channel[c][i] += outside * (from.Channel[c][i] - maps.Channel[c][i])
			}
		}
	})
}
