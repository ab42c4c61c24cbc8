package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"monge/engine/grade"
	"monge/engine/kernel"
	"monge/engine/label"
	"monge/engine/project"
	"monge/engine/raster"
)

const matchingColors = "Matching colors"

// look is a region's fitted map, with its table for the image's space. The zero value changes nothing.
type look struct {
	*grade.Map
	table *kernel.Table
}

// colorOutcome is a solved project in color mode.
type colorOutcome struct {
	image          input
	labels         []project.Label
	keys           []project.Color
	regions        []region
	looks          []look // one for each region
	keepBrightness float64
}

func (o *colorOutcome) picture(v view) raster.Source {
	rendering := grade.Rendering{Labels: o.image.labels, Layers: o.layers(v), Clean: o.image.Working, Dither: v.depth == 8}
	if o.image.labels == nil {
		rendering.Layers = rendering.Layers[len(o.keys):]
	}
	if v.tableOnly {
		rendering.Clean = nil
	}
	return o.render(v, rendering)
}

func (o *colorOutcome) planePicture(plane int, v view) raster.Source {
	return o.render(v, grade.Rendering{Layers: o.layers(v)[plane : plane+1]})
}

func (o *colorOutcome) regionMap() (*label.Map, []project.Label) { return o.image.labels, o.labels }

// layers has one for each label, and a last one for the rest.
func (o *colorOutcome) layers(v view) []grade.Layer {
	layers := make([]grade.Layer, len(o.keys)+1)
	for i, r := range o.regions {
		for _, plane := range r.planes {
			layers[plane] = grade.Layer{Table: o.looks[i].table, Strength: r.strength(plane, o.keys, v)}
		}
	}
	return layers
}

func (o *colorOutcome) render(v view, rendering grade.Rendering) raster.Source {
	if !slices.ContainsFunc(rendering.Layers, grade.Layer.Changes) {
		return v.before
	}
	return raster.Convert(grade.Render(raster.Convert(v.before, o.image.Working.Space), rendering), v.before.Format().Space)
}

// colorSolve gathers the regions' looks as they arrive.
type colorSolve struct {
	listener
	*inputs
	regions []region
	notices []string

	mutex     sync.Mutex
	looks     []look
	fractions []float64
}

func (e *Engine) solveColor(ctx context.Context, p project.Project, l listener) (*Result, error) {
	in, err := e.load(ctx, p)
	if err != nil {
		return nil, err
	}
	return in.matchColors(ctx, l)
}

// matchColors drafts the regions that are new, and then fits them. The others are remembered.
func (in *inputs) matchColors(ctx context.Context, l listener) (*Result, error) {
	var preparing sync.WaitGroup
	preparing.Go(in.image.Working.Prepare)
	defer preparing.Wait()
	s := &colorSolve{listener: l, inputs: in}
	var err error
	if s.regions, s.notices, err = in.regions(ctx); err != nil {
		return nil, err
	}
	s.looks, s.fractions = make([]look, len(s.regions)), make([]float64, len(s.regions))
	final, draft := fitSettingsOf(in.project), fitSettingsOf(in.project).draft()
	isNew := func(r region) bool { return !in.image.cache.has(final.key(r)) }
	if l.drafts && slices.ContainsFunc(s.regions, isNew) {
		err := s.fitAll(ctx, func(r region) fitSettings {
			if isNew(r) {
				return draft
			}
			return final
		})
		if err != nil {
			return nil, err
		}
		l.report(Progress{Stage: matchingColors, Draft: s.result(true)})
	}
	if err := s.fitAll(ctx, func(region) fitSettings { return final }); err != nil {
		return nil, err
	}
	return s.result(false), nil
}

func (s *colorSolve) fitAll(ctx context.Context, settingsFor func(region) fitSettings) error {
	group, ctx := errgroup.WithContext(ctx)
	for i, r := range s.regions {
		settings := settingsFor(r)
		group.Go(func() error {
			m, err := settings.fit(ctx, r, func(fraction float64, sofar func() *grade.Map) {
				if !settings.Draft {
					s.advance(ctx, i, fraction, sofar)
				}
			})
			if m == nil || err != nil {
				return err
			}
			table, err := s.bake(ctx, m, settings.Draft)
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.looks[i] = look{m, table}
			return err
		})
	}
	return group.Wait()
}

// advance reports one region's progress, with a draft if it has a map to show.
func (s *colorSolve) advance(ctx context.Context, region int, fraction float64, sofar func() *grade.Map) {
	var shown look
	if sofar != nil && s.drafts {
		m := sofar()
		if table, err := s.bake(ctx, m, true); err == nil {
			shown = look{m, table}
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.fractions[region] = fraction
	progress := Progress{Stage: matchingColors}
	for _, f := range s.fractions {
		progress.Fraction += f / float64(len(s.fractions))
	}
	if shown.Map != nil {
		s.looks[region] = shown
		progress.Draft = s.result(true)
	}
	s.report(progress)
}

func (s *colorSolve) bake(ctx context.Context, m *grade.Map, draft bool) (*kernel.Table, error) {
	type tableKey struct {
		*grade.Map
		size           int
		keepBrightness float64
	}
	key := tableKey{m, 33, s.project.Color.KeepBrightness}
	if draft {
		key.size = 17
	}
	return remember(ctx, s.image.cache, key, func() (*kernel.Table, int, error) {
		table, err := m.Table(ctx, s.image.Working.Space, key.size, key.keepBrightness)
		return table, 4 * len(table.Nodes), err
	})
}

func (s *colorSolve) result(draft bool) *Result {
	r := &Result{Image: s.image.Picture, Draft: draft, Notices: slices.Concat(s.inputs.notices(), s.notices), outcome: &colorOutcome{
		s.image, s.project.Labels, label.KeysOf(s.project.Labels), s.regions, slices.Clone(s.looks), s.project.Color.KeepBrightness,
	}}
	worst := grade.Report{Converged: true}
	for i, l := range s.looks {
		if l.Map == nil {
			continue
		}
		share := s.areaOf(s.regions[i])
		for _, arrow := range l.Arrows {
			arrow.Mass *= share
			r.Arrows = append(r.Arrows, arrow)
		}
		if l.Planned {
			worst.Planned, worst.Gap, worst.Converged = true, max(worst.Gap, l.Gap), worst.Converged && l.Converged
		}
		worst.SameScene, worst.Loosened = worst.SameScene || l.SameScene, worst.Loosened || l.Loosened
	}
	r.Summary = summarize(worst)
	if worst.Loosened && !draft {
		r.Notices = append(r.Notices, "The reference has its colors in quite other amounts, so they are matched loosely. For a closer match, label regions or lower Smoothness.")
	}
	if !worst.Converged && !draft {
		r.Notices = append(r.Notices, "The rough transport ran out of steps before it reached θ. The plan is still complete.")
	}
	return r
}

func summarize(r grade.Report) (summary string) {
	switch {
	case !r.Planned:
	case r.Gap < 1e-9:
		summary = "optimal"
	default:
		summary = fmt.Sprintf("within %.2g%% of optimal", max(100*r.Gap, 0.001))
	}
	switch {
	case !r.SameScene:
		return summary
	case summary == "":
		return "same scene"
	}
	return "same scene, " + summary
}
