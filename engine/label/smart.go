package label

import (
	"context"
	"image"
	"math"
)

// growth is one smart stroke at work. It chooses patches by graph cuts, in the manner of GrabCut: those that look more like
// the scribble than like the remainder of the picture, inside a short outline that runs along edges.
type growth struct {
	*patches
	// How much of each patch lies under the scribble, in its label, in another, and under an earlier stroke of another or of the eraser.
	scribbled, own, foreign, barred []float32
}

// grow spreads a scribble over its region. It only ever adds to the layer.
func (c *canvas) grow(ctx context.Context, g *guide, scribble stamp, layer int) error {
	gr := c.survey(g, scribble, layer)
	chosen, err := gr.choose(ctx)
	if err != nil {
		return err
	}
	region := gr.stampOf(g, chosen)
	if err := region.snap(ctx, g, g.snapRadius(), true); err != nil {
		return err
	}
	scribble.each(g, func(i int, _ float32) { c.pinned[i] = c.pinned[i] && c.layers[layer][i] >= 128 })
	c.fill(g, region, layer)
	c.closeGaps(g, region, func(i int) bool { k := gr.of[i]; return chosen[k] || gr.foreign[k] > 0.5 })
	return nil
}

func (c *canvas) survey(g *guide, scribble stamp, layer int) *growth {
	p := g.patches()
	n := len(p.all)
	gr := &growth{p, make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
	scribble.each(g, func(i int, alpha float32) { gr.scribbled[p.of[i]] += alpha })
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
			gr.barred[p.of[i]]++
		}
	}
	for k, patch := range p.all {
		for _, amounts := range [][]float32{gr.scribbled, gr.own, gr.foreign, gr.barred} {
			amounts[k] /= max(patch.area, 1)
		}
	}
	return gr
}

func (gr *growth) choose(ctx context.Context) ([]bool, error) {
	const certain = 1000
	rounds := int(float32(5))
	costs, pull := gr.costs(), gr.pull()
	chosen, gains := make([]bool, len(gr.all)), make([]float32, len(gr.all))
	scribble := gr.looks.density(func(k int) float32 { return gr.scribbled[k] * gr.all[k].area })
	barred := gr.looks.density(func(k int) float32 { return gr.barred[k] * gr.all[k].area })
	floor, free, bw := float32(0.002), float32(0.3), float32(0.3)
	for range rounds {
		inside := gr.looks.density(func(k int) float32 {
			if chosen[k] {
				return gr.all[k].area
			}
			return gr.scribbled[k] * gr.all[k].area
		})
		outside := gr.looks.density(func(k int) float32 {
			if chosen[k] {
				return 0
			}
			return gr.all[k].area * (1 - gr.own[k]) * (free + gr.foreign[k])
		})
		for k, patch := range gr.all {
			odds := (floor + (scribble[k]+inside[k])/2) / (floor + outside[k] + bw*barred[k])
			gains[k] = (float32(math.Log(float64(odds))) + pull[k]) * patch.area / (gr.size * gr.size)
			switch {
			case gr.isSeed(k):
				gains[k] = certain
			case gr.barred[k] > 0.3:
				gains[k] = -certain
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		chosen = gr.attached(minimumCut(gains, gr.links, costs))
	}
	return chosen, nil
}

func (gr *growth) isSeed(k int) bool { return gr.scribbled[k] >= gr.seedLevel() }

func (gr *growth) seedLevel() float32 { return 0.25 }

// costs prices an outline along each link: dear through even areas, and nearly free along edges.
func (gr *growth) costs() []float32 {
	costs := make([]float32, len(gr.links))
	lambda, t1, t2, base := float32(12), float32(0.1), float32(0.04), float32(0.03)
	for k, l := range gr.links {
		edge := max(0, l.contrast-min(gr.all[l.a].roughness, gr.all[l.b].roughness))
		even := likeness(gr.looks.of[l.a].difference(gr.looks.of[l.b])/(t1*t1)+edge*edge/(t2*t2), 1)
		costs[k] = l.length / gr.size * lambda * (base + even)
	}
	return costs
}

// pull favors the patches near the scribble. A long scribble reaches across the picture, and a dab stays local.
func (gr *growth) pull() []float32 {
	var seeds []patch
	var box image.Rectangle
	for k, p := range gr.all {
		if gr.isSeed(k) {
			seeds = append(seeds, p)
			box = box.Union(image.Rect(int(p.x), int(p.y), int(p.x)+1, int(p.y)+1))
		}
	}
	reach := float32(1)*root(float32(box.Dx()*box.Dx()+box.Dy()*box.Dy())) + 8*gr.size
	near, fall, fo := float32(1), float32(1.5), float32(0.5)
	pull := make([]float32, len(gr.all))
	for k, p := range gr.all {
		least := float32(math.MaxFloat32)
		for _, s := range seeds {
			if d := (s.x-p.x)*(s.x-p.x) + (s.y-p.y)*(s.y-p.y); d < least {
				least = d
			}
		}
		pull[k] = near - fall*root(least)/reach - fo*gr.foreign[k]
	}
	return pull
}

// attached keeps the chosen patches that are joined to the scribble, and small islands of them, such as sky through an arch.
func (gr *growth) attached(chosen []bool) []bool {
	const largestIsland = 0.1
	parent := make([]int32, len(chosen))
	for k := range parent {
		parent[k] = int32(k)
	}
	find := func(k int32) int32 {
		for ; parent[k] != k; k = parent[k] {
			parent[k] = parent[parent[k]]
		}
		return k
	}
	for _, l := range gr.links {
		if chosen[l.a] && chosen[l.b] {
			parent[find(l.a)] = find(l.b)
		}
	}
	area, seeded := make([]float32, len(chosen)), make([]bool, len(chosen))
	for k, patch := range gr.all {
		piece := find(int32(k))
		area[piece] += patch.area
		seeded[piece] = seeded[piece] || gr.isSeed(k)
	}
	mainland := float32(0)
	for piece, is := range seeded {
		if is {
			mainland += area[piece]
		}
	}
	for k := range chosen {
		piece := find(int32(k))
		chosen[k] = chosen[k] && (seeded[piece] || area[piece] < float32(largestIsland)*mainland && gr.foreign[k] < 0.5)
	}
	return chosen
}

// stampOf covers the chosen patches, with room around them for snapping.
func (gr *growth) stampOf(g *guide, chosen []bool) stamp {
	var s stamp
	for k, p := range gr.all {
		if chosen[k] {
			s.rect = s.rect.Union(around(int(p.x), int(p.y), 3*int(gr.size)+3*g.snapRadius(), g.bounds()))
		}
	}
	s.alpha = make([]float32, s.rect.Dx()*s.rect.Dy())
	for y := range s.rect.Dy() {
		for x, k := range gr.of[(s.rect.Min.Y+y)*g.width+s.rect.Min.X:][:s.rect.Dx()] {
			if chosen[k] {
				s.alpha[y*s.rect.Dx()+x] = 1
			}
		}
	}
	return s
}

// closeGaps hands what is unlabeled of the pixels between two regions to those regions.
func (c *canvas) closeGaps(g *guide, region stamp, isBetween func(i int) bool) {
	region.each(g, func(i int, alpha float32) {
		if alpha < 1 && isBetween(i) {
			if labeled := c.labeled(i); labeled > 0 {
				c.rescale(i, -1, labeled, 255)
			}
		}
	})
}
