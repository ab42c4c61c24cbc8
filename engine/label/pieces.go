package label

import (
	"math"
	"slices"
)

// pieces numbers the connected sets of some patches, each by one of its members. Every other patch is a set of its own.
func (p *patches) pieces(members []bool) []int32 {
	parent := make([]int32, len(members))
	for k := range parent {
		parent[k] = int32(k)
	}
	find := func(k int32) int32 {
		for ; parent[k] != k; k = parent[k] {
			parent[k] = parent[parent[k]]
		}
		return k
	}
	for _, l := range p.links {
		if members[l.a] && members[l.b] {
			parent[find(l.a)] = find(l.b)
		}
	}
	for k := range parent {
		parent[k] = find(int32(k))
	}
	return parent
}

// attached keeps the chosen patches that are joined to the scribble, and small islands of them, such as sky through an arch.
func (gr *growth) attached(chosen []bool) []bool {
	const largestIsland = 0.1
	pieces := gr.pieces(chosen)
	area, seeded := make([]float32, len(chosen)), make([]bool, len(chosen))
	for k, piece := range pieces {
		area[piece] += gr.all[k].area
		seeded[piece] = seeded[piece] || gr.seed[k]
	}
	mainland := float32(0)
	for piece, is := range seeded {
		if is {
			mainland += area[piece]
		}
	}
	for k, piece := range pieces {
		chosen[k] = chosen[k] && (seeded[piece] || area[piece] < largestIsland*mainland && gr.foreign[k] < 0.5)
	}
	return chosen
}

// withPockets adds the unlabeled areas that the chosen patches cut off from the other labels, where they look more like
// the chosen than like those labels. A shadow in the foreground goes with the ground, once the sky has been marked.
func (gr *growth) withPockets(chosen []bool) []bool {
	foreign, free := make([]bool, len(chosen)), make([]bool, len(chosen))
	for k, is := range chosen {
		foreign[k] = !is && (gr.foreign[k] > 0.5 || gr.barred[k])
		free[k] = !is && !foreign[k] && gr.own[k] < 0.5
	}
	if !slices.Contains(foreign, true) {
		return chosen
	}
	pieces, ours, theirs := gr.pieces(free), gr.densityOf(chosen), gr.densityOf(foreign)
	evidence, room := make([]float64, len(chosen)), float32(0)
	area, touchesUs, touchesThem := make([]float32, len(chosen)), make([]bool, len(chosen)), make([]bool, len(chosen))
	for k, piece := range pieces {
		evidence[piece] += math.Log(float64(ours[k]/theirs[k])) * float64(gr.all[k].area)
		area[piece] += gr.all[k].area
		if chosen[k] {
			room += gr.all[k].area
		}
	}
	for _, l := range gr.links {
		for _, ends := range [2][2]int32{{l.a, l.b}, {l.b, l.a}} {
			piece := pieces[ends[0]]
			touchesUs[piece], touchesThem[piece] = touchesUs[piece] || chosen[ends[1]], touchesThem[piece] || foreign[ends[1]]
		}
	}
	for k, piece := range pieces {
		chosen[k] = chosen[k] || free[k] && touchesUs[piece] && !touchesThem[piece] && evidence[piece] > float64(area[piece]) && area[piece] < 1.5*room
	}
	return chosen
}
