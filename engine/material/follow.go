package material

import (
	"context"
	"math"

	"monge/engine/raster"
)

const (
	// usualDepth is the depth that a height map's range stands for, as a fraction of the tile, where its normals do not tell.
	usualDepth = 0.04
	// exactCycles integrate slopes to about a thousandth.
	exactCycles = 4
)

// followNormals changes height and occlusion, unless locked, by as much as the change of the normals implies.
// Both keep whatever else their maker put in them.
func followNormals(ctx context.Context, before, after *raster.Planes, follow [Kinds]bool) {
	if !follow[Height] && !follow[Occlusion] {
		return
	}
	rise := integrate(ctx, difference(ctx, Normal.in(after), Normal.in(before)), exactCycles)
	if follow[Height] {
		addWithin(ctx, Height.in(after), fitting(Height.in(after), heightPerPixel(ctx, before), rise), rise)
	}
	if follow[Occlusion] && ctx.Err() == nil {
		relief := integrate(ctx, Normal.in(before), exactCycles)
		was := hollowness(ctx, relief)
		addScaled(ctx, relief, 1, rise)
		shade := shadePerHollowness(ctx, Occlusion.in(before), was)
		addScaled(ctx, Occlusion.in(after), -shade, difference(ctx, hollowness(ctx, relief), was))
	}
}

// heightPerPixel is the height map's unit, found by comparing its slopes with the normals. It is done at a small size, where
// the steps of an 8-bit map have averaged out, and falls back on usualDepth as far as the two maps are unrelated.
func heightPerPixel(ctx context.Context, maps *raster.Planes) float32 {
	w, h := raster.FitWithin(maps.Width, maps.Height, 128*128)
	normals, heights := resize(ctx, Normal.in(maps), w, h), slopesOf(ctx, resize(ctx, Height.in(maps), w, h))
	both, normal2, height2 := inner(ctx, normals, heights), inner(ctx, normals, normals), inner(ctx, heights, heights)
	usual := 1 / (usualDepth * float32(max(maps.Width, maps.Height)))
	if both <= 0 || both*both < 0.25*normal2*height2 {
		return usual
	}
	return clamp(root(height2/normal2)*float32(w)/float32(maps.Width), usual/8, usual*4)
}

// fitting lowers the factor of a change until it takes hardly any of the values out of [0, 1].
func fitting(values *raster.Planes, factor float32, change *raster.Planes) float32 {
	all, stride := values.Channel[0], 1+len(values.Channel[0])/8191
	for range 8 {
		outside := 0
		for i := 0; i < len(all); i += stride {
			if v := all[i] + factor*change.Channel[0][i]; v < -0.02 || v > 1.02 {
				outside++
			}
		}
		if 100*outside*stride < len(all) {
			break
		}
		factor *= 0.8
	}
	return factor
}

// addWithin adds factor times change to values in [0, 1]. The nearer they come to either end the less they move, so that no
// peak is cut flat.
func addWithin(ctx context.Context, values *raster.Planes, factor float32, change *raster.Planes) {
	eachRow(ctx, values, func(y int) {
		row := values.Row(0, y)
		for x, d := range change.Row(0, y) {
			d *= factor
			room := clamp(row[x], 0, 1)
			if d > 0 {
				room = 1 - room
			}
			row[x] += d * room / sqrt(room*room+d*d+1e-12)
		}
	})
}

// hollowness measures how much of the sky a relief hides from each point: the mean, over three distances, of the slope up
// to its surroundings.
func hollowness(ctx context.Context, relief *raster.Planes) *raster.Planes {
	out := like(relief, 1)
	for _, share := range []int{256, 64, 16} {
		reach := max(2, max(relief.Width, relief.Height)/share)
		surroundings := soften(ctx, relief, reach)
		eachRow(ctx, relief, func(y int) {
			own, sum := relief.Row(0, y), out.Row(0, y)
			for x, level := range surroundings.Row(0, y) {
				sum[x] += clamp(2*(level-own[x])/float32(reach), 0, 1) / 3
			}
		})
	}
	return out
}

// shadePerHollowness is how strongly the occlusion map darkens the hollows that it has, drawn toward a usual value.
func shadePerHollowness(ctx context.Context, occlusion, hollow *raster.Planes) float32 {
	const usual, doubt = 2, 1e-5
	covariance := inner(ctx, occlusion, hollow) - mean(ctx, occlusion)*mean(ctx, hollow)
	variance := inner(ctx, hollow, hollow) - math.Pow(mean(ctx, hollow), 2)
	return clamp(float32((usual*doubt-covariance)/(variance+doubt)), 0.5, 6)
}
