package kdtree

import (
	"math/bits"

	"monge/engine/kernel"
)

// Hit is a point found, with its power distance.
type Hit struct {
	Index int32
	Power float64
}

// Nearest fills hits, which must not be empty, with the points whose power distance from x is least and below the limit.
// It returns those that it found, nearest first. Any number of searches may run at once.
func (t *Tree) Nearest(x []float64, limit float64, hits []Hit) []Hit {
	norm := dot(x, x)
	s := search{Tree: t, x: x, hits: hits, limit: (limit - norm) / 2}
	s.visit(len(t.levels)-1, 0)
	hits = hits[:s.found]
	for k := range hits {
		hits[k].Power = 2*hits[k].Power + norm
	}
	return hits
}

// search works in scores, lifted(y) - x·y, which rank the points as their power distances do.
type search struct {
	*Tree
	x     []float64
	hits  []Hit
	found int
	limit float64
	leaf  [fan]float64
}

// visit searches a block of boxes, the most promising first, since that tightens the limit for the others.
func (s *search) visit(level, block int) {
	var scores [fan]float64
	below, lane := kernel.BoxScores(&scores, s.levels[level].boxes[block*fan*(1+3*s.dim):], s.x, s.limit)
	for ; below != 0; lane = bits.TrailingZeros32(below) {
		child, limit := block*fan+lane, s.limit
		if level > 0 {
			s.visit(level-1, child)
		} else if found, best := kernel.PointScores(&s.leaf, s.leafBlock(child), s.x, limit); found != 0 {
			s.gather(child, found, best)
		}
		if below &^= 1 << lane; s.limit != limit {
			below &= kernel.ScoresBelow(&scores, s.limit)
		}
	}
}

// gather takes in the lanes of a leaf that are below the limit, starting with its best.
func (s *search) gather(leaf int, below uint32, lane int) {
	hits := s.hits
	if len(hits) == 1 {
		hits[0], s.found, s.limit = Hit{int32(leaf*fan + lane), s.leaf[lane]}, 1, s.leaf[lane]
		return
	}
	for ; below != 0; lane = bits.TrailingZeros32(below) {
		below &^= 1 << lane
		score := s.leaf[lane]
		s.found = min(s.found+1, len(hits))
		k := s.found - 1
		for ; k > 0 && hits[k-1].Power > score; k-- {
			hits[k] = hits[k-1]
		}
		hits[k] = Hit{int32(leaf*fan + lane), score}
		if s.found == len(hits) {
			s.limit = hits[s.found-1].Power
			below &= kernel.ScoresBelow(&s.leaf, s.limit)
		}
	}
}
