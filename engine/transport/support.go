package transport

import "context"

// support is a set of pairs of a source and a target: the paper's sparse matrix S.
type support struct {
	first   []int32 // where each source's targets start
	targets []int32
	columns int // how many targets there are to choose from
}

func newSupport(sources, targets int) support {
	return support{first: make([]int32, sources+1), columns: targets}
}

func (s support) len() int { return len(s.targets) }

func (s support) of(i int32) []int32 { return s.targets[s.first[i]:s.first[i+1]] }

// with returns the set with more pairs, in time that is linear in their number. It calls more twice,
// and the second call may add no pair that the first did not.
func (s support) with(more func(add func(i, j int32))) support {
	sources := int32(len(s.first) - 1)
	ends := make([]int32, sources+1)
	more(func(i, _ int32) { ends[i+1]++ })
	for i := range sources {
		ends[i+1] += ends[i]
	}
	added := make([]int32, ends[sources])
	more(func(i, j int32) {
		added[ends[i]] = j
		ends[i]++
	})

	union := support{make([]int32, sources+1), make([]int32, 0, s.len()+len(added)), s.columns}
	seenBy, lo := make([]int32, s.columns), int32(0)
	for i := range sources {
		for _, list := range [2][]int32{s.of(i), added[lo:ends[i]]} {
			for _, j := range list {
				if seenBy[j] != i+1 {
					seenBy[j], union.targets = i+1, append(union.targets, j)
				}
			}
		}
		lo, union.first[i+1] = ends[i], int32(union.len())
	}
	return union
}

// each visits the pairs by source.
func (s support) each(visit func(i, j int32)) {
	for i := range int32(len(s.first) - 1) {
		for _, j := range s.of(i) {
			visit(i, j)
		}
	}
}

// eachTurned visits the pairs with their two ends exchanged.
func (s support) eachTurned(visit func(j, i int32)) { s.each(func(i, j int32) { visit(j, i) }) }

// extend adds, for each pair, those that have one of the k nearest neighbors in place of either end.
func (s support) extend(ctx context.Context, sources, targets neighborhood, k int) (support, error) {
	const checkEvery = 256 // sources
	extended := s.with(func(add func(i, j int32)) {
		for i := range int32(len(s.first) - 1) {
			if i%checkEvery == 0 && ctx.Err() != nil {
				return
			}
			for _, j := range s.of(i) {
				for _, near := range sources.of(i)[:min(k, sources.k)] {
					add(near, j)
				}
				for _, near := range targets.of(j)[:min(k, targets.k)] {
					add(i, near)
				}
			}
		}
	})
	return extended, ctx.Err()
}
