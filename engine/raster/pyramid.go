package raster

import "sync"

// Pyramid shows a picture at any size, at a cost that follows the pixels asked for rather than those of the picture.
type Pyramid struct {
	levels []Source // the picture, then halves down to one pixel
}

// NewPyramid computes nothing yet: each row of each level is made when it is first needed.
func NewPyramid(src Source) *Pyramid {
	p := &Pyramid{levels: []Source{src}}
	for f := src.Format(); f.Width > 1 || f.Height > 1; f = src.Format() {
		src = remember(resample(src, (f.Width+1)/2, (f.Height+1)/2))
		p.levels = append(p.levels, src)
	}
	return p
}

// Scaled is the whole picture as if it had the given size. At its own size it is the picture itself.
func (p *Pyramid) Scaled(width, height int) Source {
	src := p.levels[0]
	for _, level := range p.levels[1:] {
		if f := level.Format(); f.Width >= width && f.Height >= height {
			src = level
		}
	}
	// Only a change of proportions leaves more than a halving to do.
	for f := src.Format(); f.Width != width || f.Height != height; f = src.Format() {
		src = resample(src, max(width, (f.Width+1)/2), max(height, (f.Height+1)/2))
	}
	return src
}

// remembered keeps the rows of a computed picture, in 16 bits.
type remembered struct {
	src     Source
	packing Packing
	rows    []rememberedRow
}

type rememberedRow struct {
	once sync.Once
	pix  []byte
}

func remember(src Source) *remembered {
	format := src.Format()
	return &remembered{src, Packing{Channels: format.Channels(), Depth: 16}, make([]rememberedRow, format.Height)}
}

func (r *remembered) Format() Format { return r.src.Format() }

func (r *remembered) ReadRow(x, y int, row Row) {
	kept := &r.rows[y]
	kept.once.Do(func() {
		width := r.src.Format().Width
		whole := Borrow(len(row), width)
		defer whole.Release()
		r.src.ReadRow(0, y, whole.Row)
		kept.pix = make([]byte, width*r.packing.Size())
		r.packing.Pack(kept.pix, whole.Row)
	})
	r.packing.Unpack(row, kept.pix[x*r.packing.Size():])
}
