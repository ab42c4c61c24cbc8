package label

import (
	"image"
	"math"

	"monge/engine/project"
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

// trace draws a stroke as it was made, with a margin of untouched pixels around it.
func (g *guide) trace(stroke project.Stroke, margin int) stamp {
	radius := g.radiusOf(stroke)
	path := g.pathOf(stroke)
	reach := func(p, q [2]float64, extra float64) image.Rectangle {
		return image.Rect(int(min(p[0], q[0])-extra), int(min(p[1], q[1])-extra), int(max(p[0], q[0])+extra)+2, int(max(p[1], q[1])+extra)+2).
			Intersect(g.bounds())
	}
	var s stamp
	for _, p := range path {
		s.rect = s.rect.Union(image.Rect(int(p[0]), int(p[1]), int(p[0])+1, int(p[1])+1))
	}
	s.rect = s.rect.Inset(-int(radius) - 2 - margin).Intersect(g.bounds())
	squared := make([]float32, s.rect.Dx()*s.rect.Dy()) // each pixel's distance from the path
	for i := range squared {
		squared[i] = math.MaxFloat32
	}
	for k, q := range path {
		p := path[max(k-1, 0)]
		dx, dy := float32(q[0]-p[0]), float32(q[1]-p[1])
		perLength := 1 / (dx*dx + dy*dy + 1e-12)
		box := reach(p, q, radius+1).Intersect(s.rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := squared[(y-s.rect.Min.Y)*s.rect.Dx()+box.Min.X-s.rect.Min.X:][:box.Dx()]
			left, v := float32(float64(box.Min.X)-p[0]), float32(float64(y)-p[1])
			for x, least := range row {
				u := left + float32(x)
				t := unit((u*dx + v*dy) * perLength)
				if d := (u-t*dx)*(u-t*dx) + (v-t*dy)*(v-t*dy); d < least {
					row[x] = d
				}
			}
		}
	}
	outer, fade := float32(radius+0.5), float32(stroke.Softness*radius+1)
	for i, d := range squared {
		squared[i] = 0
		if d < outer*outer {
			t := unit((outer - float32(math.Sqrt(float64(d)))) / fade)
			squared[i] = t * t * (3 - 2*t)
		}
	}
	s.alpha = squared
	return s
}

// pathOf is a stroke's points in the coordinates of pixel centers, without those that would move its outline by under a quarter pixel.
func (g *guide) pathOf(stroke project.Stroke) [][2]float64 {
	const tolerance = 0.25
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
func strays(points [][2]float64, tolerance float64) bool {
	p, q := points[0], points[len(points)-1]
	dx, dy := q[0]-p[0], q[1]-p[1]
	for _, point := range points {
		u, v := point[0]-p[0], point[1]-p[1]
		t := min(max((u*dx+v*dy)/(dx*dx+dy*dy+1e-12), 0), 1)
		if (u-t*dx)*(u-t*dx)+(v-t*dy)*(v-t*dy) > tolerance*tolerance {
			return true
		}
	}
	return false
}
