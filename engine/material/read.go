package material

import (
	"context"

	"monge/engine/raster"
)

// read gives the set in working form, at a size no larger than its own.
func (s *Set) read(ctx context.Context, w, h int) *raster.Planes {
	maps := raster.NewPlanes(w, h, channels)
	for kind := range Kinds {
		m, out := s[kind], kind.in(maps)
		switch {
		case !s.Has(kind):
			eachRow(ctx, out, func(y int) { fillNeutral(kind, rowOf(out, y)) })
		case m.Format.Width >= w && m.Format.Height >= h:
			m.decodeInto(ctx, out)
		default:
			own := raster.NewPlanes(m.Format.Width, m.Format.Height, len(out.Channel))
			m.decodeInto(ctx, own)
			addScaled(ctx, out, 1, resize(ctx, own, w, h))
		}
	}
	return maps
}

func (m Map) decodeInto(ctx context.Context, out *raster.Planes) {
	picture := m.Picture.Scaled(out.Width, out.Height)
	eachRow(ctx, out, func(y int) { m.decodeRow(picture, 0, y, rowOf(out, y)) })
}

// decodeRow reads working values from the map's picture at some size.
func (s Storage) decodeRow(picture raster.Source, x, y int, values [][]float32) {
	format := picture.Format()
	pixels := raster.Borrow(format.Channels(), len(values[0]))
	defer pixels.Release()
	picture.ReadRow(x, y, pixels.Row)
	s.decode(values, pixels.Row, format.Space)
}

func fillNeutral(kind Kind, values [][]float32) {
	first, _ := kind.span()
	for c, row := range values {
		for x := range row {
			row[x] = neutral[first+c]
		}
	}
}

// Blank is the picture that stands for a missing map: gray, flat, fairly rough and no metal.
func (s *Set) Blank(kind Kind) raster.Source {
	b := blank{kind: kind}
	b.format.Width, b.format.Height = s.Size()
	b.format.Depth, b.format.Gray = 8, kind > Normal
	if kind == Color {
		b.format.Space = s.Space()
	}
	return b
}

type blank struct {
	kind   Kind
	format raster.Format
}

func (b blank) Format() raster.Format { return b.format }

func (b blank) ReadRow(_, _ int, row raster.Row) {
	first, end := b.kind.span()
	fillNeutral(b.kind, row[:end-first])
	Storage{Kind: b.kind}.encode(row, row[:end-first], b.format.Space)
	if b.format.Gray {
		spreadGray(row)
	}
}

func spreadGray(row raster.Row) {
	copy(row[1], row[0])
	copy(row[2], row[0])
}
