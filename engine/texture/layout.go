package texture

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// layout is the picture's large shapes, and its outlines.
type layout struct {
	start    patch.Pyramid
	blur     *patch.Resizer // of the coarsest level
	pull     float32        // the part of their drift that the shapes give back in a step
	outlines [][]float32    // the same for each pixel, at the two levels before the coarsest; nil at others
}

// layoutCell is the size, in pixels, of the smallest shapes that are held. It follows the picture's size, so that a look
// does not depend on it, but leaves a small picture room for some texture.
func layoutCell(width, height int, firmness float64) float64 {
	return max(math.Sqrt(float64(width*height))/32, 12) * math.Pow(4, 1-2*firmness)
}

// newLayout takes the size of a cell in pixels. It does not keep level 0.
func newLayout(start patch.Pyramid, cell float64, settings Settings) *layout {
	last := len(start) - 1
	l := &layout{start: append(patch.Pyramid{nil}, start[1:]...), outlines: make([][]float32, len(start))}
	l.blur = patch.NewBlur(start[last].Width, start[last].Height, math.Ldexp(cell/2, -last), settings.Tile)
	l.pull = float32(0.1 * math.Pow(2, 2*settings.Layout-1))
	for level := max(last-2, 1); level < last; level++ {
		l.outlines[level] = outlines(start[level], l.pull)
	}
	return l
}

// outlines weighs the pixels, up to a most, by how far their edges stand out from the picture's usual grain.
func outlines(lab *raster.Planes, most float32) []float32 {
	contrast := make([]float32, lab.Width*lab.Height)
	for _, values := range lab.Channel {
		for i, mean := range raster.Blur(values, lab.Width, 1.5) {
			contrast[i] += (values[i] - mean) * (values[i] - mean)
		}
	}
	contrast = raster.Blur(contrast, lab.Width, 0.7)
	usual := 0.0
	for _, v := range contrast {
		usual += math.Sqrt(float64(v)) / float64(len(contrast))
	}
	const leastVisible = 0.3 // in CIELAB
	for i, v := range contrast {
		contrast[i] = most * raster.Unit(float32(math.Sqrt(float64(v))/max(usual, leastVisible))-1)
	}
	return contrast
}

// hold pulls a level back toward the start.
func (l *layout) hold(ctx context.Context, level int, picture *raster.Planes) error {
	if level == len(l.start)-1 {
		return l.holdShapes(ctx, picture, l.start[level])
	}
	if weights := l.outlines[level]; weights != nil {
		for c, values := range picture.Channel {
			for i, v := range l.start[level].Channel[c] {
				values[i] += weights[i] * (v - values[i])
			}
		}
	}
	return nil
}

// holdShapes pulls mostly on the low frequencies. The others get a little of it too: where one is free, the contrast that
// the examples ask for gathers in it, as a grid.
func (l *layout) holdShapes(ctx context.Context, picture, start *raster.Planes) error {
	const unblurred = 0.2
	back := patch.Clone(start)
	for c, share := range [3]float32{1, 0.2, 0.2} { // shapes are seen by their lightness, so color is left freer
		for i, v := range picture.Channel[c] {
			back.Channel[c][i] = share * l.pull * (back.Channel[c][i] - v)
		}
	}
	patch.AddScaled(picture, unblurred, back)
	return l.blur.Add(ctx, picture, back)
}
