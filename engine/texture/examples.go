package texture

import (
	"context"
	"math"

	"monge/engine/patch"
	"monge/engine/raster"
)

// patchRegions prepares each reference once, however many regions use it.
func patchRegions(ctx context.Context, problem Problem, scale float64, levels int) ([]patch.Region, error) {
	pyramids := map[*raster.Pyramid]patch.Pyramid{}
	for _, r := range problem.Regions {
		for _, e := range r.Examples {
			pyramids[e.Picture] = nil
		}
	}
	format := problem.Start.Format()
	pixels := format.Width * format.Height
	budget := max(2*pixels, 16<<20) / max(len(pyramids), 1)
	regions := make([]patch.Region, len(problem.Regions))
	for i, r := range problem.Regions {
		regions[i].Mask = r.Mask
		for _, e := range r.Examples {
			if pyramids[e.Picture] == nil {
				pyramid, err := e.pyramid(ctx, scale*e.fit(pixels), levels, budget)
				if err != nil {
					return nil, err
				}
				pyramids[e.Picture] = pyramid
			}
			regions[i].Examples = append(regions[i].Examples, patch.Example{Pyramid: pyramids[e.Picture], Mask: e.Mask, Weight: e.Weight})
		}
	}
	return regions, nil
}

// fit is the example's scale by default: it keeps its own pixels, unless it has more of them than the picture.
func (e Example) fit(pixels int) float64 {
	return min(1, math.Sqrt(float64(pixels)/float64(e.Format.Width*e.Format.Height)))
}

// pyramid gives the example at a scale, without the levels that have more pixels than the budget.
func (e Example) pyramid(ctx context.Context, scale float64, levels, budget int) (patch.Pyramid, error) {
	scaled := func(size int) int { return max(1, int(math.Round(scale*float64(size)))) }
	width, height, skipped := scaled(e.Format.Width), scaled(e.Format.Height), 0
	for ; width*height > budget; skipped++ {
		width, height = patch.Size(width, height, 1)
	}
	lab, err := toLab(ctx, e.Picture.Scaled(min(width, e.Format.Width), min(height, e.Format.Height)))
	if err != nil {
		return nil, err
	}
	if lab, err = patch.Resize(ctx, lab, width, height, false); err != nil {
		return nil, err
	}
	pyramid, err := patch.NewPyramid(ctx, lab, levels-skipped, false)
	return append(make(patch.Pyramid, skipped), pyramid...), err
}
