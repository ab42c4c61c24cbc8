// Package label turns mask files and painted strokes into soft regions whose borders follow a picture's edges.
//
// Regions are worked out on the guide, a small working copy of the picture. A Sampler carries them to any other size.
package label

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// Mask is a decoded mask file. It is immutable.
type Mask struct {
	keys          []project.Color
	file          raster.Format
	width, height int
	pixels        []mix
}

// mix is one pixel of a mask: at most two labels, and what is left is unlabeled.
type mix struct{ label, amount [2]uint8 }

// Decode reads a picture as a mask.
//
// A black-and-white picture, or a cut-out on transparency, is a matte: its one label is white, and it may be soft.
// In any other mask each color is a label, black too, and transparency is unlabeled.
func Decode(src raster.Source) (*Mask, error) {
	s := newSwatch(src)
	m := &Mask{file: src.Format(), width: s.width, height: s.height, pixels: make([]mix, len(s.pixels))}
	keys := s.palette()
	keys = append(keys, s.specks(keys)...)
	isGrayscale := s.share(isGray) > 0.99 && !slices.ContainsFunc(keys, func(c project.Color) bool { return !isGray(c) })
	isTwoTone := isGrayscale && !slices.ContainsFunc(keys, func(c project.Color) bool {
		return nearest([]project.Color{black, white}, c, 2*colorNoise) < 0
	})
	isCutOut := slices.Min(s.alpha) < 128
	// A cut-out photo may be mostly one color too, but not nearly all.
	inKeys := s.share(func(c project.Color) bool { return nearest(keys, c, colorNoise) >= 0 })
	isPainted := inKeys > 0.95 || inKeys > 0.5 && !isCutOut ||
		len(keys) > 1 && s.share(func(c project.Color) bool { return isBlend(keys, c, colorNoise) }) > 0.98

	switch {
	case isCutOut && (!isPainted || isGrayscale && len(keys) < 2):
		m.readMatte(func(i int) uint8 { return s.alpha[i] })
	case isTwoTone || isGrayscale && !isPainted:
		level := s.levels(keys)
		m.readMatte(func(i int) uint8 { return min(level[s.pixels[i].color()[1]], s.alpha[i]) })
	case len(keys) > project.MaxLabels:
		return nil, fmt.Errorf("it has more than %d colors, and a mask may have at most %d labels", project.MaxLabels, project.MaxLabels)
	case !isPainted:
		return nil, errors.New("it is not a mask: paint each region in one flat color, or the one region in white on black")
	default:
		m.readPalette(s, keys)
	}
	return m, nil
}

// Keys lists the colors of the mask's labels, the largest first. Adopt makes labels of them.
func (m *Mask) Keys() []project.Color { return slices.Clone(m.keys) }

// Fits returns an error unless the mask has the shape of a picture of this size, give or take rounding and 1%.
func (m *Mask) Fits(width, height int) error {
	w, h := float64(m.file.Width), float64(m.file.Height)
	slack := 0.01 + 1/min(w, h) + 1/float64(min(width, height))
	stretch := math.Log(w / h * float64(height) / float64(width))
	if math.Abs(stretch) > min(slack, 0.25) {
		return fmt.Errorf("the mask is %d x %d, which is not the shape of its picture, %d x %d", m.file.Width, m.file.Height, width, height)
	}
	return nil
}

// levels maps a matte's grays to amounts, so that its two tones, with their noise, are exactly none and all.
func (s *swatch) levels(keys []project.Color) (level [256]uint8) {
	const noise = 0.025
	dark, light := float32(0), float32(255)
	if i := nearest(keys, black, 2*colorNoise); i >= 0 {
		dark = float32(keys[i][1])
	}
	if i := nearest(keys, white, 2*colorNoise); i >= 0 {
		light = float32(keys[i][1])
	}
	for v := range level {
		amount := (float32(v) - dark) / (light - dark)
		level[v] = toByte(max(min(amount, 2*(amount-noise)), 1-2*(1-noise-amount)))
	}
	return level
}

func (m *Mask) readMatte(amount func(i int) uint8) {
	var most uint8
	for i := range m.pixels {
		m.pixels[i].amount[0] = amount(i)
		most = max(most, m.pixels[i].amount[0])
	}
	if most > colorNoise {
		m.keys = []project.Color{white}
	} else {
		clear(m.pixels)
	}
}

// cover resamples the mask to a plane for each key and a last one for the rest.
func (m *Mask) cover(width, height int) *raster.Planes {
	rest := len(m.keys)
	out := raster.NewPlanes(width, height, rest+1)
	columns, rows := footprints(m.width, width), footprints(m.height, height)
	parallel.Chunks(height, 16, func(_, lo, hi int) {
		sum := make([]float32, rest+1)
		for y := lo; y < hi; y++ {
			for x, column := range columns {
				for _, v := range rows[y] {
					for _, u := range column {
						pixel, weight := m.pixels[v.at*m.width+u.at], u.weight*v.weight/255
						sum[pixel.label[0]] += weight * float32(pixel.amount[0])
						sum[pixel.label[1]] += weight * float32(pixel.amount[1])
						sum[rest] += weight * float32(255-pixel.amount[0]-pixel.amount[1])
					}
				}
				for l, v := range sum {
					out.Channel[l][y*width+x], sum[l] = v, 0
				}
			}
		}
	})
	return out
}

// tap is one sample's part in a resampled pixel.
type tap struct {
	at     int
	weight float32
}

// footprints gives the taps of each pixel on one axis: an area average to shrink, and a linear blend to enlarge.
func footprints(from, to int) [][]tap {
	scale := float64(from) / float64(to)
	size := max(scale, 1)
	all := make([][]tap, to)
	for i := range all {
		lo := (float64(i)+0.5)*scale - size/2
		for at := math.Floor(lo); at < lo+size; at++ {
			all[i] = append(all[i], tap{min(max(int(at), 0), from-1), float32((min(at+1, lo+size) - max(at, lo)) / size)})
		}
	}
	return all
}
