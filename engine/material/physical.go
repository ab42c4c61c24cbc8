package material

import (
	"context"
	"slices"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// The physical ranges, in working form.
const (
	darkest        = 0.1  // the lightness of charcoal, about 25 in sRGB
	brightest      = 0.97 // fresh snow, and silver
	steepest       = 4    // 76°
	leastRoughness = 0.04
)

func lightnessOf(ctx context.Context, maps *raster.Planes) *raster.Planes {
	out := like(maps, 1)
	eachRow(ctx, maps, func(y int) {
		r, g, b, row := maps.Row(red, y), maps.Row(green, y), maps.Row(blue, y), out.Row(0, y)
		for x := range row {
			row[x] = sqrt(luminance(r[x], g[x], b[x]))
		}
	})
	return out
}

// keepPhysical holds some kinds to the values that real surfaces have.
func keepPhysical(ctx context.Context, maps *raster.Planes, kinds [Kinds]bool) {
	ranges := [...][2]float32{Color: {0, brightest}, Normal: {-steepest, steepest}, Roughness: {leastRoughness, 1}, Metalness: {0, 1}}
	eachRow(ctx, maps, func(y int) {
		values := rowOf(maps, y)
		for kind, within := range ranges {
			if !kinds[kind] {
				continue
			}
			for _, row := range Kind(kind).of(values) {
				for x, v := range row {
					row[x] = clamp(v, within[0], within[1])
				}
			}
		}
		for x := 0; x < maps.Width && kinds[Color]; x++ {
			if lack := darkest*darkest - luminance(values[red][x], values[green][x], values[blue][x]); lack > 0 {
				for _, row := range Color.of(values) {
					row[x] = sqrt(row[x]*row[x] + lack)
				}
			}
		}
	})
}

// metalLightness is the least lightness of a metal. Bare metals reflect at least two fifths of the light, but a set whose own
// metal is darker than that is measured against itself.
func metalLightness(ctx context.Context, maps *raster.Planes) float32 {
	metal := Metalness.in(maps)
	return clamp(float32(inner(ctx, metal, lightnessOf(ctx, maps))/(mean(ctx, metal)+1e-9)), 0.1, 0.65)
}

// tarnish takes metalness away where the color is too dark for a metal: rust, dirt and paint are none.
func tarnish(ctx context.Context, maps *raster.Planes, enough float32) {
	eachRow(ctx, maps, func(y int) {
		v := rowOf(maps, y)
		for x, metal := range v[metalness] {
			v[metalness][x] = min(metal, clamp((sqrt(luminance(v[red][x], v[green][x], v[blue][x]))/enough-0.8)/0.12, 0, 1))
		}
	})
}

func removeMetal(ctx context.Context, maps, cover *raster.Planes) {
	eachRow(ctx, maps, func(y int) {
		metal := maps.Row(metalness, y)
		for x, share := range cover.Row(0, y) {
			metal[x] *= 1 - share
		}
	})
}

// expose brings a photo, in place, within what a surface can reflect, and returns its mean lightness. One that is darker than
// charcoal was underexposed, and blacks below the sheen that every surface has are the camera's.
func expose(ctx context.Context, photo, weights *raster.Planes) float32 {
	const leastMean, mostGain, sheen = 0.24, 3, 0.75 * kernel.Dielectric
	lightness := inner(ctx, lightnessOf(ctx, photo), weights) / (mean(ctx, weights) + 1e-9)
	gain := clamp(float32(leastMean/(lightness+1e-9)), 1, mostGain)
	darks := []float32{1}
	for i := 0; i < len(weights.Channel[0]); i += 1 + len(weights.Channel[0])/4099 {
		if weights.Channel[0][i] > 0.5 {
			darks = append(darks, gain*min(photo.Channel[red][i], photo.Channel[green][i], photo.Channel[blue][i]))
		}
	}
	slices.Sort(darks)
	lift := max(0, sheen-darks[len(darks)/20]*darks[len(darks)/20])
	eachRow(ctx, photo, func(y int) {
		for _, row := range rowOf(photo, y) {
			for x, v := range row {
				row[x] = sqrt(lift + (1-lift)*clamp(gain*gain*v*v, 0, 1))
			}
		}
	})
	return float32(lightness)
}

// forgetFinish draws roughness toward a usual value as far as the colors have changed. A photo says little about roughness,
// and the polish of steel says nothing about the moss that replaces it.
func forgetFinish(ctx context.Context, maps, was *raster.Planes) {
	const usual, most, anotherSubstance = 0.68, 0.7, 0.15 // the last is a distance between colors
	eachRow(ctx, maps, func(y int) {
		now, before := rowOf(maps, y), rowOf(was, y)
		for x, v := range now[roughness] {
			r, g, b := now[red][x]-before[red][x], now[green][x]-before[green][x], now[blue][x]-before[blue][x]
			now[roughness][x] += most * clamp(sqrt(r*r+g*g+b*b)/anotherSubstance, 0, 1) * (usual - v)
		}
	})
}
