package simplex

import "math"

// tour keeps the nodes' potentials so that a whole subtree's can change at once.
//
// A walk around the tree passes each node once and each arc twice, down and up, and every such step has a place.
// A subtree is the stretch between its arc's two places. Pivots cut the places into runs and link the runs in a new order,
// without moving anything, and a node's potential is its base plus its run's offset. Once the runs are many,
// straighten numbers the places afresh. A pivot then costs about the square root of what updating each node would.
type tour struct {
	stops []stop   // by node
	gates []gate   // by node, for the arc to its parent
	runAt []uint16 // by place
	runs  []run
}

type stop struct {
	base  int64
	place int32
}

type gate struct{ down, up int32 }

// run is the places from lo to hi-1, which follow each other in the walk.
type run struct {
	offset     int64
	next, prev uint16
	lo, hi     int32
}

func newTour(nodes int) tour {
	places := 3*nodes - 2 // the root has no arc
	runs := make([]run, 1, min(16+int(20*math.Sqrt(float64(nodes))), math.MaxUint16))
	runs[0].hi = int32(places)
	return tour{make([]stop, nodes), make([]gate, nodes-1), make([]uint16, places), runs}
}

func (t *tour) potential(v int32) int64 {
	s := t.stops[v]
	return s.base + t.runs[t.runAt[s.place]].offset
}

func (t *tour) link(a, b uint16) { t.runs[a].next, t.runs[b].prev = b, a }

// startAt returns the run that starts at a place, splitting one if need be. Either part may get the new number.
func (t *tour) startAt(place int32) uint16 {
	id, added := t.runAt[place], uint16(len(t.runs))
	if t.runs[id].lo == place {
		return id
	}
	t.runs = append(t.runs, t.runs[id])
	old, part := &t.runs[id], &t.runs[added]
	if place-old.lo < old.hi-place {
		part.hi, old.lo = place, place
		t.link(old.prev, added)
		t.link(added, id)
	} else {
		part.lo, old.hi = place, place
		t.link(added, old.next)
		t.link(id, added)
	}
	fill(t.runAt[part.lo:part.hi], added)
	return t.runAt[place]
}

// isolate makes a place a run of its own.
func (t *tour) isolate(place int32) {
	if id := t.startAt(place); t.runs[id].hi > place+1 {
		t.startAt(place + 1)
	}
}

// move takes the subtree behind top's arc, enters it at its node low instead, hangs it under the node high,
// and raises its potentials against all others. Large says whether it is the larger part of the tree.
func (t *tour) move(top, low, high int32, by int64, large bool) {
	const mostSplits = 6
	if len(t.runs)+mostSplits > cap(t.runs) {
		t.straighten()
	}
	g := t.gates[top]
	t.isolate(g.down)
	t.isolate(g.up)
	t.startAt(t.stops[high].place)
	first := t.startAt(t.stops[low].place)
	down, up, rest := t.runAt[g.down], t.runAt[g.up], t.runAt[t.stops[high].place]

	// Close both parts into rings without the arc, then open them at low and high and join them through it.
	t.link(t.runs[down].prev, t.runs[up].next)
	t.link(t.runs[up].prev, t.runs[down].next)
	last, restLast := t.runs[first].prev, t.runs[rest].prev
	t.link(restLast, down)
	t.link(down, first)
	t.link(last, up)
	t.link(up, rest)

	if large {
		t.raise(rest, restLast, -by)
	} else {
		t.raise(first, last, by)
	}
}

// raise adds to the offsets of a stretch of runs. Walking in from both ends lets the processor follow two chains at once.
func (t *tour) raise(first, last uint16, by int64) {
	runs := t.runs
	for first != last {
		a, b := &runs[first], &runs[last]
		a.offset += by
		b.offset += by
		if a.next == last {
			return
		}
		first, last = a.next, b.prev
	}
	runs[first].offset += by
}

// straighten makes the whole walk one run.
func (t *tour) straighten() {
	runs, runAt := t.runs, t.runAt
	for id, place := uint16(0), int32(0); int(place) < len(runAt); id = runs[id].next {
		r := &runs[id]
		place, r.lo = place+r.hi-r.lo, place-r.lo // from here on, lo is how far the run moves
	}
	for v, s := range t.stops {
		r := &runs[runAt[s.place]]
		t.stops[v] = stop{s.base + r.offset, s.place + r.lo}
	}
	for v, g := range t.gates {
		t.gates[v] = gate{g.down + runs[runAt[g.down]].lo, g.up + runs[runAt[g.up]].lo}
	}
	clear(runAt)
	t.runs = append(runs[:0], run{hi: int32(len(runAt))})
}

func fill(values []uint16, value uint16) {
	const seed = 16
	for i := range values[:min(seed, len(values))] {
		values[i] = value
	}
	for done := seed; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}
