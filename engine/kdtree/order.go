package kdtree

import (
	"math"
	"math/bits"

	"monge/engine/parallel"
)

// Order arranges points along an implicit k-d tree: for every power of two, each aligned run of that many
// indices in the result is one cell. Runs are therefore clusters, at every scale at once.
func Order(dim int, points []float64) []int32 {
	items := make([]item, len(points)/dim)
	for i := range items {
		items[i].index = int32(i)
	}
	split(dim, points, items)
	order := make([]int32, len(items))
	for i, it := range items {
		order[i] = it.index
	}
	return order
}

type item struct {
	key   float64
	index int32
}

func split(dim int, points []float64, items []item) {
	if len(items) <= 2 {
		return
	}
	axis := widestAxis(dim, points, items)
	for i := range items {
		items[i].key = points[int(items[i].index)*dim+axis]
	}
	middle := 1 << (bits.Len(uint(len(items)-1)) - 1)
	selectNth(items, middle)
	halves := [2][]item{items[:middle], items[middle:]}
	if len(items) > 1<<13 {
		parallel.For(2, func(_, i int) { split(dim, points, halves[i]) })
		return
	}
	split(dim, points, halves[0])
	split(dim, points, halves[1])
}

// widestAxis is the one with the largest variance.
func widestAxis(dim int, points []float64, items []item) int {
	widest, most := 0, math.Inf(-1)
	for axis := range dim {
		origin := points[int(items[0].index)*dim+axis]
		var sum, squares float64
		for _, it := range items[1:] {
			d := points[int(it.index)*dim+axis] - origin
			sum += d
			squares += d * d
		}
		if spread := squares - sum*sum/float64(len(items)); spread > most {
			widest, most = axis, spread
		}
	}
	return widest
}

// selectNth moves the n smallest keys to the front. Equal keys split evenly, so they cost no more than others.
func selectNth(items []item, n int) {
	for lo, hi := 0, len(items)-1; lo < hi; {
		a, b, c := items[lo].key, items[(lo+hi)/2].key, items[hi].key
		pivot := max(min(a, b), min(max(a, b), c))
		i, j := lo, hi
		for i <= j {
			for items[i].key < pivot {
				i++
			}
			for items[j].key > pivot {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			lo = i
		}
		if n < i {
			hi = j
		}
	}
}
