// Package plot draws samples of colors as clouds and as histograms, on a transparent ground.
package plot

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/grade"
)

// Series holds the colors of the image's, the result's and the reference's dots.
var Series = [3]color.NRGBA{{0x9a, 0x9a, 0x9a, 0xff}, {0x6a, 0xa8, 0xff, 0xff}, {0xf2, 0xb8, 0x4b, 0xff}}

const (
	dotsEach    = 900
	mostArrows  = 10
	mostStretch = 2.5 // of one axis against the other, to fill the picture
)

type point struct{ x, y float64 }

// sheet is a picture with a view of the a*b* plane.
type sheet struct {
	*image.RGBA
	center point   // the color in the middle
	scale  point   // pixels for one unit of a* and of b*
	unit   float64 // pixels for a thin line
}

// Clouds draws three series on CIELAB's a* and b* axes, with the heaviest of the arrows.
func Clouds(size image.Point, series [3][]color.RGBA, arrows []grade.Arrow) *image.RGBA {
	var clouds [3][]point
	for i, samples := range series {
		// The step is no whole number, or it could fall in with the picture's width and see only a few columns.
		for at, step := 0.0, max(1, float64(len(samples))/dotsEach); int(at) < len(samples); at += step {
			c := samples[int(at)]
			lab := colorspace.SRGB().LabFromRGB([3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255})
			clouds[i] = append(clouds[i], point{lab[1], lab[2]})
		}
	}
	// The result is left out of the framing where it can be, so that the view holds still while it moves.
	framed := slices.Concat(clouds[0], clouds[2])
	if len(clouds[2]) == 0 {
		framed = append(framed, clouds[1]...)
	}
	s := newSheet(size, framed)
	origin, grid := s.at(point{}), color.NRGBA{0x3a, 0x3a, 0x3a, 0xff}
	s.line(point{0, origin.y}, point{float64(size.X), origin.y}, grid)
	s.line(point{origin.x, 0}, point{origin.x, float64(size.Y)}, grid)
	for _, i := range []int{0, 2, 1} {
		for _, p := range clouds[i] {
			s.dot(s.at(p), 1.1*s.unit, Series[i], 0.5)
		}
	}
	for _, arrow := range s.spread(arrows) {
		s.arrow(s.of(arrow.From), s.of(arrow.To))
	}
	return s.RGBA
}

// newSheet frames gray and all but the outermost of the points.
func newSheet(size image.Point, points []point) *sheet {
	span := func(coordinate func(point) float64) (middle, length float64) {
		values := []float64{0}
		for _, p := range points {
			values = append(values, coordinate(p))
		}
		slices.Sort(values)
		low, high := min(-4, values[len(values)/200]), max(4, values[len(values)-1-len(values)/200])
		return (low + high) / 2, 1.15 * (high - low)
	}
	x, width := span(func(p point) float64 { return p.x })
	y, height := span(func(p point) float64 { return p.y })
	across, up := float64(size.X)/width, float64(size.Y)/height
	scale := point{min(across, mostStretch*up), min(up, mostStretch*across)}
	return &sheet{image.NewRGBA(image.Rectangle{Max: size}), point{x, y}, scale, float64(size.X) / 220}
}

func (s *sheet) at(p point) point {
	return point{float64(s.Rect.Dx())/2 + (p.x-s.center.x)*s.scale.x, float64(s.Rect.Dy())/2 - (p.y-s.center.y)*s.scale.y}
}

func (s *sheet) of(lab colorspace.Lab) point { return s.at(point{lab[1], lab[2]}) }

func distance(a, b point) float64 { return math.Hypot(a.x-b.x, a.y-b.y) }

// spread picks heavy arrows that don't crowd each other.
func (s *sheet) spread(arrows []grade.Arrow) []grade.Arrow {
	var picked []grade.Arrow
	for _, arrow := range slices.SortedStableFunc(slices.Values(arrows), func(a, b grade.Arrow) int { return cmp.Compare(b.Mass, a.Mass) }) {
		crowds := func(other grade.Arrow) bool {
			return distance(s.of(arrow.From), s.of(other.From))+distance(s.of(arrow.To), s.of(other.To)) < 45*s.unit
		}
		if len(picked) < mostArrows && !slices.ContainsFunc(picked, crowds) {
			picked = append(picked, arrow)
		}
	}
	return picked
}

// dot lays a disk with a soft rim over the sheet.
func (s *sheet) dot(p point, radius float64, c color.NRGBA, opacity float64) {
	bounds := image.Rect(int(p.x-radius-1), int(p.y-radius-1), int(p.x+radius+2), int(p.y+radius+2)).Intersect(s.Rect)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			dx, dy := float64(x)+0.5-p.x, float64(y)+0.5-p.y
			if alpha := opacity * min(radius+0.5-math.Sqrt(dx*dx+dy*dy), 1); alpha > 0 {
				pixel := s.Pix[s.PixOffset(x, y):][:4]
				for i, value := range [4]uint8{c.R, c.G, c.B, 0xff} {
					pixel[i] = uint8(float64(pixel[i]) + alpha*(float64(value)-float64(pixel[i])))
				}
			}
		}
	}
}

func (s *sheet) line(from, to point, c color.NRGBA) {
	steps := math.Ceil(distance(from, to)/(0.7*s.unit)) + 1
	for i := 0.0; i <= steps; i++ {
		s.dot(point{from.x + (to.x-from.x)*i/steps, from.y + (to.y-from.y)*i/steps}, 0.45*s.unit, c, 0.7)
	}
}

func (s *sheet) arrow(from, to point) {
	head, white := 4*s.unit, color.NRGBA{0xf0, 0xf0, 0xf0, 0xff}
	if distance(from, to) < head {
		return
	}
	s.line(from, to, white)
	for _, turn := range []float64{-0.45, 0.45} {
		sin, cos := math.Sincos(math.Atan2(from.y-to.y, from.x-to.x) + turn)
		s.line(to, point{to.x + head*cos, to.y + head*sin}, white)
	}
}
