package transport

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"monge/engine/kdtree"
)

// proposal picks the arcs of the sparse LP, by Algorithm 3 or 4.
type proposal struct {
	Settings
	source, target           *side
	nearSources, nearTargets neighborhood
	toTarget                 sdot
	massError                float64
}

// propose fits SDOT from the level's estimated duals, and returns its pairs, extended by their neighbors.
func propose(ctx context.Context, l *level, source, target *side, sampler Sampler, settings Settings) (s support, massError float64, err error) {
	p := proposal{Settings: settings, source: source, target: target}
	if p.nearSources, err = source.neighbors(ctx, max(p.K, spacingRank)); err != nil {
		return s, 0, err
	}
	if p.nearTargets, err = target.neighbors(ctx, max(p.K, spacingRank)); err != nil {
		return s, 0, err
	}
	p.toTarget = sdot{
		diagram:  diagram{target.cloud, slices.Clone(l.v), &source.frame},
		samples:  3 * max(source.len(), target.len()) / 2,
		theta:    p.Theta,
		seeds:    rand.New(rand.NewPCG(p.Seed, 0)),
		progress: p.Progress,
	}
	if sampler == nil {
		s, err = p.fromMixture(ctx, l)
	} else {
		s, err = p.fromSampler(ctx, l, sampled(sampler))
	}
	if err != nil {
		return s, 0, err
	}
	return s.extend(p.nearSources, p.nearTargets, p.K), p.massError, nil
}

// fromMixture is Algorithm 4. It pairs each source with the cell that covers it and, since a source may have to feed
// several targets, with the cells that samples of its Gaussian fall in: during the fit, up to a limit, and after it.
func (p *proposal) fromMixture(ctx context.Context, l *level) (support, error) {
	least, err := p.source.leastDistance(ctx)
	if err != nil {
		return support{}, err
	}
	s, limit := newSupport(p.source.len(), p.target.len()), 3*(p.source.len()+p.target.len())
	record := func(b batch, hits []kdtree.Hit) {
		s = s.with(func(add func(i, j int32)) {
			for sample, i := range b.owners {
				add(i, hits[sample].Index)
			}
		})
	}
	gaussians, t := mixture{p.source, p.Sigma * least}, &p.toTarget
	t.auxiliary, t.reach = gaussians.batch, p.reach(l, gaussians.width/p.source.frame.scale)
	t.observe = func(b batch, hits []kdtree.Hit) {
		if s.len() < limit && b.size < 2*limit {
			record(b, hits)
		}
	}
	if p.massError, err = t.fit(ctx); err != nil {
		return s, err
	}
	for _, b := range []batch{mixture{p.source, 0}.batch(1), gaussians.batch(t.samples)} {
		hits := make([]kdtree.Hit, b.size)
		if err := t.locate(ctx, b, t.seeds.Uint64(), hits); err != nil {
			return s, err
		}
		record(b, hits)
	}
	return s, nil
}

// fromSampler is Algorithm 3: it fits a diagram to each side, and pairs the cells that overlap.
func (p *proposal) fromSampler(ctx context.Context, l *level, measure auxiliary) (support, error) {
	t := &p.toTarget
	t.auxiliary, t.reach = measure, p.reach(l, 0)
	t.samples *= 2 // these samples are not stratified
	plain := p.source.undistorted()
	toSource := *t
	toSource.diagram = diagram{plain.cloud, make([]float64, plain.len()), &plain.frame}
	toSource.reach = plain.spacings(p.nearSources)
	for i, spacing := range toSource.reach {
		toSource.reach[i] = spacing * spacing
	}
	for k, fitted := range []*sdot{&toSource, t} {
		fitted.progress = func(fraction float64) { p.Progress((float64(k) + fraction) / 2) }
		massError, err := fitted.fit(ctx)
		if err != nil {
			return support{}, err
		}
		p.massError = max(p.massError, massError)
	}
	return overlaps(ctx, toSource.diagram, t.diagram, measure(t.samples), p.Theta, t.seeds)
}

// overlaps is Algorithm 2: it pairs the two cells of each sample. It has converged once the pairs that a batch adds
// are fewer than θ/2 of its samples, which estimates the mass of the overlaps still unseen.
func overlaps(ctx context.Context, from, to diagram, b batch, theta float64, seeds *rand.Rand) (support, error) {
	const maxBatches = 64
	s := newSupport(from.sites.len(), to.sites.len())
	sources, targets := make([]kdtree.Hit, b.size), make([]kdtree.Hit, b.size)
	for range maxBatches {
		seed := seeds.Uint64()
		if err := from.locate(ctx, b, seed, sources); err != nil {
			return s, err
		}
		if err := to.locate(ctx, b, seed, targets); err != nil {
			return s, err
		}
		known := s.len()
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

// reach is the scale of each target's weight: the spacing of the targets around it, times that of the sources
// that the starting flow sends to it, or the blur if that is wider.
func (p *proposal) reach(l *level, blur float64) []float64 {
	sources, targets := p.source.spacings(p.nearSources), p.target.spacings(p.nearTargets)
	reach := make([]float64, len(targets))
	for _, f := range l.lp.Flows() {
		share := float64(f.Amount) / float64(p.target.mass[f.Target])
		reach[f.Target] += share * math.Max(sources[f.Source], blur) * targets[f.Target]
	}
	return reach
}
