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

// Nearest fills hits with the nearest points whose power distance from x is below the limit, nearest first, and returns those found.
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

type search struct {
	*Tree
	x     []float64
	hits  []Hit
	found int
	limit float64
}

// visit searches a block, its most promising lane first, since that tightens the limit for the others.
func (s *search) visit(level, block int) {
	var scores [fan]float64
	var below uint32
	var lane int
	if level < 0 {
		below, lane = kernel.PointScores(&scores, s.leaves[block*fan*(1+s.dim):], s.x, s.limit)
	} else {
		below, lane = kernel.BoxScores(&scores, s.levels[level][block*fan*(1+3*s.dim):], s.x, s.limit)
	}
	for ; below != 0; lane = bits.TrailingZeros32(below) {
		below &^= 1 << lane
		switch score := scores[lane%fan]; {
		case score >= s.limit:
		case level < 0:
			s.insert(Hit{int32(block*fan + lane), score})
		default:
			s.visit(level-1, block*fan+lane)
		}
	}
}

func (s *search) insert(hit Hit) {
	hits := s.hits
	s.found = min(s.found+1, len(hits))
	k := s.found - 1
	for ; k > 0 && hits[k-1].Power > hit.Power; k-- {
		hits[k] = hits[k-1]
	}
	hits[k] = hit
	if s.found == len(hits) {
		s.limit = hits[s.found-1].Power
	}
}
