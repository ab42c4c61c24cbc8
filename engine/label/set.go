package label

import "math/bits"

// set holds plane numbers, which project.MaxLabels keeps below 64.
type set uint64

func (s set) len() int { return bits.OnesCount64(uint64(s)) }

// all yields the members in order.
func (s set) all(yield func(int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(bits.TrailingZeros64(uint64(s))) {
			return
		}
	}
}
