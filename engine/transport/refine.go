package transport

import (
	"cmp"
	"slices"

	"monge/engine/simplex"
)

// refine shares the flows between groups out among their members, by the northwest corner rule.
// A feasible forest of flows stays one. The costs are left at 0.
func refine(flows []simplex.Flow, sources, targets grouping) []simplex.Flow {
	source, supply := slices.Clone(sources.first), slices.Clone(sources.mass)
	target, demand := slices.Clone(targets.first), slices.Clone(targets.mass)
	fine := make([]simplex.Flow, 0, len(supply)+len(demand))
	for _, f := range flows {
		i, j := &source[f.Source], &target[f.Target]
		for left := f.Amount; left > 0; {
			amount := min(left, supply[*i], demand[*j])
			fine = append(fine, simplex.Flow{Arc: simplex.Arc{Source: sources.members[*i], Target: targets.members[*j]}, Amount: amount})
			left -= amount
			if supply[*i] -= amount; supply[*i] == 0 {
				*i++
			}
			if demand[*j] -= amount; demand[*j] == 0 {
				*j++
			}
		}
	}
	return fine
}

// fill sets the plan's arcs and cost from the flows between two clouds.
func (p *Plan) fill(source, target *side, flows []simplex.Flow) {
	flows = refine(flows, source.copies, target.copies)
	p.Arcs = make([]Arc, 0, len(flows))
	for _, f := range flows {
		// Rounding the masses leaves traces of flow where the true ones balance exactly.
		if f.Amount < min(totalMass>>50, source.givenMass[f.Source]>>20, target.givenMass[f.Target]>>20) {
			continue
		}
		arc := Arc{int(f.Source), int(f.Target), float64(f.Amount) / totalMass}
		p.Arcs = append(p.Arcs, arc)
		p.Cost += arc.Mass * squaredDistance(source.given.Point(arc.I), target.given.Point(arc.J))
	}
	slices.SortFunc(p.Arcs, func(a, b Arc) int { return cmp.Or(a.I-b.I, a.J-b.J) })
}
