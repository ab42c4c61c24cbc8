package transport

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"monge/engine/kdtree"
	"monge/engine/parallel"
)

// batch is a plan for drawing weighted samples from an auxiliary measure. The weights sum to 1.
type batch struct {
	size   int
	owners []int32 // for a mixture, the source point that each sample is drawn around
	weight func(sample int) float64
	draw   func(sample int, rng *rand.Rand, point []float64) // in the caller's coordinates
}

// auxiliary is a measure with a density. It plans a batch of at least n samples.
type auxiliary func(n int) batch

// sampled is the measure behind a caller's Sampler.
func sampled(sampler Sampler) auxiliary {
	return func(n int) batch {
		return batch{
			size:   n,
			weight: func(int) float64 { return 1 / float64(n) },
			draw:   func(_ int, rng *rand.Rand, point []float64) { sampler(rng, point) },
		}
	}
}

// mixture is a Gaussian around each source point, with that point's mass.
type mixture struct {
	source *side
	width  float64 // the standard deviation along each of the caller's axes
}

// batch gives each Gaussian its share of n samples, rounded up, so that only its division among cells is left to chance.
func (m mixture) batch(n int) batch {
	owners, weights := make([]int32, 0, n+m.source.len()), scaled(m.source.mass, 1.0/totalMass)
	for i, mass := range weights {
		count := math.Ceil(mass * float64(n))
		weights[i] /= count
		for range int(count) {
			owners = append(owners, int32(i))
		}
	}
	return batch{
		size:   len(owners),
		owners: owners,
		weight: func(sample int) float64 { return weights[owners[sample]] },
		draw: func(sample int, rng *rand.Rand, point []float64) {
			for d, center := range m.source.givenPoint(owners[sample]) {
				point[d] = center + m.width*rng.NormFloat64()
			}
		},
	}
}

// blur is the Gaussians' greatest width along an axis of the frame. Reshapes says whether they add much to the source's own
// spread along some axis, as when they are wide or the source is flat.
func (m mixture) blur() (width float64, reshapes bool) {
	const much = 0.1 // of the variance
	for d := range m.source.dim {
		variance := 0.0
		for i, mass := range m.source.mass {
			x := m.source.point(i)[d]
			variance += float64(mass) / totalMass * x * x
		}
		along := m.width * m.source.frame.stretch(d)
		width, reshapes = max(width, along), reshapes || along*along > much*variance
	}
	return width, reshapes
}

// diagram is a semi-discrete transport map: a point goes to the site with the least power distance |x - y|² - w(y).
// That is the paper's greatest x·y + h(y), with h = (w - |y|²) / 2.
type diagram struct {
	sites   *cloud
	weights []float64
	frame   *frame // takes samples to the sites' coordinates
}

var errBadSample = errors.New("the auxiliary measure gave a point that is not finite")

// locate draws a batch and finds each sample's cell and power distance. Equal seeds draw equal samples.
func (g diagram) locate(ctx context.Context, b batch, seed uint64, hits []kdtree.Hit) error {
	g.sites.tree.Weigh(g.weights)
	dim, chunk := g.sites.dim, g.sites.queriesPerChunk()
	return parallel.Try(ctx, (b.size+chunk-1)/chunk, func(_, c int) error {
		rng := rand.New(rand.NewPCG(seed, uint64(c)))
		drawn, x := make([]float64, dim), make([]float64, dim)
		for s := c * chunk; s < min(b.size, (c+1)*chunk); s++ {
			b.draw(s, rng, drawn)
			g.frame.place(x, drawn)
			if len(g.sites.tree.Nearest(x, math.Inf(1), hits[s:s+1])) == 0 {
				return errBadSample
			}
		}
		return nil
	})
}
