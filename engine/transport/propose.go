package transport

import (
	"context"
	"math/rand/v2"
	"slices"

	"monge/engine/kdtree"
)

// proposal picks the arcs of the sparse LP, by Algorithm 3 or 4.
type proposal struct {
	Settings
	level                    *level
	source, target           *side
	nearSources, nearTargets neighborhood
	toTarget                 sdot
	massError                float64
}

// solve solves the LP on the proposed pairs and the level's starting flow, which keeps it feasible, and returns its gap.
func (p *proposal) solve(ctx context.Context, sampler Sampler) (gap float64, err error) {
	pairs, err := p.propose(ctx, sampler)
	if err != nil {
		return 0, err
	}
	if err := p.level.solveOn(ctx, pairs); err != nil {
		return 0, err
	}
	return p.level.gap(ctx)
}

// propose fits SDOT, from the level's estimated duals, and returns its pairs with their neighbors.
// The fit does not depend on k, so a larger k only ever adds pairs.
func (p *proposal) propose(ctx context.Context, sampler Sampler) (s support, err error) {
	if p.nearSources, err = p.source.neighbors(ctx, max(p.K, spacingRank)); err != nil {
		return s, err
	}
	if p.nearTargets, err = p.target.neighbors(ctx, max(p.K, spacingRank)); err != nil {
		return s, err
	}
	p.toTarget = sdot{
		diagram:  diagram{p.target.cloud, slices.Clone(p.level.v), &p.source.frame},
		samples:  3 * max(p.source.len(), p.target.len()) / 2,
		theta:    p.Theta,
		seeds:    rand.New(rand.NewPCG(p.Seed, 0)),
		progress: p.Progress,
	}
	if sampler == nil {
		s, err = p.fromMixture(ctx)
	} else {
		s, err = p.fromSampler(ctx, sampled(sampler))
	}
	if err != nil || p.K == 0 {
		return s, err
	}
	if s, err = s.extend(ctx, p.nearSources, p.nearTargets, p.K); err != nil {
		return s, err
	}
	return p.withNearCells(ctx, s)
}

// fromMixture is Algorithm 4. It pairs each source with the cell that covers it and, since a source may have to feed
// several targets, with the cells that a batch of samples from its Gaussian falls in.
func (p *proposal) fromMixture(ctx context.Context) (support, error) {
	least, err := p.source.leastDistance(ctx)
	if err != nil {
		return support{}, err
	}
	gaussians, t := mixture{p.source, p.Sigma * least}, &p.toTarget
	blur, reshapes := gaussians.blur()
	t.auxiliary, t.reach = gaussians.batch, p.reach(blur)
	if reshapes { // the source's coarse plan then says too little about the mixture's
		if err := t.startFromSamples(ctx); err != nil {
			return support{}, err
		}
	}
	if p.massError, err = t.fit(ctx); err != nil {
		return support{}, err
	}

	covering, err := t.sites.cheapest(ctx, t.weights, p.source.cloud, nil, 1)
	if err != nil {
		return support{}, err
	}
	b := gaussians.batch(t.samples)
	hits := make([]kdtree.Hit, b.size)
	err = t.locate(ctx, b, t.seeds.Uint64(), hits)
	return covering.with(func(add func(i, j int32)) {
		for sample, i := range b.owners {
			add(i, hits[sample].Index)
		}
	}), err
}

// fromSampler is Algorithm 3: it fits a diagram to each side, and pairs the cells that overlap.
func (p *proposal) fromSampler(ctx context.Context, continuous auxiliary) (support, error) {
	t := &p.toTarget
	t.auxiliary, t.reach = continuous, p.reach(0)
	t.samples *= 2 // these are not stratified

	// The source was drawn from the measure, so its own Voronoi cells, which have weights of 0, are a close start.
	plain, toSource := p.source.undistorted(), *t
	toSource.diagram = diagram{plain.cloud, make([]float64, plain.len()), &plain.frame}
	toSource.reach = plain.spacings(p.nearSources)
	for i, spacing := range toSource.reach {
		toSource.reach[i] = spacing * spacing
	}
	for k, each := range []*sdot{&toSource, t} {
		each.progress = func(fraction float64) { p.Progress((float64(k) + fraction) / 2) }
		massError, err := each.fit(ctx)
		if err != nil {
			return support{}, err
		}
		p.massError = max(p.massError, massError)
	}
	return overlaps(ctx, toSource.diagram, t.diagram, continuous(t.samples), p.Theta, t.seeds)
}

// overlaps is Algorithm 2: it pairs the two cells of each sample. It has converged once the pairs that a batch adds
// are fewer than θ/2 of its samples, which estimates the mass of the overlaps still unseen.
func overlaps(ctx context.Context, from, to diagram, b batch, theta float64, seeds *rand.Rand) (support, error) {
	const maxBatches = 64
	s := newSupport(from.sites.len(), to.sites.len())
	sources, targets := make([]kdtree.Hit, b.size), make([]kdtree.Hit, b.size)
	for range maxBatches {
		seed, known := seeds.Uint64(), s.len()
		if err := from.locate(ctx, b, seed, sources); err != nil {
			return s, err
		}
		if err := to.locate(ctx, b, seed, targets); err != nil {
			return s, err
		}
		s = s.with(func(add func(i, j int32)) {
			for k := range sources {
				add(sources[k].Index, targets[k].Index)
			}
		})
		if float64(s.len()-known) < theta/2*float64(b.size) {
			break
		}
	}
	return s, nil
}

// withNearCells adds the neighbors by SDOT's own distance: the k cells nearest to each source, and the k sources nearest
// to each cell. These reach across gaps, to outliers and through many dimensions, where neighbors in space do not.
func (p *proposal) withNearCells(ctx context.Context, s support) (support, error) {
	weights := p.toTarget.weights
	cells, err := p.target.cheapest(ctx, weights, p.source.cloud, nil, p.K)
	if err != nil {
		return s, err
	}
	toOwnCell := make([]float64, p.source.len())
	for i := range int32(len(toOwnCell)) {
		j := cells.of(i)[0]
		toOwnCell[i] = p.level.cost(i, j) - weights[j]
	}
	sources, err := p.source.cheapest(ctx, toOwnCell, p.target.cloud, nil, p.K)
	if err != nil {
		return s, err
	}
	return s.with(func(add func(i, j int32)) {
		cells.each(add)
		sources.eachTurned(add)
	}), nil
}

// reach is the scale of each target's weight: the spacing of the targets around it, times that of the sources
// that the starting flow sends to it, or the blur if that is wider.
func (p *proposal) reach(blur float64) []float64 {
	sources, targets := p.source.spacings(p.nearSources), p.target.spacings(p.nearTargets)
	reach := make([]float64, len(targets))
	for _, f := range p.level.lp.Flows() {
		share := float64(f.Amount) / float64(p.target.mass[f.Target])
		reach[f.Target] += share * max(sources[f.Source], blur) * targets[f.Target]
	}
	return reach
}
