package grade

import (
	"container/heap"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

// palette stands for many colors by a few weighted means.
type palette struct {
	measure.Measure       // of total mass 1
	entry           []int // for each color, the mean that stands for it
}

type swatch struct {
	lab   [3]float32
	mass  float32
	index int32
}

// box is a set of colors with its moments.
type box struct {
	swatches []swatch
	mass     float64
	mean     colorspace.Lab
	widest   int     // the axis of most variance
	loss     float64 // the squared error along it
}

// newPalette splits the box with the most squared error at its mean, until there are size boxes or each has one color.
func newPalette(colors measure.Measure, size int) *palette {
	swatches := make([]swatch, colors.Len())
	for i := range swatches {
		lab := colors.Point(i)
		swatches[i] = swatch{[3]float32{float32(lab[0]), float32(lab[1]), float32(lab[2])}, float32(colors.Mass[i]), int32(i)}
	}
	boxes := boxHeap{newBox(swatches)}
	total := boxes[0].mass
	for len(boxes) < size && boxes[0].loss > 0 {
		low, high := boxes[0].split()
		if len(low) == 0 || len(high) == 0 {
			boxes[0].loss = 0
		} else {
			boxes[0] = newBox(low)
		}
		heap.Fix(&boxes, 0)
		if len(low) > 0 && len(high) > 0 {
			heap.Push(&boxes, newBox(high))
		}
	}
	p := &palette{Measure: measure.Measure{Dim: 3}, entry: make([]int, len(swatches))}
	for n, b := range boxes {
		p.Add(b.mass/total, b.mean[:]...)
		for _, s := range b.swatches {
			p.entry[s.index] = n
		}
	}
	return p
}

func newBox(swatches []swatch) *box {
	b := &box{swatches: swatches}
	var sum0, sum1, sum2, square0, square1, square2 float64
	origin := swatches[0].lab // keeps the variance of equal colors exactly 0
	for i := range swatches {
		s := &swatches[i]
		mass := float64(s.mass)
		v0, v1, v2 := float64(s.lab[0]-origin[0]), float64(s.lab[1]-origin[1]), float64(s.lab[2]-origin[2])
		b.mass += mass
		sum0, sum1, sum2 = sum0+mass*v0, sum1+mass*v1, sum2+mass*v2
		square0, square1, square2 = square0+mass*v0*v0, square1+mass*v1*v1, square2+mass*v2*v2
	}
	sum, square := [3]float64{sum0, sum1, sum2}, [3]float64{square0, square1, square2}
	for c := range 3 {
		b.mean[c] = float64(origin[c]) + sum[c]/b.mass
		if loss := square[c] - sum[c]*sum[c]/b.mass; loss > b.loss {
			b.widest, b.loss = c, loss
		}
	}
	return b
}

func (b *box) split() (low, high []swatch) {
	s, axis, mean, border := b.swatches, b.widest, float32(b.mean[b.widest]), 0
	for i := range s {
		below := 0 // swapping always and counting by a flag avoids a branch that would miss half the time
		if s[i].lab[axis] < mean {
			below = 1
		}
		s[i], s[border] = s[border], s[i]
		border += below
	}
	return s[:border], s[border:]
}

// boxHeap has the box with the most loss on top.
type boxHeap []*box

func (h boxHeap) Len() int           { return len(h) }
func (h boxHeap) Less(i, j int) bool { return h[i].loss > h[j].loss }
func (h boxHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *boxHeap) Push(b any)        { *h = append(*h, b.(*box)) }
func (h *boxHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
