package label

import (
	"image"
	"math"
	"slices"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// stamp is how much a stroke covers of each pixel in a rectangle of the guide.
type stamp struct {
	rect  image.Rectangle
	alpha []float32
}

// radiusOf is a stroke's radius in pixels. The finest brush still marks the pixels that it crosses.
func (g *guide) radiusOf(stroke project.Stroke) float64 {
	return max(stroke.Radius*float64(max(g.width, g.height)), 0.75)
}

// segment is a straight part of a stroke.
type segment struct{ x, y, dx, dy, perLength float32 }

func newSegment(p, q [2]float64) segment {
	dx, dy := float32(q[0]-p[0]), float32(q[1]-p[1])
	return segment{float32(p[0]), float32(p[1]), dx, dy, 1 / (dx*dx + dy*dy + 1e-12)}
}

func (s *segment) squaredDistance(x, y float32) float32 {
	u, v := x-s.x, y-s.y
	t := raster.Unit((u*s.dx + v*s.dy) * s.perLength)
	return (u-t*s.dx)*(u-t*s.dx) + (v-t*s.dy)*(v-t*s.dy)
}

// closest is the distance from a point to some segments.
func closest(segments []segment, x, y float32) float32 {
	least := float32(math.MaxFloat32)
	for k := range segments {
		if d := segments[k].squaredDistance(x, y); d < least {
			least = d
		}
	}
	return root(least)
}

// trace draws a stroke as it was made, with a margin of untouched pixels around it.
// Each tile looks only at the segments that can be the closest to one of its pixels.
func (g *guide) trace(stroke project.Stroke, margin int) stamp {
	const tile, halfDiagonal = 8, 5
	radius, path := g.radiusOf(stroke), g.pathOf(stroke)
	outer, fade := float32(radius+0.5), float32(stroke.Softness*radius+1)
	var s stamp
	segments := make([]segment, len(path))
	for k, p := range path {
		s.rect = s.rect.Union(image.Rect(int(p[0]), int(p[1]), int(p[0])+1, int(p[1])+1))
		segments[k] = newSegment(path[max(k-1, 0)], p)
	}
	s.rect = s.rect.Inset(-int(radius) - 2 - margin).Intersect(g.bounds())
	width := s.rect.Dx()
	s.alpha = make([]float32, width*s.rect.Dy())
	parallel.Chunks(s.rect.Dy(), tile, func(_, top, bottom int) {
		midY, reach := float32(s.rect.Min.Y+top)+(tile-1)/2.0, outer+halfDiagonal
		var inRow, inTile []segment
		for _, one := range segments {
			if min(one.y, one.y+one.dy) < midY+reach && max(one.y, one.y+one.dy) > midY-reach {
				inRow = append(inRow, one)
			}
		}
		for left := 0; left < width; left += tile {
			midX := float32(s.rect.Min.X+left) + (tile-1)/2.0
			distance := closest(inRow, midX, midY)
			if distance > reach {
				continue
			}
			isSolid, farthest := distance+halfDiagonal < outer-fade, min(reach, distance+2*halfDiagonal)
			inTile = inTile[:0]
			for k := 0; k < len(inRow) && !isSolid; k++ {
				if inRow[k].squaredDistance(midX, midY) <= farthest*farthest {
					inTile = append(inTile, inRow[k])
				}
			}
			for y := top; y < bottom; y++ {
				for x := left; x < min(left+tile, width); x++ {
					t := float32(1)
					if !isSolid {
						t = raster.Unit((outer - closest(inTile, float32(s.rect.Min.X+x), float32(s.rect.Min.Y+y))) / fade)
					}
					s.alpha[y*width+x] = t * t * (3 - 2*t)
				}
			}
		}
	})
	return s
}

// pathOf is a stroke's points in the coordinates of pixel centers, without those that make no visible difference.
func (g *guide) pathOf(stroke project.Stroke) [][2]float64 {
	tolerance := float32(0.25 + stroke.Softness*g.radiusOf(stroke)/100)
	points := make([][2]float64, len(stroke.Points))
	for i, p := range stroke.Points {
		points[i] = [2]float64{p[0]*float64(g.width) - 0.5, p[1]*float64(g.height) - 0.5}
	}
	var path [][2]float64
	last := 0
	for i, p := range points {
		if i == 0 || i == len(points)-1 || i-last >= 64 || strays(points[last:i+2], tolerance) {
			path, last = append(path, p), i
		}
	}
	return path
}

// strays reports whether any point lies farther than a tolerance from the segment between the first and the last.
func strays(points [][2]float64, tolerance float32) bool {
	chord := newSegment(points[0], points[len(points)-1])
	return slices.ContainsFunc(points, func(p [2]float64) bool {
		return chord.squaredDistance(float32(p[0]), float32(p[1])) > tolerance*tolerance
	})
}
