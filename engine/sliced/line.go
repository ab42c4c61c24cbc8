package sliced

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Line is a measure in one dimension, sorted. The zero value is ready for Set, which reuses its memory.
type Line struct {
	points       []point
	order, spare []uint64
}

type point struct {
	value, mass float64
	index       int // in the values as they were given
}

// Set takes finite values and their masses, which it scales to a total of 1. There must be some mass.
func (l *Line) Set(values, mass []float64) {
	l.points = resize(l.points, len(values))
	scale := 1 / floats.Sum(mass)
	l.sortRoughly(values)
	start := 0 // of the current run of equal keys
	for i, entry := range l.order {
		index := int(uint32(entry))
		l.points[i] = point{values[index], mass[index] * scale, index}
		if i+1 == len(l.order) || l.order[i+1]>>32 != entry>>32 {
			if i > start {
				slices.SortFunc(l.points[start:i+1], func(a, b point) int { return cmp.Compare(a.value, b.value) })
			}
			start = i + 1
		}
	}
}

// sortRoughly fills order with a key above each index, sorted by radix. A key is a value's place in their range.
func (l *Line) sortRoughly(values []float64) {
	const bits, digits = 9, 1 << 9
	l.order, l.spare = resize(l.order, len(values)), resize(l.spare, len(values))
	order, spare := l.order, l.spare
	least := floats.Min(values)
	scale := (digits*digits - 1) / max(floats.Max(values)-least, 1e-300)
	var low, high [digits]int32
	for i, v := range values {
		key := uint64(int64((v - least) * scale))
		order[i] = key<<32 | uint64(i)
		low[key%digits]++
		high[key>>bits%digits]++
	}
	var lowStart, highStart int32
	for d := range digits {
		low[d], lowStart = lowStart, lowStart+low[d]
		high[d], highStart = highStart, highStart+high[d]
	}
	for _, entry := range order {
		next := &low[entry>>32%digits]
		spare[*next] = entry
		*next++
	}
	for _, entry := range spare {
		next := &high[entry>>(32+bits)%digits]
		order[*next] = entry
		*next++
	}
}

// Wasserstein resamples l and target to the smaller one's size and returns the mean squared difference of the sorted
// samples. The samples are evenly spaced in mass, and phase, in [0, 1), shifts them: over all phases their mean is the
// squared 2-Wasserstein distance. It sets gradient to the derivative by each of l's values.
func (l *Line) Wasserstein(target *Line, phase float64, gradient []float64) float64 {
	clear(gradient)
	count := min(len(l.points), len(target.points))
	share, loss := 1/float64(count), 0.0
	here, there := resampler{points: l.points}, resampler{points: target.points}
	for i := range count {
		quantile := (float64(i) + phase) * share
		p := here.at(quantile)
		difference := p.value - there.at(quantile).value
		loss += share * difference * difference
		gradient[p.index] += 2 * share * difference
	}
	return loss
}

// resampler finds the points at rising quantiles.
type resampler struct {
	points []point
	passed float64 // the mass before points[0]
}

func (r *resampler) at(quantile float64) *point {
	for len(r.points) > 1 && r.passed+r.points[0].mass <= quantile {
		r.passed += r.points[0].mass
		r.points = r.points[1:]
	}
	return &r.points[0]
}

// Cramer returns the area between the distribution functions of l and target, and sets gradient to its derivative by each
// of l's values. At a kink that is the mean of both sides, and equal values share theirs by mass, so that they stay equal.
func (l *Line) Cramer(target *Line, gradient []float64) float64 {
	here, there := l.points, target.points
	loss, gap, previous := 0.0, 0.0, 0.0 // gap is F − G just after the previous value
	for len(here) > 0 {
		x := here[0].value
		for ; len(there) > 0 && there[0].value < x; there = there[1:] {
			loss += math.Abs(gap) * (there[0].value - previous)
			gap, previous = gap-there[0].mass, there[0].value
		}
		loss += math.Abs(gap) * (x - previous)
		count, own := leading(here, x)
		tied, other := leading(there, x)
		rightward := math.Abs(gap-other) - math.Abs(gap+own-other)
		leftward := math.Abs(gap) - math.Abs(gap+own)
		slope := (rightward + leftward) / max(2*own, 1e-300)
		for _, p := range here[:count] {
			gradient[p.index] = slope * p.mass
		}
		here, there, gap, previous = here[count:], there[tied:], gap+own-other, x
	}
	for _, p := range there {
		loss += math.Abs(gap) * (p.value - previous)
		gap, previous = gap-p.mass, p.value
	}
	return loss
}

// leading counts the first points that are not above x, and sums their mass.
func leading(points []point, x float64) (count int, mass float64) {
	for ; count < len(points) && !(points[count].value > x); count++ {
		mass += points[count].mass
	}
	return count, mass
}
