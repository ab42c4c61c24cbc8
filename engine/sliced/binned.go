package sliced

import (
	"math"

	"monge/engine/kernel"
)

// binCount keeps a bin far narrower than the spread of even a heavy-tailed projection.
const binCount = 512

// Histogram is a measure in one dimension, too large to sort. A bin's mass counts as lying at its center.
type Histogram struct {
	bins kernel.Bins
	mass [binCount]float64
}

// Part is some values that share a mass equally.
type Part struct {
	Values []float32
	Mass   float64
}

// Set takes parts, none of them empty, whose masses sum to 1.
func (h *Histogram) Set(parts ...Part) {
	least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, part := range parts {
		lo, hi := kernel.Extremes(part.Values)
		least, most = min(least, lo), max(most, hi)
	}
	*h = Histogram{bins: kernel.Bins{Least: least, Scale: binCount / max(most-least, 1e-20), Count: binCount}}
	for _, part := range parts {
		var counts [2][binCount]int32 // neighbors often share a bin, and would wait for each other
		var indexes [1024]int32
		for rest := part.Values; len(rest) > 0; {
			n := min(len(rest), len(indexes))
			h.bins.Indexes(indexes[:], rest[:n])
			for i := 1; i < n; i += 2 {
				counts[0][indexes[i-1]&(binCount-1)]++
				counts[1][indexes[i]&(binCount-1)]++
			}
			counts[0][indexes[n-1]] += int32(n % 2)
			rest = rest[n:]
		}
		each := part.Mass / float64(len(part.Values))
		for i := range h.mass {
			h.mass[i] += each * float64(counts[0][i]+counts[1][i])
		}
	}
}

// centers are the first bin's center and the distance to the next.
func (h *Histogram) centers() (first, spacing float64) {
	spacing = 1 / float64(h.bins.Scale)
	return float64(h.bins.Least) + spacing/2, spacing
}

// Moves says how far each value of a projection should go to lower a loss.
type Moves struct {
	bins  kernel.Bins
	shift [binCount]float32
}

// cramerStride is the step size of the Cramér loss, in units of the loss itself.
const cramerStride = 3

// Fit finds the moves from source toward target, and returns the loss between them.
//
// The Wasserstein loss moves each value to the target's value of the same rank. The Cramér loss, whose slope is the same
// everywhere, takes a proximal step: it moves every value equally far, but none past that partner.
func (m *Moves) Fit(loss Loss, source, target *Histogram) float64 {
	m.bins = source.bins
	x, xSpacing := source.centers()
	y, ySpacing := target.centers()
	absolute, squared := 0.0, 0.0
	j, room := 0, target.mass[0]
	for i, mass := range source.mass {
		sum, left := 0.0, mass
		for {
			moved := left
			if room < left && j < binCount-1 {
				moved = room
			}
			work := moved * (y - x)
			sum, absolute, squared = sum+work, absolute+math.Abs(work), squared+work*(y-x)
			room, left = room-moved, left-moved
			if left <= 0 {
				break
			}
			j, y, room = j+1, y+ySpacing, target.mass[j+1]
		}
		if mass > 0 {
			m.shift[i] = float32(sum / mass)
		} else { // for values that the histogram's sample missed; the first bin is never empty
			m.shift[i] = m.shift[max(i-1, 0)]
		}
		x += xSpacing
	}
	if loss != Cramer {
		return squared
	}
	stride := float32(cramerStride * absolute)
	for i, shift := range m.shift {
		m.shift[i] = max(-stride, min(shift, stride))
	}
	return absolute
}

// Apply replaces each value with its move.
func (m *Moves) Apply(values []float32) { m.bins.Lookup(values, m.shift[:]) }
