package transport

import (
	"context"
	"math"

	"monge/engine/kdtree"
	"monge/engine/parallel"
)

// totalMass is the integer that stands for a mass of 1.
const totalMass = 1 << 62

// cloud is a measure as the solver works on it: in k-d order, with positive integer masses that sum to totalMass.
type cloud struct {
	dim    int
	points []float64
	mass   []int64
	tree   *kdtree.Tree
}

func newCloud(dim int, points []float64, mass []int64) *cloud {
	return &cloud{dim, points, mass, kdtree.New(dim, points)}
}

func (c *cloud) len() int { return len(c.mass) }

func (c *cloud) point(i int) []float64 { return c.points[i*c.dim : (i+1)*c.dim] }

// radius is the largest distance of a point from the origin.
func (c *cloud) radius() float64 {
	origin, most := make([]float64, c.dim), 0.0
	for i := range c.len() {
		most = max(most, squaredDistance(c.point(i), origin))
	}
	return math.Sqrt(most)
}

// nearest calls found, on every core, with the k points of c that have the least power distance from each point of from.
// Weights and limits may be nil; a limit leaves out the points at that distance or more.
func (c *cloud) nearest(ctx context.Context, weights []float64, from *cloud, limits []float64, k int, found func(i int, hits []kdtree.Hit)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.tree.Weigh(weights)
	return parallel.TryChunks(ctx, from.len(), c.queriesPerChunk(), func(_, lo, hi int) {
		hits := make([]kdtree.Hit, k)
		for i := lo; i < hi; i++ {
			limit := math.Inf(1)
			if limits != nil {
				limit = limits[i]
			}
			found(i, c.tree.Nearest(from.point(i), limit, hits))
		}
	})
}

// cheapest is nearest, gathered into pairs of a point of from and a point of c.
func (c *cloud) cheapest(ctx context.Context, weights []float64, from *cloud, limits []float64, k int) (support, error) {
	k = min(k, c.len())
	s, found := newSupport(from.len(), c.len()), make([]int32, k*from.len())
	err := c.nearest(ctx, weights, from, limits, k, func(i int, hits []kdtree.Hit) {
		s.first[i+1] = int32(len(hits))
		for n, hit := range hits {
			found[i*k+n] = hit.Index
		}
	})
	s.targets = found[:0]
	for i := range from.len() {
		s.targets = append(s.targets, found[i*k:][:s.first[i+1]]...)
		s.first[i+1] = int32(s.len())
	}
	return s, err
}

// queriesPerChunk keeps cancellation prompt even where the tree can rule nothing out, as in many dimensions.
func (c *cloud) queriesPerChunk() int { return min(128, 1+(1<<25)/len(c.points)) }

// transform is the c-transform of c's duals: the largest duals for the points of from that violate no arc.
func (c *cloud) transform(ctx context.Context, duals []float64, from *cloud) ([]float64, error) {
	out := make([]float64, from.len())
	return out, c.nearest(ctx, duals, from, nil, 1, func(i int, hits []kdtree.Hit) { out[i] = hits[0].Power })
}

func squaredDistance(x, y []float64) float64 {
	sum := 0.0
	for d, v := range x {
		sum += (v - y[d]) * (v - y[d])
	}
	return sum
}
