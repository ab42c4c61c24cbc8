package material

import (
	"context"

	"monge/engine/raster"
)

// mostReliefGain is how far a material's own relief is steepened. Beyond it, what grows is mostly the noise of its file.
const mostReliefGain = 2

// reliefGoal is how steep a region should be.
type reliefGoal struct {
	cover  *raster.Planes // at the size of the slopes
	slopes []float32      // in each octave, the finest first
	most   float32        // gain
}

// reliefChange is what gives each octave of the slopes the steepness that its region's goal asks for. It scales the relief that
// is there, and where that is not enough adds some in which darker is deeper. It treats the finest octave, and recurs.
func reliefChange(ctx context.Context, slopes, lightness *raster.Planes, goals []reliefGoal) *raster.Planes {
	if len(goals[0].slopes) == 0 || ctx.Err() != nil {
		return like(slopes, 2)
	}
	w, h := slopes.Width, slopes.Height
	smallSlopes, smallLightness := halve(ctx, slopes), halve(ctx, lightness)
	coarser := make([]reliefGoal, len(goals))
	for i, goal := range goals {
		coarser[i] = reliefGoal{halve(ctx, goal.cover), goal.slopes[1:], goal.most}
	}
	change := resize(ctx, reliefChange(ctx, smallSlopes, smallLightness, coarser), w, h)
	own, extra := without(ctx, slopes, smallSlopes), slopesOf(ctx, without(ctx, lightness, smallLightness))
	for _, goal := range goals {
		gain, fill := goal.mix(ctx, own, extra)
		addCovered(ctx, change, gain-1, own, goal.cover)
		addCovered(ctx, change, fill, extra, goal.cover)
	}
	return change
}

// mix finds the factors with which the two reliefs add up to the finest octave's goal.
func (g reliefGoal) mix(ctx context.Context, own, extra *raster.Planes) (gain, fill float32) {
	own2, both, extra2 := products(ctx, own, extra, g.cover)
	own2, extra2 = own2+1e-9, extra2+1e-7
	gain = min(g.slopes[0]/root(own2), g.most)
	lack := float64(g.slopes[0]*g.slopes[0]) - float64(gain*gain)*own2
	if lack <= 0 || gain < g.most {
		return gain, 0
	}
	both *= float64(gain)
	return gain, (root(both*both+extra2*lack) - float32(both)) / float32(extra2)
}
