package label

import (
	"context"
	"image"
	"math"
	"slices"
)

// growth is one smart stroke at work. It chooses patches by graph cuts, in the manner of GrabCut: those that look more
// like the scribble than like the remainder of the picture, inside a short outline that runs along edges.
type growth struct {
	*patches
	seed         []bool    // under the scribble
	barred       []bool    // under an earlier stroke of another label or of the eraser
	own, foreign []float32 // the part of each patch that has this label already, and another
}

func (gr *growth) choose(ctx context.Context) ([]bool, error) {
	const (
		rounds    = 4
		certain   = 1000
		rare      = 0.005 // a density that tells nothing
		unlabeled = 0.1   // how much an unlabeled patch speaks against its look, beside one of another label
		outline   = 20    // the cost of one patch's length of outline through an even area
		anywhere  = 0.03  // the part of that which an outline costs even along an edge
	)
	net := newNetwork(len(gr.all), gr.links, func(l link) float32 {
		return l.length / gr.size * outline * (anywhere + likeness(l.hardness*l.hardness, 1))
	})
	pull, gains := gr.pull(), make([]float32, len(gr.all))
	scribble, barred := gr.densityOf(gr.seed), gr.densityOf(gr.barred)
	chosen := gr.seed
	for range rounds {
		inside := gr.densityOf(chosen)
		outside := gr.looks.density(func(k int) float32 {
			if chosen[k] {
				return 0
			}
			return gr.all[k].area * (1 - gr.own[k]) * (unlabeled + gr.foreign[k])
		})
		for k, patch := range gr.all {
			odds := (rare + (scribble[k]+inside[k])/2) / (rare + outside[k] + barred[k]/3)
			gains[k] = (float32(math.Log(float64(odds))) + pull[k]) * patch.area / (gr.size * gr.size)
			if gr.seed[k] {
				gains[k] = certain
			} else if gr.barred[k] {
				gains[k] = -certain
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		chosen = gr.attached(net.cut(gains))
	}
	return gr.withPockets(chosen), nil
}

func (gr *growth) densityOf(members []bool) []float32 {
	return gr.looks.density(func(k int) float32 {
		if members[k] {
			return gr.all[k].area
		}
		return 0
	})
}

// pull is the log of the odds that a patch belongs, whatever it looks like. Those that the scribble reaches without
// crossing an edge are favored however far they are; beyond edges, a long scribble reaches farther than a dab.
func (gr *growth) pull() []float32 {
	const eagerness, perReach, forOpen, againstForeign = 0.7, 1.5, 1.5, 0.3
	var seeds []patch
	var box image.Rectangle
	for k, p := range gr.all {
		if gr.seed[k] {
			seeds = append(seeds, p)
			box = box.Union(image.Rect(int(p.x), int(p.y), int(p.x)+1, int(p.y)+1))
		}
	}
	reach := root(float32(box.Dx()*box.Dx()+box.Dy()*box.Dy())) + 40*gr.size
	open, theirs := gr.openness(gr.seed), gr.openness(gr.barred)
	pull := make([]float32, len(gr.all))
	for k, p := range gr.all {
		least := float32(math.MaxFloat32)
		for _, s := range seeds {
			if d := (s.x-p.x)*(s.x-p.x) + (s.y-p.y)*(s.y-p.y); d < least {
				least = d
			}
		}
		pull[k] = eagerness + forOpen*open[k] - perReach*root(least)/reach*(1-open[k]) - theirs[k] - againstForeign*gr.foreign[k]
	}
	return pull
}

// openness is 1 for the patches that can be reached from some others without crossing an edge, and falls with each edge.
func (gr *growth) openness(from []bool) []float32 {
	const even, sweeps = 0.3, 6 // the hardness that is no edge at all
	crossed := make([]float32, len(from))
	for k, is := range from {
		if !is {
			crossed[k] = 1e9
		}
	}
	relax := func(l *link) {
		if l.length < gr.size/3 { // too narrow a gap to leak through
			return
		}
		step, a, b := l.hardness-even, &crossed[l.a], &crossed[l.b]
		if step < 0 {
			step = 0
		}
		if *a > *b+step {
			*a = *b + step
		} else if *b > *a+step {
			*b = *a + step
		}
	}
	for range sweeps {
		for k := range gr.links {
			relax(&gr.links[k])
		}
		for k := range slices.Backward(gr.links) {
			relax(&gr.links[k])
		}
	}
	for k, v := range crossed {
		crossed[k] = even / (even + v)
	}
	return crossed
}
