package material

import (
	"context"
	"math"

	"monge/engine/raster"
)

// mostReliefGain is how far a material's own relief is steepened. Beyond it, what grows is mostly the noise of its file.
const mostReliefGain = 2

// reliefGoal is how steep a region should be.
type reliefGoal struct {
	cover  *raster.Planes // at the size of the slopes
	slopes []float32      // in each octave, the finest first
	least  []float32      // the least gain in each octave, which keeps the material's own forms
	most   float32        // gain
}

// leastGains says how far each octave of a material's own relief may be flattened, the finest first. The larger a form is, and
// the firmer the layout, the more of it stays: bricks stay bricks under a photo of smooth paint.
func leastGains(octaves int, layout float64) []float32 {
	least := make([]float32, octaves)
	for octave := range least {
		least[octave] = float32(min(1, 2*layout*math.Pow(0.7, float64(octaves-1-octave))))
	}
	return least
}

// missingForms is what slopes lack of the original's, if each octave is to keep its least gain. The last is all that is larger.
func missingForms(ctx context.Context, slopes, original *raster.Planes, least []float32) *raster.Planes {
	missing := like(slopes, 2)
	if len(least) > 1 {
		smallSlopes, smallOriginal := halve(ctx, slopes), halve(ctx, original)
		addResized(ctx, missing, missingForms(ctx, smallSlopes, smallOriginal, least[1:]))
		slopes, original = without(ctx, slopes, smallSlopes), without(ctx, original, smallOriginal)
	}
	kept := float32(inner(ctx, slopes, original) / (inner(ctx, original, original) + 1e-12))
	addScaled(ctx, missing, clamp(least[0]-kept, 0, 1), original)
	return missing
}

// reliefChange is what gives each octave of the slopes the steepness that its region's goal asks for. It scales the relief that
// is there, and where that is not enough adds some in which darker is deeper. It treats the finest octave, and recurs.
func reliefChange(ctx context.Context, slopes, lightness *raster.Planes, goals []reliefGoal) *raster.Planes {
	if len(goals[0].slopes) == 0 {
		return like(slopes, 2)
	}
	w, h := slopes.Width, slopes.Height
	smallSlopes, smallLightness := halve(ctx, slopes), halve(ctx, lightness)
	coarser := make([]reliefGoal, len(goals))
	for i, goal := range goals {
		coarser[i] = reliefGoal{halve(ctx, goal.cover), goal.slopes[1:], goal.least[1:], goal.most}
	}
	change := resize(ctx, reliefChange(ctx, smallSlopes, smallLightness, coarser), w, h)
	own, extra := without(ctx, slopes, smallSlopes), slopesOf(ctx, without(ctx, lightness, smallLightness))
	for _, goal := range goals {
		gain, fill := goal.mix(ctx, own, extra)
		eachRow(ctx, change, func(y int) {
			for c := range change.Channel {
				out, a, b := change.Row(c, y), own.Row(c, y), extra.Row(c, y)
				for x, cover := range goal.cover.Row(0, y) {
					out[x] += clamp(cover, 0, 1) * ((gain-1)*a[x] + fill*b[x])
				}
			}
		})
	}
	return change
}

// mix finds the factors with which the two reliefs add up to the finest octave's goal.
func (g reliefGoal) mix(ctx context.Context, own, extra *raster.Planes) (gain, fill float32) {
	sums := total(ctx, own, 4, func(y int, sums []float64) {
		for c := range own.Channel {
			a, b := own.Row(c, y), extra.Row(c, y)
			for x, cover := range g.cover.Row(0, y) {
				cover = clamp(cover, 0, 1)
				sums[0], sums[1] = sums[0]+float64(cover), sums[1]+float64(cover*a[x]*a[x])
				sums[2], sums[3] = sums[2]+float64(cover*a[x]*b[x]), sums[3]+float64(cover*b[x]*b[x])
			}
		}
	})
	const tiny = 1e-9
	area := sums[0] + tiny
	own2, both, extra2 := sums[1]/area+tiny, sums[2]/area, sums[3]/area+1e-7
	gain = clamp(g.slopes[0]/root(own2), g.least[0], g.most)
	lack := float64(g.slopes[0]*g.slopes[0]) - float64(gain*gain)*own2
	if lack <= 0 || gain < g.most {
		return gain, 0
	}
	both *= float64(gain)
	return gain, (root(both*both+extra2*lack) - float32(both)) / float32(extra2)
}
