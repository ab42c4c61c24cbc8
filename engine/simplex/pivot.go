package simplex

import "math"

// node is a source, a target or the root, with the arc to its parent. Every arc runs from a source,
// so it points up from a source and down to a target.
type node struct {
	parent, size int32 // size counts the subtree, the node included
	flow         int64
}

// pivot brings an arc into the tree, and leaves the arc that it replaces in its slot.
func (s *Solver) pivot(entering *Arc) {
	join, top, fromSource := s.leaving(*entering)
	low, high, by := entering.Target, entering.Source, -s.reduced(*entering)
	if fromSource {
		low, high, by = high, low, -by
	}
	cut := s.nodes[top]
	if cut.parent != s.root() {
		*entering = s.treeArc(top)
	}
	s.push(cut.parent, join, cut.flow, -cut.size)
	s.push(high, join, -cut.flow, cut.size)
	s.move(top, low, high, by, int(cut.size) > len(s.nodes)/2)
	s.turn(top, low, high)
}

// leaving walks the cycle that an arc closes. It returns the cycle's highest node, the node whose arc runs empty first,
// and whether that is on the source's side. Among equals it takes the last that flow from the highest node would meet,
// which keeps every empty arc pointing up and so rules out cycling (Cunningham's strongly feasible trees).
func (s *Solver) leaving(entering Arc) (join, top int32, fromSource bool) {
	nodes, sources := s.nodes, s.sources
	a, b := entering.Source, entering.Target
	var topA, topB int32
	roomA, roomB := int64(math.MaxInt64), int64(math.MaxInt64)
	for a != b {
		if na, nb := &nodes[a], &nodes[b]; na.size < nb.size {
			if a < sources && na.flow < roomA {
				topA, roomA = a, na.flow
			}
			a = na.parent
		} else {
			if b >= sources && nb.flow <= roomB {
				topB, roomB = b, nb.flow
			}
			b = nb.parent
		}
	}
	if roomA < roomB {
		return a, topA, true
	}
	return a, topB, false
}

// push changes the flows, with alternating signs, and the sizes on the path from v up to join.
func (s *Solver) push(v, join int32, amount int64, growth int32) {
	for nodes := s.nodes; v != join; amount = -amount {
		n := &nodes[v]
		n.flow += amount
		n.size += growth
		v = n.parent
	}
}

// turn reverses the path from low up to top, so that low heads the subtree, under high. Top's flow goes around the cycle.
func (s *Solver) turn(top, low, high int32) {
	nodes, gates := s.nodes, s.gates
	total, amount := nodes[top].size, nodes[top].flow
	turned, gated := node{high, total, amount}, gates[top]
	for v := low; ; amount = -amount {
		old, g := nodes[v], gates[v]
		nodes[v], gates[v] = turned, gated
		if v == top {
			return
		}
		v, turned, gated = old.parent, node{v, total - old.size, old.flow - amount}, gate{g.up, g.down}
	}
}
