package transport

import (
	"encoding/binary"
	"math"
	"slices"

	"monge/engine/measure"
)

// side is one of the caller's measures, with its cloud and the way between them.
type side struct {
	*cloud
	frame     frame
	given     measure.Measure
	givenMass []int64
	copies    grouping // the equal points that each point of the cloud stands for
}

// newSide drops the points without mass, merges equal ones, and puts the rest in k-d order in the given frame.
func newSide(given measure.Measure, mass []int64, f frame) *side {
	lists, dim := equalPoints(given, mass), given.Dim
	placed := make([]float64, len(lists)*dim)
	for g, list := range lists {
		f.place(placed[g*dim:][:dim], given.Point(int(list[0])))
	}
	s := &side{frame: f, given: given, givenMass: mass}
	s.cloud, s.copies = group(dim, placed, lists, mass)
	return s
}

// equalPoints sorts the points that have mass into lists of equal ones.
func equalPoints(m measure.Measure, mass []int64) [][]int32 {
	lists, listOf := make([][]int32, 0, m.Len()), make(map[string]int, m.Len())
	var key []byte
	for i := range mass {
		if mass[i] == 0 {
			continue
		}
		key = key[:0]
		for _, v := range m.Point(i) {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(v+0)) // adding 0 turns -0 into 0
		}
		if k, ok := listOf[string(key)]; ok {
			lists[k] = append(lists[k], int32(i))
		} else {
			listOf[string(key)], lists = len(lists), append(lists, []int32{int32(i)})
		}
	}
	return lists
}

// givenPoint is point i of the cloud in the caller's coordinates.
func (s *side) givenPoint(i int32) []float64 {
	return s.given.Point(int(s.copies.members[s.copies.first[i]]))
}

// undistorted is the same side, in the same order, in a frame that keeps the caller's angles and ratios of distances.
func (s *side) undistorted() *side {
	plain := *s
	plain.frame.shear = nil
	points := make([]float64, len(s.points))
	for i := range s.len() {
		plain.frame.place(points[i*s.dim:][:s.dim], s.givenPoint(int32(i)))
	}
	plain.cloud = newCloud(s.dim, points, s.mass)
	return &plain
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
