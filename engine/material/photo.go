package material

import (
	"context"
	"slices"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// photoModel compares a rendering of the material with photos.
type photoModel struct {
	areas    []*area
	samples  [][]sample    // of each area
	lamps    []kernel.Lamp // of each area
	slopes   [][]float32
	layout   float64
	metal    float32 // its least lightness
	metallic []bool  // whether each area's photos are bright and smooth enough to show any metal
	free     freedom
	matcher  *matcher
}

// usualFreedom lets color take most of a difference. The other maps act on the rendering far more weakly, hence their size.
var usualFreedom = freedom{red: 1, green: 1, blue: 1, slopeX: 6, slopeY: 6, roughness: 6, metalness: 4}

func newPhotoModel(ctx context.Context, s *solver, areas []*area) (model, error) {
	m := &photoModel{areas: areas, free: usualFreedom, layout: s.Layout, metal: metalLightness(ctx, s.before)}
	for kind := range Height {
		if first, end := kind.span(); s.Locked[kind] || kind == Metalness && !s.Set.Has(kind) {
			clear(m.free[first:end])
		}
	}
	for _, a := range areas {
		var samples []sample
		mixed, weight, lightness := shading{slopes: make([]float32, s.octaves())}, 0.0, 0.0
		for _, e := range a.Examples {
			weight += e.Weight
		}
		for _, e := range a.Examples {
			photo := s.sampleOf(ctx, e)
			if e.Material != nil {
				photo.values = scene{lamps: []kernel.Lamp{shading{grain: -1i}.lamp()}}.render(ctx, photo.values)
			}
			evenOut(ctx, photo.values, photo.weights.Channel[0])
			own, share := readShading(ctx, photo.values, photo.weights, s.octaves()), e.Weight/weight
			for octave, slope := range own.slopes {
				mixed.slopes[octave] += slope * float32(share*s.Relief)
			}
			mixed.grain += own.grain * complex(share, 0)
			lightness += share * expose(ctx, photo.values, photo.weights)
			samples = append(samples, photo)
		}
		m.metallic = append(m.metallic, lightness > 0.8*float64(m.metal) && slices.Max(mixed.slopes) < 0.06*float32(s.Relief)+1e-9)
		m.samples, m.lamps, m.slopes = append(m.samples, samples), append(m.lamps, mixed.lamp()), append(m.slopes, mixed.slopes)
	}
	var err error
	m.matcher, err = s.newMatcher(ctx, areas, m.samples)
	return m, err
}

func (m *photoModel) changes() (kinds [Kinds]bool) {
	for kind := range Height {
		first, _ := kind.span()
		kinds[kind] = m.free[first] > 0
	}
	return kinds
}

func (m *photoModel) start(ctx context.Context, maps *raster.Planes) {
	if m.free[red] > 0 {
		was := clone(ctx, Color.in(maps))
		matchMoments(ctx, Color.in(maps), m.areas, m.samples)
		if m.free[roughness] > 0 {
			forgetFinish(ctx, maps, was)
		}
	}
	for i, a := range m.areas {
		if m.free[metalness] > 0 && !m.metallic[i] {
			removeMetal(ctx, maps, a.cover[0])
		}
	}
	m.shapeRelief(ctx, maps, like(maps, 1), 0, mostReliefGain) // new relief waits for the new colors
	m.constrain(ctx, maps)
}

func (m *photoModel) constrain(ctx context.Context, maps *raster.Planes) {
	keepPhysical(ctx, maps, m.changes())
	if m.free[metalness] > 0 && m.free[red] > 0 {
		tarnish(ctx, maps, m.metal)
	}
}

func (m *photoModel) open(ctx context.Context, maps *raster.Planes, level int, keep float32) {
	if colors := Color.in(maps); m.free[red] > 0 {
		addScaled(ctx, colors, keep-1, without(ctx, colors, halve(ctx, colors)))
	}
	_ = m.follow(ctx, maps, level, func(rendering *raster.Planes) error {
		m.matcher.graft(ctx, rendering, level, sqrt(1-keep*keep))
		return nil
	})
}

func (m *photoModel) step(ctx context.Context, maps *raster.Planes, level, left int) error {
	if left == stepsAt(level)/2 {
		m.shapeRelief(ctx, maps, lightnessOf(ctx, maps), level, 1)
	}
	return m.follow(ctx, maps, level, func(rendering *raster.Planes) error {
		for range 2 {
			if err := m.matcher.step(ctx, rendering, level); err != nil {
				return err
			}
		}
		return nil
	})
}

// follow renders the maps, has the rendering changed, and changes the maps to suit.
func (m *photoModel) follow(ctx context.Context, maps *raster.Planes, level int, change func(rendering *raster.Planes) error) error {
	s := m.sceneAt(ctx, level)
	rendering := s.render(ctx, maps)
	move := clone(ctx, rendering)
	if err := change(move); err != nil {
		return err
	}
	addScaled(ctx, move, -1, rendering)
	step := s.explain(ctx, maps, move, m.free)
	if m.free[slopeX] > 0 {
		removeCurl(ctx, Normal.in(step), 1)
		removeMean(ctx, Normal.in(step))
	}
	addScaled(ctx, pick(maps, 0, height), 1, step)
	m.constrain(ctx, maps)
	return ctx.Err()
}

func (m *photoModel) sceneAt(ctx context.Context, level int) scene {
	s, size := scene{lamps: m.lamps}, m.areas[0].cover[level]
	if len(m.areas) == 1 {
		return s
	}
	s.owner = make([]uint8, size.Width*size.Height)
	eachRow(ctx, size, func(y int) {
		owners := s.owner[y*size.Width:][:size.Width]
		for i, a := range m.areas {
			for x, cover := range a.cover[level].Row(0, y) {
				if cover > m.areas[owners[x]].cover[level].Row(0, y)[x] {
					owners[x] = uint8(i)
				}
			}
		}
	})
	return s
}

// shapeRelief brings the slopes, from a level's finest octave on, to what the photos suggest.
func (m *photoModel) shapeRelief(ctx context.Context, maps, lightness *raster.Planes, level int, most float32) {
	if m.free[slopeX] == 0 {
		return
	}
	least := leastGains(len(m.slopes[0])-level, m.layout)
	goals := make([]reliefGoal, len(m.areas))
	for i, a := range m.areas {
		goals[i] = reliefGoal{a.cover[level], m.slopes[i][level:], least, most}
	}
	shapeRelief(ctx, Normal.in(maps), lightness, goals)
}
