package simplex

// node is a source, a target or the root, with the arc to its parent. That arc always runs from source to target,
// so it points up from a source and down to a target.
type node struct {
	parent, size int32 // size counts the subtree, the node included
	flow         int64
}

// tree is a basis. Its nodes are also threaded in a ring in preorder, where each subtree is one stretch.
type tree struct {
	nodes      []node
	next, prev []int32
	last       []int32 // the end of each node's stretch
	potential  []int64 // an arc's reduced cost is its cost - potential[source] + potential[target]
}

const none = -1

func (t *tree) link(a, b int32) { t.next[a], t.prev[b] = b, a }

// endAt moves the end of every stretch that ends at old, from v upward.
func (t *tree) endAt(v, old, end int32) {
	for ; v != none && t.last[v] == old; v = t.nodes[v].parent {
		t.last[v] = end
	}
}

// rehang cuts off the subtree of top, and hangs it by its node low under high, on an arc with the given flow.
// Sizes outside the subtree are left to the caller.
func (t *tree) rehang(top, low, high int32, flow int64) {
	before, total := t.prev[top], t.nodes[top].size
	t.link(before, t.next[t.last[top]])
	t.endAt(t.nodes[top].parent, t.last[top], before)

	// Each node on the stem from low to top becomes its child's last child, and brings the rest of its stretch along.
	end := t.last[low]
	left, right := t.prev[low], t.next[end]
	for v := low; v != top; {
		up := t.nodes[v].parent
		nextLeft, nextRight := t.prev[up], right
		t.link(end, up)
		end = left
		if t.last[up] != t.last[v] {
			nextRight = t.next[t.last[up]]
			t.link(end, right)
			end = t.last[up]
		}
		v, left, right = up, nextLeft, nextRight
	}
	for v, turned := low, (node{high, total, flow}); ; {
		old := t.nodes[v]
		t.nodes[v], t.last[v] = turned, end
		if v == top {
			break
		}
		v, turned = old.parent, node{v, total - old.size, old.flow}
	}

	t.link(end, t.next[high])
	t.link(high, low)
	t.endAt(high, high, end)
}

// shift raises the potentials of v's subtree against all others, by changing whichever part is smaller.
func (t *tree) shift(v int32, by int64) {
	first, last, count := v, t.last[v], int(t.nodes[v].size)
	if rest := len(t.nodes) - count; rest < count {
		first, last, count, by = t.next[last], t.prev[first], rest, -by
	}
	Stats.Shift += count
	// Walking in from both ends lets the processor follow two chains of loads at once.
	next, prev, potential := t.next, t.prev, t.potential
	for ; count > 1; count -= 2 {
		potential[first] += by
		potential[last] += by
		first, last = next[first], prev[last]
	}
	if count == 1 {
		potential[first] += by
	}
}
