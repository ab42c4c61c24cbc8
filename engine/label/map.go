package label

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// Map says how much of each pixel belongs to each label. It is immutable.
// Plane i is that of Keys[i], and the last plane, Rest, is what is unlabeled.
type Map struct {
	Keys  []project.Color
	Cover *raster.Planes // at the guide's size; the planes sum to 1, and are exactly 0 or 1 away from borders

	guide   *guide
	areas   []float64
	digests []uint64
	cores   []func() []float32
	borders func() *borders
}

var digestSeed = maphash.MakeSeed()

func newMap(ctx context.Context, g *guide, c *canvas, keys []project.Color) (*Map, error) {
	n := len(keys) + 1
	m := &Map{
		Keys: slices.Clone(keys), Cover: raster.NewPlanes(g.width, g.height, n),
		guide: g, areas: make([]float64, n), digests: make([]uint64, n), cores: make([]func() []float32, n),
	}
	layers := make([][]uint8, n)
	rest := slices.Repeat([]uint8{255}, g.width*g.height)
	layers[n-1] = rest
	for l, key := range c.keys {
		if at := slices.Index(keys, key); at >= 0 {
			layers[at] = c.layers[l]
			for i, v := range c.layers[l] {
				rest[i] -= v
			}
		}
	}
	var fraction [256]float32
	for v := range fraction {
		fraction[v] = float32(v) / 255
	}
	m.borders = sync.OnceValue(func() *borders { return newBorders(g, m.Cover, layers) })
	return m, parallel.Try(ctx, n, func(_, l int) error {
		plane, total := m.Cover.Channel[l], 0
		for i, v := range layers[l] {
			plane[i] = fraction[v]
			total += int(v)
		}
		if total > 0 {
			m.areas[l], m.digests[l] = float64(total)/255/float64(len(plane)), maphash.Bytes(digestSeed, layers[l])
		}
		m.cores[l] = sync.OnceValue(func() []float32 { return core(plane, g.width) })
		return nil
	})
}

// Rest is the number of the last plane, which holds what is unlabeled.
func (m *Map) Rest() int { return len(m.Keys) }

// Area is the part of the picture that a plane covers. It is exactly 0 for a label that the picture lacks.
func (m *Map) Area(plane int) float64 { return m.areas[plane] }

// Digest is a cache key for what is computed from one plane. It is good within this process only.
func (m *Map) Digest(plane int) uint64 { return m.digests[plane] }

// Core gives each pixel's weight in a plane's statistics, leaving out those at its border, whose colors are mixed.
// A region too thin to have an inside keeps its border, so the weights are all 0 only if Area is. Callers must not write to them.
func (m *Map) Core(plane int) []float32 { return m.cores[plane]() }

func core(plane []float32, width int) []float32 {
	const border, leastKept = 2, 0.1
	weights := erode(plane, width, border)
	for i, v := range weights {
		weights[i] = raster.Unit(4*v - 3)
	}
	if sum(weights) < leastKept*sum(plane) {
		for i, v := range plane {
			weights[i] = v * v * v
		}
	}
	return weights
}
