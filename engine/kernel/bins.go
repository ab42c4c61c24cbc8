package kernel

//go:generate go run ./gen bins

// Bins cuts a range into equal parts. What lies outside counts as in the nearest bin, and NaN as in the first.
type Bins struct {
	Least, Scale float32 // where the range starts, and the bins in one unit
	Count        int
}

func (b Bins) index(v float32) int32 {
	place := (v - b.Least) * b.Scale
	if !(place > 0) {
		return 0
	}
	if place >= float32(b.Count) {
		return int32(b.Count - 1)
	}
	return int32(place)
}

// vectorPart is how many of n values the vector code takes. The twin takes the rest.
func vectorPart(n int) int {
	if useAVX2 {
		return n &^ 7
	}
	return 0
}

// Indexes finds the bin of each value.
func (b Bins) Indexes(indexes []int32, values []float32) {
	indexes = indexes[:len(values)]
	done := vectorPart(len(values))
	if done > 0 {
		binIndexesAVX2(&values[0], done, b.Least, b.Scale, float32(b.Count-1), &indexes[0])
	}
	for i := done; i < len(values); i++ {
		indexes[i] = b.index(values[i])
	}
}

// Lookup replaces each value with its bin's entry in a table.
func (b Bins) Lookup(values, table []float32) {
	_ = table[b.Count-1]
	done := vectorPart(len(values))
	if done > 0 {
		binLookupAVX2(&values[0], done, b.Least, b.Scale, float32(b.Count-1), &table[0])
	}
	for i := done; i < len(values); i++ {
		values[i] = table[b.index(values[i])]
	}
}

// Extremes are the least and the greatest of some values, none of them NaN.
func Extremes(values []float32) (least, most float32) {
	least, most = values[0], values[0]
	widen := func(values []float32) {
		for _, v := range values {
			if v < least {
				least = v
			} else if v > most {
				most = v
			}
		}
	}
	done := vectorPart(len(values))
	if done > 0 {
		var lanes [16]float32
		copy(lanes[:8], values)
		copy(lanes[8:], values)
		extremesAVX2(&values[0], done, &lanes)
		widen(lanes[:])
	}
	widen(values[done:])
	return least, most
}
