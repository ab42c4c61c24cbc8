package material

import (
	"context"
	"slices"

	"monge/engine/patch"
	"monge/engine/raster"
)

// jointModel compares the maps themselves with those of other materials, all in one patch, so that what goes together in an
// example goes together in the result.
type jointModel struct {
	areas    []*area
	samples  [][]sample // of each area, in the compared channels
	compared []int      // channels
	free     [Kinds]bool
	guides   patch.Pyramid // the compared channels at the start, of which the locked ones steer the others
	matcher  *matcher
}

// jointUnit scales each channel so that equal differences are about equally visible.
var jointUnit = [height]float32{red: 1, green: 1, blue: 1, slopeX: 0.3, slopeY: 0.3, roughness: 0.6, metalness: 0.25}

// slopeCompression bends slopes so that they are compared below 0.7. A few cliffs would otherwise drag their colors far off.
const slopeCompression = 2

func newJointModel(ctx context.Context, s *solver, areas []*area) (model, error) {
	m := &jointModel{areas: areas}
	for kind := range Height {
		// A missing metalness map says that there is no metal. Any other missing map says nothing.
		some, all := false, true
		for _, a := range areas {
			for _, e := range a.Examples {
				some, all = some || e.Material.Has(kind), all && e.Material.Has(kind)
			}
		}
		shown := all || kind == Metalness && (some || s.Set.Has(kind))
		m.free[kind] = shown && !s.Locked[kind]
		for c, end := kind.span(); c < end && (m.free[kind] || shown && s.Set.Has(kind)); c++ {
			m.compared = append(m.compared, c)
		}
	}
	if !slices.Contains(m.free[:], true) {
		return nil, nil
	}
	for _, a := range areas {
		samples := s.samplesOf(ctx, a.Examples)
		for i := range samples {
			samples[i].values = m.vectors(ctx, samples[i].values)
		}
		m.samples = append(m.samples, samples)
	}
	var err error
	m.matcher, err = s.newMatcher(ctx, areas, m.samples)
	return m, err
}

func (m *jointModel) changes() [Kinds]bool { return m.free }

// vectors are the compared channels, in their units.
func (m *jointModel) vectors(ctx context.Context, maps *raster.Planes) *raster.Planes {
	vectors := like(maps, len(m.compared))
	for i, c := range m.compared {
		eachRow(ctx, maps, func(y int) {
			out, unit, isSlope := vectors.Row(i, y), jointUnit[c], c == slopeX || c == slopeY
			for x, v := range maps.Row(c, y) {
				if isSlope {
					v /= sqrt(1 + v*v*slopeCompression)
				}
				out[x] = unit * v
			}
		})
	}
	return vectors
}

func (m *jointModel) isFree(channel int) bool {
	for kind, free := range m.free {
		if first, end := Kind(kind).span(); first <= channel && channel < end {
			return free
		}
	}
	return false
}

// store is the inverse of vectors, for the free channels.
func (m *jointModel) store(ctx context.Context, maps, vectors *raster.Planes) {
	for i, c := range m.compared {
		if !m.isFree(c) {
			continue
		}
		eachRow(ctx, maps, func(y int) {
			out, scale, isSlope := maps.Row(c, y), 1/jointUnit[c], c == slopeX || c == slopeY
			for x, v := range vectors.Row(i, y) {
				if v *= scale; isSlope {
					v /= sqrt(max(1-v*v*slopeCompression, 0.1))
				}
				out[x] = v
			}
		})
	}
	keepPhysical(ctx, maps, m.free)
}

func (m *jointModel) start(ctx context.Context, maps *raster.Planes) {
	vectors := m.vectors(ctx, maps)
	matchMoments(ctx, vectors, m.areas, m.samples)
	m.store(ctx, maps, vectors)
	if slices.ContainsFunc(m.compared, func(c int) bool { return !m.isFree(c) }) {
		m.guides = pyramid(ctx, vectors, len(m.areas[0].cover))
	}
}

func (m *jointModel) open(ctx context.Context, maps *raster.Planes, level int, keep float32) error {
	vectors := m.vectors(ctx, maps)
	err := m.matcher.graft(ctx, vectors, level, keep)
	m.store(ctx, maps, vectors)
	return err
}

func (m *jointModel) step(ctx context.Context, maps *raster.Planes, level, left int) error {
	vectors := m.vectors(ctx, maps)
	for range matchesAt(level) {
		for i, c := range m.compared {
			if !m.isFree(c) {
				copy(vectors.Channel[i], m.guides[level].Channel[i])
			}
		}
		if err := m.matcher.step(ctx, vectors, level); err != nil {
			return err
		}
	}
	m.store(ctx, maps, vectors)
	if m.free[Normal] && left == 2 {
		removeCurl(ctx, Normal.in(maps), 2)
	}
	return ctx.Err()
}
