package label

import "math"

// network is a flow network, whose minimum cut Dinic's algorithm finds. Arc k^1 is the reverse of arc k.
type network struct {
	first []int32 // each node's first arc, or -1
	arcs  []arc
	level []int32 // each node's distance from the source over arcs with room, or -1
	tried []int32 // each node's first arc that may still lead to the sink
}

type arc struct {
	to, next int32
	room     float32
}

// minimumCut chooses the nodes whose gains, less the costs of the links between chosen and unchosen nodes, have the largest sum.
func minimumCut(gains []float32, links []link, costs []float32) []bool {
	n := int32(len(gains))
	source, sink := n, n+1
	net := network{first: make([]int32, n+2), level: make([]int32, n+2), tried: make([]int32, n+2)}
	for i := range net.first {
		net.first[i] = -1
	}
	for k, l := range links {
		net.join(l.a, l.b, costs[k], costs[k])
	}
	for i, gain := range gains {
		if gain > 0 {
			net.join(source, int32(i), gain, 0)
		} else {
			net.join(int32(i), sink, -gain, 0)
		}
	}
	for net.layer(source); net.level[sink] >= 0; net.layer(source) {
		copy(net.tried, net.first)
		net.push(source, sink, math.MaxFloat32)
	}
	chosen := make([]bool, n)
	for i := range chosen {
		chosen[i] = net.level[i] >= 0
	}
	return chosen
}

func (n *network) join(a, b int32, forward, backward float32) {
	k := int32(len(n.arcs))
	n.arcs = append(n.arcs, arc{b, n.first[a], forward}, arc{a, n.first[b], backward})
	n.first[a], n.first[b] = k, k+1
}

// leastRoom keeps rounding errors from opening paths without end.
const leastRoom = 1e-4

func (n *network) layer(source int32) {
	for i := range n.level {
		n.level[i] = -1
	}
	n.level[source] = 0
	for queue := append(n.tried[:0], source); len(queue) > 0; queue = queue[1:] {
		for k := n.first[queue[0]]; k >= 0; k = n.arcs[k].next {
			if a := n.arcs[k]; a.room > leastRoom && n.level[a.to] < 0 {
				n.level[a.to] = n.level[queue[0]] + 1
				queue = append(queue, a.to)
			}
		}
	}
}

// push sends what it can of a limit from a node to the sink, along shortest paths.
func (n *network) push(from, sink int32, limit float32) (sent float32) {
	if from == sink {
		return limit
	}
	for ; n.tried[from] >= 0; n.tried[from] = n.arcs[n.tried[from]].next {
		k := n.tried[from]
		if a := &n.arcs[k]; a.room > leastRoom && n.level[a.to] == n.level[from]+1 {
			flow := n.push(a.to, sink, min(limit-sent, a.room))
			a.room -= flow
			n.arcs[k^1].room += flow
			if sent += flow; limit-sent <= leastRoom/2 {
				break
			}
		}
	}
	return sent
}
