package grade

import (
	"sync"

	"monge/engine/align"
	"monge/engine/colorspace"
	"monge/engine/raster"
)

// Picture is the working copy of an image or a reference: small enough to analyze at once, and the same whatever the
// size of the original, so that a look does not depend on it.
type Picture struct {
	*raster.Planes // encoded RGB, then alpha, if any
	Space          *colorspace.Space
	base           func() *raster.Planes
	features       func() *align.Features
}

// NewPicture wraps a working copy, which must not change afterward.
func NewPicture(planes *raster.Planes, space *colorspace.Space) *Picture {
	p := &Picture{Planes: planes, Space: space}
	p.base = sync.OnceValue(func() *raster.Planes { return newBase(planes) })
	p.features = sync.OnceValue(func() *align.Features { return align.Detect(p.gray(), p.Width) })
	return p
}

// gray is the picture's brightness, roughly, and black where it is transparent.
func (p *Picture) gray() []float32 {
	gray, whole := make([]float32, p.Width*p.Height), Region{Picture: p}
	for i := range gray {
		gray[i] = whole.weight(i) * (p.Channel[0][i] + 2*p.Channel[1][i] + p.Channel[2][i]) / 4
	}
	return gray
}

// Prepare does ahead of time what the first rendering of the picture would have to.
func (p *Picture) Prepare() { p.base() }

func (p *Picture) lab(i int) colorspace.Lab {
	return p.Space.LabFromRGB([3]float32{p.Channel[0][i], p.Channel[1][i], p.Channel[2][i]})
}

// Region is a part of a picture.
type Region struct {
	Picture *Picture
	Weight  []float32 // how much each pixel belongs, from 0 to 1; nil for the whole picture
}

// weight is how much pixel i counts: transparent pixels count for nothing.
func (r Region) weight(i int) float32 {
	w := float32(1)
	if r.Weight != nil {
		w = r.Weight[i]
	}
	if len(r.Picture.Channel) > 3 {
		w *= r.Picture.Channel[3][i]
	}
	return w
}

// WorkingSpace is the space in which to grade a picture: its own, unless its curve is so near linear that a table
// would have too few nodes in the shadows.
func WorkingSpace(space *colorspace.Space) *colorspace.Space {
	if space.Curves[1].Linear(0.5) < 0.35 {
		return space
	}
	return &colorspace.Space{Name: space.Name, XYZFromRGB: space.XYZFromRGB, RGBFromXYZ: space.RGBFromXYZ, Curves: colorspace.SRGB().Curves}
}
