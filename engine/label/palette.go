package label

import (
	"cmp"
	"image"
	"slices"

	"monge/engine/project"
	"monge/engine/raster"
)

// Distances between mask colors, on the scale of 0 to 255.
const (
	rounding   = 3
	flatNoise  = 10 // between neighbors inside one region
	peakRadius = 8  // holds most pixels of one label
	colorNoise = 28 // holds nearly all, after lossy compression
	pairRadius = 56 // between one label's colors in two masks
)

var (
	black = project.Color{}
	white = project.Color{255, 255, 255}
)

func squaredDistance(p, q project.Color) int {
	r, g, b := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2])
	return r*r + g*g + b*b
}

func within(p, q project.Color, radius int) bool { return squaredDistance(p, q) <= radius*radius }

func isGray(c project.Color) bool { return max(c[0], c[1], c[2])-min(c[0], c[1], c[2]) <= colorNoise }

// nearest is the index of the key closest to c, or -1 if none is within the radius.
func nearest(keys []project.Color, c project.Color, radius int) int {
	best, least := -1, radius*radius+1
	for i, key := range keys {
		if d := squaredDistance(key, c); d < least {
			best, least = i, d
		}
	}
	return best
}

// blend finds the mix of p and q that is closest to c: q's part in it, and the squared distance left.
func blend(p, q, c project.Color) (part, miss float32) {
	span := float32(squaredDistance(p, q))
	fromP := float32(squaredDistance(p, c))
	along := (fromP + span - float32(squaredDistance(q, c))) / 2
	part = raster.Unit(along / span)
	return part, fromP - 2*part*along + part*part*span
}

// isBlend reports whether c could be a border pixel between two of the keys.
func isBlend(keys []project.Color, c project.Color, radius int) bool {
	for i, p := range keys {
		for _, q := range keys[:i] {
			if _, miss := blend(p, q, c); miss <= float32(radius*radius) {
				return true
			}
		}
	}
	return false
}

// tally is a color and the number of pixels that have it.
type tally struct {
	color project.Color
	count int
}

// ranked lists counted colors, the most frequent first.
func ranked(counts map[packed]int) []tally {
	tallies := make([]tally, 0, len(counts))
	for color, count := range counts {
		tallies = append(tallies, tally{color.color(), count})
	}
	slices.SortFunc(tallies, func(a, b tally) int {
		return cmp.Or(b.count-a.count, slices.Compare(a.color[:], b.color[:]))
	})
	return tallies
}

func countWithin(tallies []tally, c project.Color, radius int) int {
	total := 0
	for _, t := range tallies {
		if within(t.color, c, radius) {
			total += t.count
		}
	}
	return total
}

// palette finds the colors that the mask was painted in, the largest region first. It stops one past the limit.
// They are the peaks among the colors of flat areas: noise lies close to a peak, and a soft border has none.
func (s *swatch) palette() []project.Color {
	candidates := 8 * project.MaxLabels
	flat := s.count(true, len(s.pixels))
	least := max(min(4, len(s.pixels)), len(s.pixels)/20000)
	var keys []project.Color
	for _, t := range flat {
		if len(keys) > project.MaxLabels || t.count < least/4 || candidates == 0 {
			break
		}
		if nearest(keys, t.color, colorNoise) >= 0 {
			continue
		}
		candidates--
		peak, around := countWithin(flat, t.color, peakRadius), countWithin(flat, t.color, colorNoise)
		// A ramp of even slope has under a third of its pixels in the peak, and a fringe is small beside its region.
		isFringe := peak < 20*least && (nearest(keys, t.color, 2*colorNoise) >= 0 || isBlend(keys, t.color, colorNoise))
		if peak >= least && 10*peak >= 6*around && !isFringe {
			keys = append(keys, t.color)
		}
	}
	return keys
}

// specks finds labels too small or thin to have a flat area. Only in a mask without noise can they be told from it.
func (s *swatch) specks(keys []project.Color) []project.Color {
	const mostColors, leastInSoftMask = 1 << 14, 12
	odd := s.count(false, mostColors)
	isNoisy := len(odd) == mostColors
	odd = slices.DeleteFunc(odd, func(t tally) bool { return nearest(keys, t.color, rounding) >= 0 })
	isSoft := len(odd) > project.MaxLabels // then the pixels where three labels meet are odd too
	odd = slices.DeleteFunc(odd, func(t tally) bool { return isBlend(keys, t.color, rounding) })
	if isNoisy || len(odd) > project.MaxLabels {
		return nil
	}
	var specks []project.Color
	for _, t := range odd {
		all := slices.Concat(keys, specks)
		if (!isSoft || t.count >= leastInSoftMask) && nearest(all, t.color, 2*colorNoise) < 0 && !isBlend(all, t.color, colorNoise) &&
			2*s.between(keys, t.color) <= t.count {
			specks = append(specks, t.color)
		}
	}
	return specks
}

// between counts the pixels of a color that have two keys close by, as outlines and the edges of a GIF do.
func (s *swatch) between(keys []project.Color, c project.Color) (count int) {
	for i, p := range s.pixels {
		if p != pack(c[0], c[1], c[2]) {
			continue
		}
		var nearby set
		window := around(i%s.width, i/s.width, 3, image.Rect(0, 0, s.width, s.height))
		for y := window.Min.Y; y < window.Max.Y; y++ {
			for _, q := range s.pixels[y*s.width:][window.Min.X:window.Max.X] {
				if k := nearest(keys, q.color(), rounding); k >= 0 {
					nearby |= 1 << k
				}
			}
		}
		if nearby.len() > 1 {
			count++
		}
	}
	return count
}
