// Package kdtree finds the points y with the least power distance |x - y|² - w(y) from a query x. With all weights w
// at 0 those are the nearest neighbors; with the duals of a transport problem, the arcs of least reduced cost.
//
// Such weights vary far more than the squared distances between neighbors, so a box's largest weight would rule out little.
// Instead each box has a plane that stays under lifted(y) = (|y|² - w(y)) / 2 for all its points.
package kdtree

import (
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
)

// fan is the number of points in a leaf, and of children in a box.
const fan = kernel.ScoreLanes

// maxFittedDim is the dimension beyond which a leaf has too few points to fit a slope to.
const maxFittedDim = 8

// Tree searches a fixed set of points, whose weights may change between searches.
type Tree struct {
	dim, count int
	points     []float64
	leaves     []float64 // blocks for kernel.PointScores
	levels     []level   // from the leaves' boxes up to one block
}

// level holds the boxes of all runs of span points.
type level struct {
	span    int
	boxes   []float64 // blocks for kernel.BoxScores
	means   []float64
	scatter []float64 // a dim by dim matrix for each box, up to maxFittedDim
}

// New indexes points, which it keeps. Searches are right in any order of the points, and fast in that of Order.
// Call Weigh before the first.
func New(dim int, points []float64) *Tree {
	count := len(points) / dim
	t := &Tree{dim: dim, count: count, points: points, leaves: emptyBlocks(count, 1+dim)}
	for j := range count {
		for d, y := range t.point(j) {
			t.leaves[slot(j, 1+dim)+(1+d)*fan] = y
		}
	}
	for span := fan; span == fan || span < count; span *= fan {
		t.levels = append(t.levels, t.newLevel(span))
	}
	return t
}

func (t *Tree) point(j int) []float64 { return t.points[j*t.dim : (j+1)*t.dim] }

func (t *Tree) leafBlock(leaf int) []float64 { return t.leaves[leaf*fan*(1+t.dim):] }

// slot is where the first row of lane i is, in blocks of the given height.
func slot(i, rows int) int { return i/fan*fan*rows + i%fan }

// emptyBlocks has room for count lanes. The lanes that fill up the last block never score.
func emptyBlocks(count, rows int) []float64 {
	padded := (count + fan - 1) / fan * fan
	blocks := make([]float64, padded*rows)
	for i := count; i < padded; i++ {
		blocks[slot(i, rows)] = math.Inf(1)
	}
	return blocks
}

func (t *Tree) newLevel(span int) level {
	dim, count := t.dim, (t.count+span-1)/span
	l := level{span: span, boxes: emptyBlocks(count, 1+3*dim), means: make([]float64, count*dim)}
	if dim <= maxFittedDim {
		l.scatter = make([]float64, count*dim*dim)
	}
	for b := range count {
		box, mean := l.boxes[slot(b, 1+3*dim):], l.means[b*dim:][:dim]
		points := t.points[b*span*dim : min((b+1)*span, t.count)*dim]
		for d := range dim {
			low, high, sum := math.Inf(1), math.Inf(-1), 0.0
			for k := d; k < len(points); k += dim {
				low, high, sum = min(low, points[k]), max(high, points[k]), sum+points[k]
			}
			mean[d], box[(2+3*d)*fan], box[(3+3*d)*fan] = sum/float64(len(points)/dim), low, high
		}
		for d := 0; d < dim && l.scatter != nil; d++ {
			for c := range d + 1 {
				sum := 0.0
				for k := 0; k < len(points); k += dim {
					sum += (points[k+d] - mean[d]) * (points[k+c] - mean[c])
				}
				l.scatter[(b*dim+d)*dim+c], l.scatter[(b*dim+c)*dim+d] = sum, sum
			}
		}
	}
	return l
}

// Weigh sets the weights; nil means 0 for all.
func (t *Tree) Weigh(weights []float64) {
	lifted := make([]float64, t.count)
	for j := range lifted {
		y := t.point(j)
		if lifted[j] = dot(y, y) / 2; weights != nil {
			lifted[j] -= weights[j] / 2
		}
		t.leaves[slot(j, 1+t.dim)] = lifted[j]
	}
	const chunk = 1 << 13 // points
	for _, l := range t.levels {
		parallel.Chunks(len(l.means)/t.dim, max(1, chunk/l.span), func(_, lo, hi int) {
			slope := make([]float64, t.dim)
			for b := lo; b < hi; b++ {
				t.fitSlope(slope, l, b, lifted)
				t.setPlane(l, b, slope)
			}
		})
	}
}

// fitSlope comes near the least squares slope of a box's lifted values. Any slope gives a true bound; a good one, a tight bound.
func (t *Tree) fitSlope(slope []float64, l level, b int, lifted []float64) {
	dim := t.dim
	mean := l.means[b*dim:][:dim]
	copy(slope, mean) // right where the weights are level
	if l.scatter == nil {
		return
	}
	lifted = lifted[b*l.span : min((b+1)*l.span, t.count)]
	var moments [maxFittedDim]float64
	for d := range dim {
		coordinates, sum := t.points[b*l.span*dim+d:], 0.0
		for k, value := range lifted {
			sum += (coordinates[k*dim] - mean[d]) * (value - lifted[0])
		}
		moments[d] = sum
	}
	const sweeps, flat = 3, 1e-12 // of Gauss and Seidel's iteration; a scatter where rounding would steer the slope
	scatter := l.scatter[b*dim*dim:]
	for range sweeps {
		for d := range dim {
			if row := scatter[d*dim:][:dim]; row[d] > flat {
				slope[d] += (moments[d] - dot(row, slope)) / row[d]
			}
		}
	}
}

// setPlane gives a box the highest plane of the given slope that is under all its points.
func (t *Tree) setPlane(l level, b int, slope []float64) {
	var scores [fan]float64
	height := math.Inf(1)
	for first := b * l.span; first < min((b+1)*l.span, t.count); first += fan {
		_, least := kernel.PointScores(&scores, t.leafBlock(first/fan), slope, height)
		height = min(height, scores[least])
	}
	box := l.boxes[slot(b, 1+3*t.dim):]
	box[0] = height
	for d, g := range slope {
		box[(1+3*d)*fan] = g
		box[0] -= 1e-15 * math.Abs(g) * max(-box[(2+3*d)*fan], box[(3+3*d)*fan]) // a steep plane magnifies rounding
	}
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for d, v := range a {
		sum += v * b[d]
	}
	return sum
}
