package material

import (
	"context"
	"slices"

	"monge/engine/raster"
)

// photoModel compares a rendering of the material with photos. The sun moves at every step, so that no shading can settle in
// the color map, neither the photo's nor the reverse of the material's own.
type photoModel struct {
	areas   []*area
	samples [][]sample // of each area
	hints   []hints    // of each area
	matcher *matcher
	free    freedom
	metal   float32 // the least lightness of a metal
	turn    int     // of the sun
}

// hints are what an area's photos suggest about the maps that a rendering hardly shows.
type hints struct {
	slopes   []float32 // as from likelySlopes
	metallic bool      // whether they are bright and smooth enough to show any metal
}

// usualFreedom lets color take most of a difference. The other maps act on the rendering far more weakly, hence their size.
var usualFreedom = freedom{red: 1, green: 1, blue: 1, slopeX: 6, slopeY: 6, roughness: 6, metalness: 4}

func newPhotoModel(ctx context.Context, s *solver, areas []*area) (model, error) {
	m := &photoModel{areas: areas, free: usualFreedom, metal: metalLightness(ctx, s.before)}
	for kind := range Height {
		if first, end := kind.span(); s.Locked[kind] || kind == Metalness && !s.Set.Has(kind) {
			clear(m.free[first:end])
		}
	}
	for _, a := range areas {
		m.study(ctx, s, a.Examples)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var err error
	m.matcher, err = s.newMatcher(ctx, areas, m.samples)
	return m, err
}

// study adds the samples and the hints of one area. A material among the examples is photographed.
func (m *photoModel) study(ctx context.Context, s *solver, examples []Example) {
	const steepestMetal = 0.06
	photos, h := s.samplesOf(ctx, examples), hints{slopes: make([]float32, s.octaves())}
	for i, photo := range photos {
		if examples[i].Material != nil {
			photo.values = render(ctx, photo.values, daylight(0))
		}
		if ctx.Err() != nil {
			break
		}
		evenOut(ctx, photo.values, photo.weights.Channel[0])
		slopes := likelySlopes(ctx, photo.values, photo.weights, len(h.slopes))
		for octave, slope := range slopes {
			h.slopes[octave] += slope * float32(photo.share*s.Relief)
		}
		lightness := expose(ctx, photo.values, photo.weights)
		h.metallic = h.metallic || lightness > 0.8*m.metal && slices.Max(slopes) < steepestMetal
		photos[i] = photo
	}
	m.samples, m.hints = append(m.samples, photos), append(m.hints, h)
}

func (m *photoModel) changes() (kinds [Kinds]bool) {
	for kind := range Height {
		first, _ := kind.span()
		kinds[kind] = m.free[first] > 0
	}
	return kinds
}

func (m *photoModel) start(ctx context.Context, maps *raster.Planes) {
	free := m.changes()
	if free[Color] {
		was := clone(ctx, Color.in(maps))
		if matchMoments(ctx, Color.in(maps), m.areas, m.samples); free[Roughness] {
			forgetFinish(ctx, maps, was)
		}
	}
	for i, a := range m.areas {
		if free[Metalness] && !m.hints[i].metallic {
			removeMetal(ctx, maps, a.cover[0])
		}
	}
	m.shapeRelief(ctx, maps, like(maps, 1), 0, mostReliefGain) // new relief waits for the new colors
	m.constrain(ctx, maps)
}

// open grafts onto the colors, and shapes the relief after them. Locked colors lend a copy.
func (m *photoModel) open(ctx context.Context, maps *raster.Planes, level int, keep float32) error {
	colors := Color.in(maps)
	if !m.changes()[Color] {
		colors = clone(ctx, colors)
	}
	err := m.matcher.graft(ctx, colors, level, keep)
	m.shapeRelief(ctx, maps, lightnessOf(ctx, colors), level, 1)
	m.constrain(ctx, maps)
	return err
}

func (m *photoModel) step(ctx context.Context, maps *raster.Planes, level, left int) error {
	if left == 2 { // the steps have added some relief of their own
		m.shapeRelief(ctx, maps, lightnessOf(ctx, maps), level, 1)
	}
	sun := daylight(m.turn)
	m.turn++
	wanted := render(ctx, maps, sun)
	for range matchesAt(level) {
		if err := m.matcher.step(ctx, wanted, level); err != nil {
			return err
		}
	}
	// The steps shorten, so that what one sun asks for and the next takes back averages out.
	rate := 0.4 + 0.5*float32(left-1)/float32(stepsAt(level)-1)
	if tilt := explain(ctx, maps, wanted, sun, m.free, rate); m.changes()[Normal] {
		removeCurl(ctx, tilt, 1)
		removeMean(ctx, tilt)
		addScaled(ctx, Normal.in(maps), 1, tilt)
	}
	m.constrain(ctx, maps)
	return ctx.Err()
}

func (m *photoModel) constrain(ctx context.Context, maps *raster.Planes) {
	free := m.changes()
	if keepPhysical(ctx, maps, free); free[Metalness] && free[Color] {
		tarnish(ctx, maps, m.metal)
	}
}

// shapeRelief brings the slopes, from a level's finest octave on, to what the photos suggest.
func (m *photoModel) shapeRelief(ctx context.Context, maps, lightness *raster.Planes, level int, mostGain float32) {
	if !m.changes()[Normal] {
		return
	}
	goals := make([]reliefGoal, len(m.areas))
	for i, a := range m.areas {
		goals[i] = reliefGoal{a.cover[level], m.hints[i].slopes[level:], mostGain}
	}
	addScaled(ctx, Normal.in(maps), 1, reliefChange(ctx, Normal.in(maps), lightness, goals))
}
