package label

import (
	"slices"
)

// network finds minimum cuts with Dinic's algorithm. It keeps its flow, so a second cut with similar gains is quick.
type network struct {
	first   []int32 // each node's first arc, or -1
	arcs    []arc   // arc k^1 is the reverse of arc k
	gains   []float32
	surplus []float32 // what each node has left to send, or to take if negative
	level   []int32   // each node's distance from a surplus over arcs with room, or -1
	tried   []int32   // each node's first arc that may still lead to a taker
}

type arc struct {
	to, next int32
	room     float32
}

// negligible keeps rounding errors from opening paths without end.
const negligible = 1e-3

func newNetwork(n int, links []link, cost func(link) float32) *network {
	net := &network{
		first: slices.Repeat([]int32{-1}, n), arcs: make([]arc, 0, 2*len(links)),
		gains: make([]float32, n), surplus: make([]float32, n), level: make([]int32, n), tried: make([]int32, n),
	}
	for _, l := range links {
		k, room := int32(len(net.arcs)), cost(l)
		net.arcs = append(net.arcs, arc{l.b, net.first[l.a], room}, arc{l.a, net.first[l.b], room})
		net.first[l.a], net.first[l.b] = k, k+1
	}
	return net
}

// cut chooses the nodes whose gains, less the costs of the links between chosen and unchosen nodes, have the largest sum.
func (n *network) cut(gains []float32) []bool {
	for i, gain := range gains {
		n.surplus[i] += gain - n.gains[i]
	}
	copy(n.gains, gains)
	for n.layer() {
		copy(n.tried, n.first)
		for i, level := range n.level {
			if level == 0 {
				n.surplus[i] -= n.push(int32(i), n.surplus[i])
			}
		}
	}
	chosen := make([]bool, len(gains))
	for i, level := range n.level {
		chosen[i] = level >= 0
	}
	return chosen
}

// layer sets the levels, and reports whether any surplus can reach a taker.
func (n *network) layer() (reaches bool) {
	queue := n.tried[:0]
	for i, surplus := range n.surplus {
		if n.level[i] = -1; surplus > negligible {
			n.level[i], queue = 0, append(queue, int32(i))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		reaches = reaches || n.surplus[queue[0]] < -negligible
		for k := n.first[queue[0]]; k >= 0; k = n.arcs[k].next {
			if a := &n.arcs[k]; a.room > negligible && n.level[a.to] < 0 {
				n.level[a.to], queue = n.level[queue[0]]+1, append(queue, a.to)
			}
		}
	}
	return reaches
}

// push hands as much as it can of a limit to a node and those on the levels beyond it.
func (n *network) push(to int32, limit float32) (taken float32) {
	if n.surplus[to] < 0 {
		taken = min(limit, -n.surplus[to])
		n.surplus[to] += taken
	}
	for k := n.tried[to]; k >= 0 && limit-taken > negligible/2; k = n.arcs[k].next {
		n.tried[to] = k
		if a := &n.arcs[k]; a.room > negligible && n.level[a.to] == n.level[to]+1 {
			flow := n.push(a.to, min(limit-taken, a.room))
			a.room -= flow
			n.arcs[k^1].room += flow
			taken += flow
		}
	}
	if limit-taken > negligible/2 {
		n.tried[to] = -1
	}
	return taken
}
