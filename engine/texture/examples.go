package texture

import (
	"context"
	"math"
	"slices"

	"monge/engine/kernel"
	"monge/engine/parallel"
	"monge/engine/patch"
	"monge/engine/raster"
)

// examples gives each example its pyramid. Together they get at most twice the pixels of a large picture.
func (p Problem) examples(ctx context.Context, scale float64, levels int) (examples []patch.Example, err error) {
	pixels := p.Start.Format().Width * p.Start.Format().Height
	for _, e := range p.Examples {
		pyramid, err := e.pyramid(ctx, scale*e.fit(pixels), levels, max(2*pixels, 16<<20)/len(p.Examples))
		if err != nil {
			return nil, err
		}
		examples = append(examples, patch.Example{Pyramid: pyramid, Mask: e.mask(), Weight: e.Weight})
	}
	return examples, nil
}

// mask stays well inside the cover, unless that would lose half of it. Borders are drawn loosely, and the few treetops in
// a label of sky would come back as specks.
func (e Example) mask() *patch.Mask {
	if e.Cover == nil {
		return nil
	}
	weights := e.Cover.Channel[0]
	deep, surplus := raster.Blur(weights, e.Cover.Width, float64(max(e.Cover.Width, e.Cover.Height))/150), 0.0
	for i, v := range deep {
		deep[i] = min(weights[i], raster.Unit(50*v-48))
		surplus += float64(2*deep[i] - weights[i])
	}
	if surplus > 0 {
		weights = deep
	}
	return patch.NewMask(e.Cover.Width, e.Cover.Height, weights)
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
	reduced := e.Picture.Scaled(min(width, e.Format.Width), min(height, e.Format.Height))
	lab, err := toLab(ctx, reduced, reduced.Format().Bounds())
	if err != nil {
		return nil, err
	}
	if lab, err = patch.Resize(ctx, lab, width, height, false); err != nil {
		return nil, err
	}
	pyramid, err := patch.NewPyramid(ctx, lab, levels-skipped, false)
	return append(make(patch.Pyramid, skipped), pyramid...), err
}

// confine keeps each channel within the examples' range. No direction points where they are flat, so the steps leave
// a trace there: color, say, in what should be gray.
func confine(ctx context.Context, lab *raster.Planes, examples []patch.Example) error {
	return parallel.Try(ctx, len(lab.Channel), func(_, c int) error {
		least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for _, e := range examples {
			finest := slices.IndexFunc(e.Pyramid, func(p *raster.Planes) bool { return p != nil })
			lo, hi := kernel.Extremes(e.Pyramid[finest].Channel[c])
			least, most = min(least, lo), max(most, hi)
		}
		for i, v := range lab.Channel[c] {
			if v < least {
				lab.Channel[c][i] = least
			} else if v > most {
				lab.Channel[c][i] = most
			}
		}
		return nil
	})
}
