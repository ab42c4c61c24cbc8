package score

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"monge/engine/measure"
	"monge/engine/raster"
)

// Linear is the usual color transfer, to compare with: the linear Monge-Kantorovich map of Pitié and Kokaram (MKL), in RGB.
func Linear(ctx context.Context, image, reference raster.Source) (raster.Source, error) {
	var planes [2]*raster.Planes
	for i, src := range []raster.Source{image, reference} {
		var err error
		if planes[i], err = raster.Shrink(ctx, src, src.Format().Width, src.Format().Height); err != nil {
			return nil, err
		}
	}
	fromMean, from := Colors(planes[0], nil).Moments()
	toMean, to := Colors(planes[1], nil).Moments()
	matrix, out := mat.DenseCopyOf(measure.GaussianMap(from, to, 1e-6)), planes[0]
	for i := range out.Width * out.Height {
		color := colorAt(out, i)
		floats.Sub(color[:], fromMean)
		for c, mean := range toMean {
			out.Channel[c][i] = float32(min(max(mean+floats.Dot(matrix.RawRowView(c), color[:]), 0), 1))
		}
	}
	return out.Source(image.Format()), nil
}
