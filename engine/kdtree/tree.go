// Package kdtree finds the points with the least power distance |x - y|² - w(y) from a query x.
package kdtree

import (
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
)

const fan = kernel.ScoreLanes

// Tree searches a fixed set of points, whose weights may change.
type Tree struct {
	dim, count int
	points     []float64
	lifted     []float64   // (|y|² - w) / 2
	leaves     []float64   // blocks of fan points: a row of lifted values, then a row for each axis
	levels     [][]float64 // blocks of fan nodes, lowest first: a row of floors, then rows of slope, low and high for each axis
}

// New indexes points, with all weights 0. Searches are right in any order of the points, and fast in that of Order.
func New(dim int, points []float64) *Tree {
	count := len(points) / dim
	t := &Tree{dim: dim, count: count, points: points, lifted: make([]float64, count)}
	t.leaves = emptyBlocks(count, 1+dim)
	for j := range count {
		for d := range dim {
			t.leaves[slot(j, 1+dim)+(1+d)*fan] = points[j*dim+d]
		}
	}
	for nodes := count; nodes > fan; {
		nodes = (nodes + fan - 1) / fan
		t.levels = append(t.levels, emptyBlocks(nodes, 1+3*dim))
	}
	return t
}

func slot(i, rows int) int { return i/fan*fan*rows + i%fan }

func emptyBlocks(count, rows int) []float64 {
	padded := (count + fan - 1) / fan * fan
	blocks := make([]float64, padded*rows)
	for i := count; i < padded; i++ {
		blocks[slot(i, rows)] = math.Inf(1)
	}
	return blocks
}

// Weigh sets the weights; nil means 0.
func (t *Tree) Weigh(weights []float64) {
	for j := range t.count {
		y := t.point(j)
		lifted := dot(y, y)
		if weights != nil {
			lifted -= weights[j]
		}
		t.lifted[j] = lifted / 2
		t.leaves[slot(j, 1+t.dim)] = lifted / 2
	}
	parallel.For(len(t.levels), func(_, level int) {
		span := fan << (4 * level)
		scratch := make([]float64, t.dim*(t.dim+3))
		for lo := 0; lo < t.count; lo += span {
			t.fit(t.levels[level][slot(lo/span, 1+3*t.dim):], lo, min(lo+span, t.count), scratch)
		}
	})
}

func (t *Tree) point(j int) []float64 { return t.points[j*t.dim : (j+1)*t.dim] }

func (t *Tree) fit(node []float64, lo, hi int, scratch []float64) {
	dim := t.dim
	clear(scratch)
	mean, slope, rhs, cov := scratch[:dim], scratch[dim:2*dim], scratch[2*dim:3*dim], scratch[3*dim:]
	for d := range dim {
		low, high, sum := math.Inf(1), math.Inf(-1), 0.0
		for j := lo; j < hi; j++ {
			y := t.points[j*dim+d]
			if y < low {
				low = y
			}
			if y > high {
				high = y
			}
			sum += y
		}
		mean[d], node[(2+3*d)*fan], node[(3+3*d)*fan] = sum/float64(hi-lo), low, high
	}
	for j := lo; j < hi; j++ {
		y := t.point(j)
		for d := range dim {
			e := y[d] - mean[d]
			rhs[d] += e * (t.lifted[j] - t.lifted[lo])
			for c := range dim {
				cov[d*dim+c] += e * (y[c] - mean[c])
			}
		}
	}
	for range 8 {
		for d := range dim {
			if cov[d*dim+d] > 1e-20 {
				slope[d] += (rhs[d] - dot(cov[d*dim:(d+1)*dim], slope)) / cov[d*dim+d]
			}
		}
	}
	floor := math.Inf(1)
	for j := lo; j < hi; j++ {
		if r := t.lifted[j] - dot(slope, t.point(j)); r < floor {
			floor = r
		}
	}
	node[0] = floor
	for d := range dim {
		node[(1+3*d)*fan] = slope[d]
	}
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for d, v := range a {
		sum += v * b[d]
	}
	return sum
}
