// Package align finds out whether two pictures show one scene, and where each lies in the other.
//
// It matches corners by the normalized patches around them, at several scales, and fits a homography to the matches that
// agree, then confirms it tile by tile. It tolerates parallax, another exposure, tone curve, crop and zoom, and a tilt of some degrees.
package align

import (
	"math"

	"monge/engine/parallel"
	"monge/engine/raster"
)

const (
	largestLevel = 80_000 // pixels
	levels       = 4
	levelStep    = 1.3
	cell         = 12 // each square of this side gives at most one corner
	patchSide    = 8
	patchSpacing = 2.5
	patchSize    = patchSide * patchSide
	margin       = 11 // keeps a patch inside its level
)

// Point is a position in pixels, from the top left corner of a picture.
type Point struct{ X, Y float64 }

// Features are a picture's corners.
type Features struct {
	places  []Point
	patches []float32 // patchSize for each place, with mean 0 and length 1
	largest level
	pixel   float64 // the size of a pixel of the largest level
}

// Detect takes a gray picture.
func Detect(gray []float32, width int) *Features {
	height := len(gray) / width
	all := &Features{pixel: max(1, math.Sqrt(float64(len(gray))/largestLevel))}
	smooth := level{raster.Blur(gray, width, 0.5*all.pixel), width, height}
	var found [levels]Features
	parallel.For(levels, func(_, i int) {
		step := all.pixel * math.Pow(levelStep, float64(i))
		found[i].largest = smooth.reduced(step)
		found[i].places, found[i].patches = found[i].largest.corners(step)
	})
	all.largest = found[0].largest
	for _, f := range found {
		all.places, all.patches = append(all.places, f.places...), append(all.patches, f.patches...)
	}
	return all
}

type level struct {
	values        []float32
	width, height int
}

// at interpolates between pixels, whose centers are whole numbers.
func (l level) at(x, y float64) float32 {
	left, top := min(int(x), l.width-2), min(int(y), l.height-2)
	across, down := float32(x-float64(left)), float32(y-float64(top))
	upper, lower := l.values[top*l.width+left:], l.values[(top+1)*l.width+left:]
	a, b := upper[0]+across*(upper[1]-upper[0]), lower[0]+across*(lower[1]-lower[0])
	return a + down*(b-a)
}

func (l level) reduced(step float64) level {
	r := level{width: int(float64(l.width) / step), height: int(float64(l.height) / step)}
	if min(r.width, r.height) <= 2*margin {
		return level{}
	}
	r.values = make([]float32, 0, r.width*r.height)
	for y := range r.height {
		for x := range r.width {
			r.values = append(r.values, l.at((float64(x)+0.5)*step-0.5, (float64(y)+0.5)*step-0.5))
		}
	}
	r.values = raster.Blur(r.values, r.width, 1.1)
	return r
}

// cornerness is Noble's measure: the harmonic mean of the structure tensor's eigenvalues.
func (l level) cornerness() []float32 {
	tensor := raster.NewRow(3, len(l.values))
	for i := l.width; i < len(l.values)-l.width; i++ {
		across, down := l.values[i+1]-l.values[i-1], l.values[i+l.width]-l.values[i-l.width]
		tensor[0][i], tensor[1][i], tensor[2][i] = across*across, down*down, across*down
	}
	xx, yy, xy := raster.Blur(tensor[0], l.width, 1.5), raster.Blur(tensor[1], l.width, 1.5), raster.Blur(tensor[2], l.width, 1.5)
	for i := range xx {
		xx[i] = (xx[i]*yy[i] - xy[i]*xy[i]) / (xx[i] + yy[i] + 1e-12)
	}
	return xx
}

// corners gives places in the units of the picture, of which a pixel of this level is step.
func (l level) corners(step float64) (places []Point, patches []float32) {
	if l.values == nil {
		return nil, nil
	}
	const faintest = 1e-7
	strength := l.cornerness()
	for top := margin; top < l.height-margin; top += cell {
		for left := margin; left < l.width-margin; left += cell {
			best, most := -1, float32(faintest)
			for y := top; y < min(top+cell, l.height-margin); y++ {
				for i := y*l.width + left; i < y*l.width+min(left+cell, l.width-margin); i++ {
					if v := strength[i]; v > most && v > strength[i-1] && v > strength[i+1] && v > strength[i-l.width] && v > strength[i+l.width] {
						best, most = i, v
					}
				}
			}
			if best < 0 {
				continue
			}
			peak := func(stride int) float64 { // of the parabola through three values
				before, after := strength[best-stride], strength[best+stride]
				return float64((after - before) / (2 * (2*most - before - after)))
			}
			x, y := float64(best%l.width)+peak(1), float64(best/l.width)+peak(l.width)
			places, patches = append(places, Point{(x + 0.5) * step, (y + 0.5) * step}), l.appendPatch(patches, x, y)
		}
	}
	return places, patches
}

func (l level) appendPatch(patches []float32, x, y float64) []float32 {
	var patch [patchSize]float32
	var mean, energy float32
	offset := func(i int) float64 { return (float64(i) - (patchSide-1)/2.0) * patchSpacing }
	for i := range patch {
		patch[i] = l.at(x+offset(i%patchSide), y+offset(i/patchSide))
		mean += patch[i] / patchSize
	}
	for _, v := range patch {
		energy += (v - mean) * (v - mean)
	}
	scale := float32(1 / math.Sqrt(float64(energy)+1e-12))
	for _, v := range patch {
		patches = append(patches, (v-mean)*scale)
	}
	return patches
}
