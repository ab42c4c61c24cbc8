package label

import (
	"sync"

	"monge/engine/colorspace"
	"monge/engine/project"
	"monge/engine/raster"
)

// Mask is the map as a mask file: each label in its key, and the rest transparent.
// It takes the picture that the map belongs to, at any size, and has that size.
func (m *Map) Mask(picture raster.Source) raster.Source {
	inks := make([]ink, m.Rest()+1)
	for l, key := range m.Keys {
		inks[l] = inkOf(key)
	}
	return m.inked(picture, raster.Format{Depth: 8, Alpha: m.Area(m.Rest()) > 0, Space: colorspace.SRGB()}, inks)
}

// Matte is like Mask, but shows one plane as plain gray data, white where it has all of a pixel.
func (m *Map) Matte(picture raster.Source, plane int) raster.Source {
	inks := make([]ink, m.Rest()+1)
	inks[plane] = inkOf(white)
	return m.inked(picture, raster.Format{Depth: 8, Gray: true}, inks)
}

// ink is red, green, blue and alpha, premultiplied.
type ink [4]float32

func inkOf(c project.Color) ink {
	return ink{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255, 1}
}

// inked mixes an ink for each plane by the map's weights.
type inked struct {
	picture  raster.Source
	format   raster.Format
	inks     []ink
	samplers sync.Pool
}

func (m *Map) inked(picture raster.Source, format raster.Format, inks []ink) *inked {
	format.Width, format.Height = picture.Format().Width, picture.Format().Height
	return &inked{picture, format, inks, sync.Pool{New: func() any { return m.Sampler(format.Width, format.Height) }}}
}

func (s *inked) Format() raster.Format { return s.format }

func (s *inked) ReadRow(x, y int, row raster.Row) {
	sampler := s.samplers.Get().(*Sampler)
	defer s.samplers.Put(sampler)
	for _, run := range sampler.read(s.picture, x, y, len(row[0])) {
		for c, values := range row {
			run.Mix(values, func(plane int) float32 { return s.inks[plane][c] })
		}
		for i := run.Lo; i < run.Hi && s.format.Alpha && run.Weights != nil; i++ {
			for c := range 3 {
				row[c][i] = raster.Unit(row[c][i] / max(row[3][i], 1e-6))
			}
		}
	}
}
