package transport

import (
	"context"
	"math"

	"monge/engine/kdtree"
)

// neighborhood lists, for each point of a cloud, the nearest others.
type neighborhood struct {
	k       int
	indices []int32 // k a point, nearest first
}

func (n neighborhood) of(i int32) []int32 { return n.indices[int(i)*n.k:][:n.k] }

func (c *cloud) neighbors(ctx context.Context, k int) (neighborhood, error) {
	n := neighborhood{k: min(k, c.len()-1)}
	n.indices = make([]int32, n.k*c.len())
	return n, c.nearest(ctx, nil, c, nil, n.k+1, func(i int, hits []kdtree.Hit) {
		list := n.of(int32(i))[:0]
		for _, hit := range hits {
			if int(hit.Index) != i && len(list) < n.k {
				list = append(list, hit.Index)
			}
		}
	})
}

// spacingRank says which neighbor's distance stands for the spacing around a point.
const spacingRank = 4

// spacings needs at least two points.
func (c *cloud) spacings(n neighborhood) []float64 {
	spacings := make([]float64, c.len())
	for i := range spacings {
		spacings[i] = math.Sqrt(squaredDistance(c.point(i), c.point(int(n.of(int32(i))[min(spacingRank, n.k)-1]))))
	}
	return spacings
}

// leastDistance is that between two distinct points, in the caller's units.
func (s *side) leastDistance(ctx context.Context) (float64, error) {
	nearest, err := s.undistorted().neighbors(ctx, 1)
	if err != nil {
		return 0, err
	}
	least := math.Inf(1)
	for i, near := range nearest.indices {
		least = min(least, squaredDistance(s.givenPoint(int32(i)), s.givenPoint(near)))
	}
	return math.Sqrt(least), nil
}
