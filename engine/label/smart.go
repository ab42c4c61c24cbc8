package label

import (
	"context"
	"slices"
)

// grow spreads a scribble over its region. It only ever adds to the layer.
func (c *canvas) grow(ctx context.Context, g *guide, scribble stamp, layer int) error {
	gr := c.survey(g, scribble, layer)
	if !slices.Contains(gr.seed, true) {
		return nil
	}
	chosen, err := gr.choose(ctx)
	if err != nil {
		return err
	}
	region := g.stampOf(chosen)
	if err := region.snap(ctx, g, g.snapRadius(), true); err != nil {
		return err
	}
	c.fill(g, region, layer)
	// Between this region and another label, nothing stays unlabeled.
	region.each(g, func(i int, _ float32) {
		if k := gr.of[i]; chosen[k] || gr.foreign[k] > 0.5 {
			if labeled := c.labeled(i); labeled > 0 && labeled < 255 {
				c.rescale(i, -1, labeled, 255)
			}
		}
	})
	return nil
}

// survey finds what lies on each patch.
func (c *canvas) survey(g *guide, scribble stamp, layer int) *growth {
	p := g.patches()
	n := len(p.all)
	gr := &growth{p, make([]bool, n), make([]bool, n), make([]float32, n), make([]float32, n)}
	scribbled, pinned := make([]float32, n), make([]float32, n)
	scribble.each(g, func(i int, alpha float32) { scribbled[p.of[i]] += alpha })
	for l, amounts := range c.layers {
		into := gr.foreign
		if l == layer {
			into = gr.own
		}
		for i, v := range amounts {
			if v >= 128 {
				into[p.of[i]]++
			}
		}
	}
	for i, is := range c.pinned {
		if is && c.layers[layer][i] < 128 {
			pinned[p.of[i]]++
		}
	}
	for k, patch := range p.all {
		for _, amounts := range [...][]float32{scribbled, pinned, gr.own, gr.foreign} {
			amounts[k] /= max(patch.area, 1)
		}
	}
	most, overruling := slices.Max(scribbled), 0
	for k := range n {
		gr.seed[k] = scribbled[k] > most/3
		gr.barred[k] = pinned[k] > 0.25 && !gr.seed[k]
		if gr.seed[k] && pinned[k] > 0.9 {
			overruling++
		} else if gr.seed[k] {
			overruling--
		}
	}
	if overruling > 0 { // a scribble on top of earlier painting means to replace it
		clear(gr.barred)
	}
	return gr
}

// stampOf covers some patches, with room around them for snapping.
func (g *guide) stampOf(chosen []bool) stamp {
	p := g.patches()
	var s stamp
	for k, patch := range p.all {
		if chosen[k] {
			s.rect = s.rect.Union(around(int(patch.x), int(patch.y), 3*int(p.size)+2*g.snapRadius(), g.bounds()))
		}
	}
	s.alpha = make([]float32, s.rect.Dx()*s.rect.Dy())
	for y := range s.rect.Dy() {
		for x, k := range p.of[(s.rect.Min.Y+y)*g.width+s.rect.Min.X:][:s.rect.Dx()] {
			if chosen[k] {
				s.alpha[y*s.rect.Dx()+x] = 1
			}
		}
	}
	return s
}
