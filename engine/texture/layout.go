package texture

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// layout is the picture's large shapes.
type layout struct {
	shapes *raster.Planes
	pull   [3]float32 // the part of its drift that each channel gives back in a step
	wrap   bool
}

// newLayout shrinks the coarsest level to the given number of cells.
func newLayout(ctx context.Context, coarsest *raster.Planes, across, down float64, settings Settings) (*layout, error) {
	// Shapes are seen mostly by their lightness, so color is left freer to follow the examples.
	pull := float32(0.15 * math.Pow(4, 2*settings.Layout-1))
	width, height := min(int(math.Ceil(across)), coarsest.Width), min(int(math.Ceil(down)), coarsest.Height)
	shapes, err := patch.Resize(ctx, coarsest, width, height, settings.Tile)
	return &layout{shapes, [3]float32{pull, pull * pull, pull * pull}, settings.Tile}, err
}

// hold pulls the coarsest level back toward the shapes.
func (l *layout) hold(ctx context.Context, coarsest *raster.Planes) error {
	drift, err := patch.Resize(ctx, patch.Clone(coarsest), l.shapes.Width, l.shapes.Height, l.wrap)
	if err != nil {
		return err
	}
	for c, values := range drift.Channel {
		for i, v := range values {
			values[i] = l.pull[c] * (l.shapes.Channel[c][i] - v)
		}
	}
	return patch.NewResizer(drift.Width, drift.Height, coarsest.Width, coarsest.Height, l.wrap).Add(ctx, coarsest, drift)
}
