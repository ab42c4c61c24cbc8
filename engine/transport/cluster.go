package transport

import (
	"container/heap"
	"context"
	"math"

	"monge/engine/kdtree"
)

// grouping says which finer points each point of a cloud stands for.
type grouping struct {
	first   []int32 // where each group starts in members
	members []int32
	mass    []int64 // of each entry of members
}

// group makes a cloud, in k-d order, with a point for each list of members.
func group(dim int, centers []float64, lists [][]int32, mass []int64) (*cloud, grouping) {
	points, merged := make([]float64, 0, len(centers)), make([]int64, len(lists))
	g := grouping{make([]int32, len(lists)), make([]int32, 0, len(mass)), make([]int64, 0, len(mass))}
	for k, list := range kdtree.Order(dim, centers) {
		points = append(points, centers[int(list)*dim:][:dim]...)
		g.first[k] = int32(len(g.members))
		for _, i := range lists[list] {
			g.members, g.mass = append(g.members, i), append(g.mass, mass[i])
			merged[k] += mass[i]
		}
	}
	return newCloud(dim, points, merged), g
}

// cluster is some points of a cloud, and where to cut them in two.
type cluster struct {
	members []int32
	center  []float64
	axis    int
	urgency float64 // mass times radius
}

// coarsen replaces the cloud by the centers of mass of at most n clusters. It keeps cutting the cluster that is worst described
// by its center, so that heavy and outlying points, which decide the cost, stay apart.
func (c *cloud) coarsen(ctx context.Context, n int) (*cloud, grouping, error) {
	n = min(n, c.len())
	all := make([]int32, c.len())
	for i := range all {
		all[i] = int32(i)
	}
	queue := clusterQueue{c.cluster(all)}
	for len(queue) < n {
		if len(queue)%64 == 0 && ctx.Err() != nil {
			return nil, grouping{}, ctx.Err()
		}
		low, high := c.cut(queue[0])
		queue[0] = c.cluster(low)
		heap.Fix(&queue, 0)
		heap.Push(&queue, c.cluster(high))
	}
	centers, lists := make([]float64, 0, n*c.dim), make([][]int32, n)
	for k, part := range queue {
		centers, lists[k] = append(centers, part.center...), part.members
	}
	coarse, groups := group(c.dim, centers, lists, c.mass)
	return coarse, groups, nil
}

func (c *cloud) cluster(members []int32) *cluster {
	part := &cluster{members: members, center: make([]float64, c.dim)}
	var total, spread, widest float64
	for _, i := range members {
		total += float64(c.mass[i])
	}
	for d := range c.dim {
		origin := c.points[int(members[0])*c.dim+d]
		var sum, squares float64
		for _, i := range members[1:] {
			mass, offset := float64(c.mass[i]), c.points[int(i)*c.dim+d]-origin
			sum += mass * offset
			squares += mass * offset * offset
		}
		part.center[d] = origin + sum/total
		variance := max(0, (squares-sum*sum/total)/total)
		if spread += variance; variance > widest {
			part.axis, widest = d, variance
		}
	}
	part.urgency = total * math.Sqrt(spread)
	if len(members) == 1 {
		part.urgency = -1
	}
	return part
}

// cut divides a cluster at its center, or in the middle of its list where rounding leaves one side empty.
func (c *cloud) cut(part *cluster) (low, high []int32) {
	members, n := part.members, 0
	for k, i := range members {
		if c.points[int(i)*c.dim+part.axis] < part.center[part.axis] {
			members[k], members[n] = members[n], i
			n++
		}
	}
	if n == 0 || n == len(members) {
		n = len(members) / 2
	}
	return members[:n], members[n:]
}

// clusterQueue is a heap with the most urgent cluster first.
type clusterQueue []*cluster

func (q clusterQueue) Len() int           { return len(q) }
func (q clusterQueue) Less(a, b int) bool { return q[a].urgency > q[b].urgency }
func (q clusterQueue) Swap(a, b int)      { q[a], q[b] = q[b], q[a] }
func (q *clusterQueue) Push(part any)     { *q = append(*q, part.(*cluster)) }
func (q *clusterQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
