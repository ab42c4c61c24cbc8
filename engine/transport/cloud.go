package transport

import (
	"encoding/binary"
	"math"
	"slices"

	"monge/engine/kdtree"
	"monge/engine/measure"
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

// grouping says how the points of a coarse cloud divide into finer ones: group g is the fine points from first[g] on.
type grouping struct {
	first []int32
	mass  []int64 // of the fine points
}

// coarsen replaces each run of the given size by its center of mass.
func (c *cloud) coarsen(size int) (*cloud, grouping) {
	n := (c.len() + size - 1) / size
	points, mass, first := make([]float64, n*c.dim), make([]int64, n), make([]int32, n)
	for i, m := range c.mass {
		mass[i/size] += m
	}
	for i, m := range c.mass {
		g := i / size
		first[g] = int32(g * size)
		share := float64(m) / float64(mass[g])
		for d, v := range c.point(i) {
			points[g*c.dim+d] += share * v
		}
	}
	return newCloud(c.dim, points, mass), grouping{first, c.mass}
}

// side is one of the caller's measures, with its cloud and the way back. The cloud is centered and has a root mean square
// radius of 1: moving or scaling either side changes no optimal plan, and this makes the map close to the identity.
type side struct {
	*cloud
	given  measure.Measure
	center []float64
	scale  float64
	copies grouping // the equal points that each point of the cloud stands for
	index  []int    // of each copy, in given
}

func prepare(given measure.Measure) *side {
	s := &side{given: given}
	mass := integerMasses(given.Mass)
	s.center, s.scale = moments(given, mass)

	var distinct []float64
	var latest []int // for each distinct point, its last copy
	previous := make([]int, given.Len())
	seen := make(map[string]int, given.Len())
	point, key := make([]float64, given.Dim), []byte(nil)
	for i, m := range mass {
		if m == 0 {
			continue
		}
		s.normalize(point, given.Point(i))
		key = key[:0]
		for _, v := range point {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(v+0)) // adding 0 turns -0 into 0
		}
		g, ok := seen[string(key)]
		if !ok {
			g = len(latest)
			seen[string(key)] = g
			distinct, latest = append(distinct, point...), append(latest, -1)
		}
		previous[i], latest[g] = latest[g], i
	}

	points, merged := make([]float64, 0, len(distinct)), make([]int64, len(latest))
	for k, g := range kdtree.Order(given.Dim, distinct) {
		points = append(points, distinct[int(g)*given.Dim:][:given.Dim]...)
		s.copies.first = append(s.copies.first, int32(len(s.index)))
		for i := latest[g]; i >= 0; i = previous[i] {
			s.index, s.copies.mass = append(s.index, i), append(s.copies.mass, mass[i])
			merged[k] += mass[i]
		}
	}
	s.cloud = newCloud(given.Dim, points, merged)
	return s
}

// normalize takes a point from the caller's coordinates to the cloud's.
func (s *side) normalize(to, from []float64) {
	for d, v := range from {
		to[d] = (v - s.center[d]) / s.scale
	}
}

// integerMasses scales masses to a sum of totalMass. Those above 0 stay above 0.
func integerMasses(masses []float64) []int64 {
	largest := slices.Max(masses)
	total, lost := 0.0, 0.0
	for _, m := range masses { // Kahan's sum, since the heaviest point takes up its error
		term := m/largest - lost
		sum := total + term
		total, lost = sum, sum-total-term
	}
	scaled, missing := make([]int64, len(masses)), int64(totalMass)
	for i, m := range masses {
		if m > 0 {
			scaled[i] = max(1, int64(m/largest/total*totalMass))
			missing -= scaled[i]
		}
	}
	scaled[slices.Index(masses, largest)] += missing
	return scaled
}

// moments returns the center of mass and the root mean square distance from it, or 1 if that is 0.
func moments(m measure.Measure, mass []int64) (center []float64, scale float64) {
	center = make([]float64, m.Dim)
	for i, w := range mass {
		for d, v := range m.Point(i) {
			center[d] += float64(w) / totalMass * v
		}
	}
	variance := 0.0
	for i, w := range mass {
		variance += float64(w) / totalMass * squaredDistance(m.Point(i), center)
	}
	if variance == 0 {
		return center, 1
	}
	return center, math.Sqrt(variance)
}

func squaredDistance(x, y []float64) float64 {
	sum := 0.0
	for d, v := range x {
		sum += (v - y[d]) * (v - y[d])
	}
	return sum
}
