package label

import (
	"slices"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// swatchPixels bounds the work on a mask of any size, and leaves a few samples for each pixel of a guide.
const swatchPixels = 1_500_000

// swatch is an evenly spaced sample of a mask's pixels. Averaging them instead would invent colors.
type swatch struct {
	width, height int
	pixels        []packed
	alpha         []uint8
	flat          []bool // whether each pixel looks like those one and two steps away on every side
}

// packed is a color in one word, which is quick to compare.
type packed uint32

func pack(r, g, b uint8) packed { return packed(r) | packed(g)<<8 | packed(b)<<16 }

func (p packed) color() project.Color { return project.Color{uint8(p), uint8(p >> 8), uint8(p >> 16)} }

func newSwatch(src raster.Source) *swatch {
	format := src.Format()
	width, height := raster.FitWithin(format.Width, format.Height, swatchPixels)
	s := &swatch{width, height, make([]packed, width*height), make([]uint8, width*height), make([]bool, width*height)}
	columns := make([]int, width)
	for x := range columns {
		columns[x] = (2*x + 1) * format.Width / (2 * width)
	}
	parallel.Chunks(height, 32, func(_, lo, hi int) {
		row := raster.NewRow(format.Channels(), format.Width)
		for y := lo; y < hi; y++ {
			src.ReadRow(0, (2*y+1)*format.Height/(2*height), row)
			for x, from := range columns {
				s.pixels[y*width+x] = pack(toByte(row[0][from]), toByte(row[1][from]), toByte(row[2][from]))
				s.alpha[y*width+x] = 255
				if format.Alpha {
					s.alpha[y*width+x] = toByte(row[3][from])
				}
			}
		}
	})
	s.colorClasses()
	parallel.Chunks(len(s.pixels), 1<<15, func(_, lo, hi int) { s.findFlat(lo, hi) })
	return s
}

func toByte(v float32) uint8 { return uint8(raster.Unit(v)*255 + 0.5) }

// colorClasses gives colors to a mask of class numbers, as segmentation tools write: grays 0, 1, 2 and so on.
func (s *swatch) colorClasses() {
	var counts [project.MaxLabels]int
	for _, p := range s.pixels {
		n := uint8(p)
		if p != pack(n, n, n) || int(n) >= len(counts) {
			return
		}
		counts[n]++
	}
	if slices.Max(counts[:]) > len(s.pixels)-len(s.pixels)/500 { // black, with a little noise
		return
	}
	level := func(n packed) uint8 { return [...]uint8{0, 255, 170, 85}[n&1|n>>2&2] }
	for i, n := range s.pixels {
		s.pixels[i] = pack(level(n), level(n>>1), level(n>>2))
	}
}

// isVisible reports whether a pixel is opaque enough for its color to be trusted.
func (s *swatch) isVisible(i int) bool { return s.alpha[i] >= 64 }

func (s *swatch) findFlat(lo, hi int) {
	p, w := s.pixels, s.width
	for i := lo; i < hi; i++ {
		s.flat[i] = true
		if c := p[i]; i >= 2*w && i+2*w < len(p) && c^p[i-1]|(c^p[i+1])|(c^p[i-2])|(c^p[i+2])|(c^p[i-w])|(c^p[i+w])|(c^p[i-2*w])|(c^p[i+2*w]) == 0 {
			continue
		}
		for _, j := range [...]int{i - 1, i + 1, i - 2, i + 2, i - w, i + w, i - 2*w, i + 2*w} {
			if j >= 0 && j < len(p) && !within(p[j].color(), p[i].color(), flatNoise) {
				s.flat[i] = false
				break
			}
		}
	}
}

// count tallies the colors of the visible pixels that are flat, or that are not. It stops at a number of colors.
func (s *swatch) count(flat bool, limit int) []tally {
	counts := map[packed]int{}
	for i := 0; i < len(s.pixels) && len(counts) < limit; {
		start, c := i, s.pixels[i]
		for i < len(s.pixels) && s.pixels[i] == c && s.flat[i] == flat && s.isVisible(i) {
			i++
		}
		if i == start {
			i++
		} else {
			counts[c] += i - start
		}
	}
	return ranked(counts)
}

// share is the part of the visible pixels whose color passes a test, judged from some thousands of them.
func (s *swatch) share(passes func(project.Color) bool) float64 {
	passed, visible := 0, 0
	for i := 0; i < len(s.pixels); i += len(s.pixels)/20011 + 1 {
		if s.isVisible(i) {
			visible++
			if passes(s.pixels[i].color()) {
				passed++
			}
		}
	}
	return float64(passed+1) / float64(visible+1)
}
