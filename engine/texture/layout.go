package texture

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// layout is the picture's large shapes.
type layout struct {
	start *raster.Planes // the coarsest level
	blur  *patch.Resizer
	pull  [3]float32 // the part of its drift that each channel gives back in a step
}

// layoutCell is the size, in pixels, of the smallest shapes that are held. It follows the picture's size, so that a look
// does not depend on it, but leaves a small picture room for some texture.
func layoutCell(width, height int, firmness float64) float64 {
	return max(math.Sqrt(float64(width*height))/32, 12) * math.Pow(4, 1-2*firmness)
}

// newLayout takes the size of a cell in the coarsest level's pixels.
func newLayout(coarsest *raster.Planes, cell float64, settings Settings) *layout {
	// Shapes are seen mostly by their lightness, so color is left freer to follow the examples.
	pull := float32(0.12 * math.Pow(2, 2*settings.Layout-1))
	return &layout{coarsest, patch.NewBlur(coarsest.Width, coarsest.Height, cell/2, settings.Tile), [3]float32{pull, pull / 5, pull / 5}}
}

// hold pulls the coarsest level back toward the start, mostly in its low frequencies. The others get a little of the pull
// too: where one is free, the contrast that the examples ask for gathers in it, as a grid.
func (l *layout) hold(ctx context.Context, coarsest *raster.Planes) error {
	const unblurred = 0.2
	back := patch.Clone(l.start)
	for c, values := range back.Channel {
		for i, v := range coarsest.Channel[c] {
			values[i] = l.pull[c] * (values[i] - v)
		}
	}
	patch.AddScaled(coarsest, unblurred, back)
	return l.blur.Add(ctx, coarsest, back)
}
