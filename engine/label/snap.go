package label

import (
	"context"
	"image"
	"math"
	"slices"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// snapRadius is how far a border may move on a guide, in pixels.
func (g *guide) snapRadius() int { return int(math.Sqrt(float64(g.width*g.height))/100 + 0.5) }

// snapping moves the hard borders between some planes onto the picture's edges.
//
// Each pixel near such a border goes to the side whose nearby colors are most like its own. Where the colors don't tell,
// there is no edge to hide a border in, and it is feathered instead. Soft borders stay as they are.
type snapping struct {
	guide   *guide
	rect    image.Rectangle // the part of the guide that the planes cover
	planes  [][]float32     // they sum to 1
	radius  int
	steep   float32 // the least step between neighbors that makes a border hard
	feather bool    // false keeps a border as crisp as it was drawn where it finds no edge

	band [][]int // for each row, the columns within the radius of a hard border
}

func (s snapping) run(ctx context.Context) error {
	if s.radius < 1 {
		return nil
	}
	s.findBand()
	if !slices.ContainsFunc(s.band, func(columns []int) bool { return columns != nil }) {
		return nil
	}
	blurred := make([][]float32, len(s.planes))
	err := parallel.Try(ctx, len(blurred), func(_, l int) error {
		blurred[l] = boxBlur(s.planes[l], s.rect.Dx(), s.radius)
		return nil
	})
	if err != nil {
		return err
	}
	for _, step := range []func(x, y int, out []float32){s.classifier(blurred), s.smooth, s.smooth, s.antialias} {
		if err := s.update(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (s *snapping) findBand() {
	width, height := s.rect.Dx(), s.rect.Dy()
	hard := make([]bool, width*height)
	parallel.Chunks(height, 32, func(_, lo, hi int) {
		for _, plane := range s.planes[:len(s.planes)-1] {
			for y := lo; y < hi; y++ {
				row, below := plane[y*width:][:width], plane[min(y+1, height-1)*width:][:width]
				for x, v := range row {
					if dx, dy := row[min(x+1, width-1)]-v, below[x]-v; dx*dx+dy*dy > s.steep*s.steep {
						hard[y*width+x] = true
					}
				}
			}
		}
	})
	s.band = dilate(hard, width, s.radius+1)
}

// update gives each pixel of the band the weights that a step finds for it, scaled to sum to 1.
func (s *snapping) update(ctx context.Context, step func(x, y int, out []float32)) error {
	n := len(s.planes)
	found := make([][]float32, len(s.band))
	err := parallel.Try(ctx, len(s.band), func(_, y int) error {
		found[y] = make([]float32, n*len(s.band[y]))
		for k, x := range s.band[y] {
			step(x, y, found[y][k*n:][:n])
		}
		return nil
	})
	if err != nil {
		return err
	}
	for y, columns := range s.band {
		for k, x := range columns {
			weights, total := found[y][k*n:][:n], float32(0)
			for _, w := range weights {
				total += w
			}
			for l := 0; l < n && total > 0; l++ {
				s.planes[l][y*s.rect.Dx()+x] = weights[l] / total
			}
		}
	}
	return nil
}

// onGuide is the guide's index of a pixel of the planes.
func (s *snapping) onGuide(x, y int) int { return (y+s.rect.Min.Y)*s.guide.width + x + s.rect.Min.X }

// likeness falls from 1 as the squared distance between two colors passes the square of a tolerance.
func likeness(difference, tolerance float32) float32 {
	v := tolerance * tolerance / (tolerance*tolerance + difference)
	return v * v
}

// classifier applies Bayes' rule: the blurred planes are the prior, and the colors around a pixel give the likelihood.
func (s *snapping) classifier(blurred [][]float32) func(x, y int, out []float32) {
	const samples, tolerance, unseen = 56, 0.03, 2e-4
	width, height := s.rect.Dx(), s.rect.Dy()
	// A pixel speaks for the plane that has most of it, and the deeper inside it lies, the louder.
	owner, voice := make([]uint8, width*height), make([]float32, width*height)
	for l, plane := range s.planes {
		for i, v := range plane {
			if v > 0.5 {
				depth := blurred[l][i] * blurred[l][i]
				depth *= depth
				owner[i], voice[i] = uint8(l), depth*depth
			}
		}
	}
	var spiral [samples]image.Point
	for k := range spiral {
		sin, cos := math.Sincos(float64(k) * math.Pi * (3 - math.Sqrt(5)))
		distance := 2.6 * float64(s.radius) * math.Sqrt((float64(k)+1)/samples)
		spiral[k] = image.Pt(int(math.Round(distance*cos)), int(math.Round(distance*sin)))
	}
	return func(x, y int, out []float32) {
		var heard, alike [64]float32
		here := s.onGuide(x, y)
		for _, offset := range spiral {
			u, v := x+offset.X, y+offset.Y
			if u < 0 || v < 0 || u >= width || v >= height {
				continue
			}
			i := v*width + u
			heard[owner[i]&63] += voice[i]
			alike[owner[i]&63] += voice[i] * likeness(s.guide.difference(here, s.onGuide(u, v)), tolerance)
		}
		for l := range out {
			prior := blurred[l][y*width+x]
			if !s.feather {
				prior = 0.1*prior + 0.9*s.planes[l][y*width+x]
			}
			evidence := unseen + alike[l]/(heard[l]+1e-9)
			out[l] = prior * evidence * float32(math.Sqrt(float64(evidence)))
		}
	}
}

// smooth averages a pixel with the neighbors that look like it, which clears stray pixels.
func (s *snapping) smooth(x, y int, out []float32) {
	const tolerance = 0.08
	width, here := s.rect.Dx(), s.onGuide(x, y)
	window := around(x, y, 1, s.rect.Sub(s.rect.Min))
	for v := window.Min.Y; v < window.Max.Y; v++ {
		for u := window.Min.X; u < window.Max.X; u++ {
			weight := likeness(s.guide.difference(here, s.onGuide(u, v)), tolerance)
			for l, plane := range s.planes {
				out[l] += weight * plane[v*width+u]
			}
		}
	}
}

// antialias shares a pixel on an edge between the sides as its color does, and rounds off what is nearly all or nothing.
func (s *snapping) antialias(x, y int, out []float32) {
	const noise, margin = 0.01, 0.04
	var r regression
	r.fit(s.guide, around(x+s.rect.Min.X, y+s.rect.Min.Y, 1, s.rect), noise)
	offset := s.guide.at(s.onGuide(x, y)).minus(r.mean)
	for l, plane := range s.planes {
		slope, mean := r.solve(plane, s.rect)
		out[l] = raster.Unit((mean + slope.dot(offset) - margin) / (1 - 2*margin))
	}
}
