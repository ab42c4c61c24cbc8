package kdtree

import (
	"math"
	"math/bits"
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

func (s *search) visit(level, block int) {
	var values [fan]float64
	if level < 0 {
		mask := scores(&values, s.leaves[block*fan*(1+s.dim):], s.x, s.limit)
		for ; mask != 0; mask &= mask - 1 {
			if lane := bits.TrailingZeros32(mask) % fan; values[lane] < s.limit {
				s.insert(Hit{int32(block*fan + lane), values[lane]})
			}
		}
		return
	}
	mask := bounds(&values, s.levels[level][block*fan*(1+3*s.dim):], s.x, s.limit)
	if mask == 0 {
		return
	}
	best, least := 0, math.Inf(1)
	for m := mask; m != 0; m &= m - 1 {
		if lane := bits.TrailingZeros32(m) % fan; values[lane] < least {
			best, least = lane, values[lane]
		}
	}
	s.visit(level-1, block*fan+best)
	for mask &^= 1 << best; mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros32(mask) % fan; values[lane] < s.limit {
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

func scores(out *[fan]float64, block, x []float64, limit float64) uint32 {
	*out = [fan]float64(block)
	for d, v := range x {
		for lane, y := range (*[fan]float64)(block[(1+d)*fan:]) {
			out[lane] -= v * y
		}
	}
	return below(out, limit)
}

func bounds(out *[fan]float64, block, x []float64, limit float64) uint32 {
	*out = [fan]float64(block)
	for d, v := range x {
		rows := (*[3 * fan]float64)(block[(1+3*d)*fan:])
		for lane := range fan {
			t := rows[lane] - v
			out[lane] += min(t*rows[fan+lane], t*rows[2*fan+lane])
		}
	}
	return below(out, limit)
}

func below(values *[fan]float64, limit float64) (mask uint32) {
	for lane, v := range values {
		if v < limit {
			mask |= 1 << lane
		}
	}
	return mask
}
