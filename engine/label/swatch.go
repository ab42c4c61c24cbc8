package label

import (
	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// swatchPixels bounds the work on a mask of any size, and leaves a few samples for each pixel of a guide.
const swatchPixels = 1_500_000

// swatch is an evenly spaced sample of a mask's pixels. Averaging them instead would invent colors.
type swatch struct {
	width, height int
	pixels        []project.Color
	alpha         []uint8
}

func newSwatch(src raster.Source) *swatch {
	format := src.Format()
	width, height := raster.FitWithin(format.Width, format.Height, swatchPixels)
	s := &swatch{width, height, make([]project.Color, width*height), make([]uint8, width*height)}
	columns := make([]int, width)
	for x := range columns {
		columns[x] = (2*x + 1) * format.Width / (2 * width)
	}
	parallel.Chunks(height, 32, func(_, lo, hi int) {
		row := raster.NewRow(format.Channels(), format.Width)
		for y := lo; y < hi; y++ {
			src.ReadRow(0, (2*y+1)*format.Height/(2*height), row)
			for x, from := range columns {
				s.pixels[y*width+x] = project.Color{toByte(row[0][from]), toByte(row[1][from]), toByte(row[2][from])}
				s.alpha[y*width+x] = 255
				if format.Alpha {
					s.alpha[y*width+x] = toByte(row[3][from])
				}
			}
		}
	})
	return s
}

func toByte(v float32) uint8 { return uint8(unit(v)*255 + 0.5) }

// isVisible reports whether a pixel is opaque enough for its color to be trusted.
func (s *swatch) isVisible(i int) bool { return s.alpha[i] >= 64 }

// isFlat reports whether a pixel looks like those one and two steps away on every side.
func (s *swatch) isFlat(i int) bool {
	c := s.pixels[i]
	for _, step := range [...]int{1, -1, 2, -2, s.width, -s.width, 2 * s.width, -2 * s.width} {
		if j := i + step; j >= 0 && j < len(s.pixels) && s.pixels[j] != c && !within(s.pixels[j], c, flatNoise) {
			return false
		}
	}
	return true
}

// count tallies the colors of the visible pixels that pass a test.
func (s *swatch) count(passes func(i int) bool) []tally {
	counts := map[project.Color]int{}
	var run tally
	for i, c := range s.pixels {
		if !s.isVisible(i) || !passes(i) {
			continue
		}
		if c != run.color {
			counts[run.color] += run.count
			run = tally{color: c}
		}
		run.count++
	}
	counts[run.color] += run.count
	if counts[black] == 0 {
		delete(counts, black)
	}
	return ranked(counts)
}

// share is the part of the visible pixels whose color passes a test, judged from some thousands of them.
func (s *swatch) share(passes func(project.Color) bool) float64 {
	passed, visible := 0, 0
	for i := 0; i < len(s.pixels); i += len(s.pixels)/20011 + 1 {
		if s.isVisible(i) {
			visible++
			if passes(s.pixels[i]) {
				passed++
			}
		}
	}
	return float64(passed+1) / float64(visible+1)
}
