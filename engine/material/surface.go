package material

import (
	"sync"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// segmentWidth is how much of a row a Surface works out at a time.
const segmentWidth = 256

// Surface is a material at one size, ready to be looked at. It remembers the parts that were asked for, so that another
// light only shades them again. It is safe for concurrent use.
type Surface struct {
	set      *Set
	format   raster.Format
	pictures [Kinds]raster.Source
	changes  [Kinds]*sizedChange
	amounts  func(x, y int, amounts []float32)
	segments []segment
}

type segment struct {
	once   sync.Once
	values raster.Row
}

// NewSurface shows the set at any size, with an amount of a change unless that is nil.
func NewSurface(set *Set, change *Change, amount Amount, w, h int) *Surface {
	s := &Surface{set: set, format: raster.Format{Width: w, Height: h, Depth: 8, Space: set.Space()}}
	s.segments = make([]segment, h*s.segmentsInRow())
	for kind := range Kinds {
		if set.Has(kind) {
			s.pictures[kind] = set[kind].Picture.Scaled(w, h)
		}
		if change.Changes(kind) {
			s.changes[kind] = change.sized(kind, w, h)
		}
	}
	if change != nil {
		s.amounts = amount(w, h)
	}
	return s
}

func (s *Surface) segmentsInRow() int { return (s.format.Width + segmentWidth - 1) / segmentWidth }

// visit walks along n pixels of row y. It passes each stretch's offset from x, and its working values.
func (s *Surface) visit(x, y, n int, body func(offset int, values [][]float32)) {
	var values [channels][]float32
	for offset := 0; offset < n; offset += len(values[0]) {
		column, skip := (x+offset)/segmentWidth, (x+offset)%segmentWidth
		kept := &s.segments[y*s.segmentsInRow()+column]
		kept.once.Do(func() { kept.values = s.compute(column*segmentWidth, y) })
		for c, row := range kept.values {
			values[c] = row[skip:min(len(row), skip+n-offset)]
		}
		body(offset, values[:])
	}
}

func (s *Surface) compute(x, y int) raster.Row {
	n := min(segmentWidth, s.format.Width-x)
	values, amounts := raster.NewRow(channels, n), raster.Borrow(1, n)
	defer amounts.Release()
	if s.amounts != nil {
		s.amounts(x, y, amounts.Row[0])
	}
	for kind := range Kinds {
		if s.pictures[kind] == nil {
			fillNeutral(kind, kind.of(values))
		} else {
			s.set[kind].decodeRow(s.pictures[kind], x, y, kind.of(values))
		}
		if s.changes[kind] != nil {
			s.changes[kind].apply(x, y, kind.of(values), amounts.Row[0])
		}
	}
	for c, row := range values {
		if c != slopeX && c != slopeY {
			for i, v := range row {
				row[i] = clamp(v, 0, 1)
			}
		}
	}
	return values
}

// Map shows one kind as its file would look, with normals by the convention of the set's own.
func (s *Surface) Map(kind Kind) raster.Source {
	view := mapView{s, Storage{Kind: kind, Invert: kind == Normal && s.set[Normal].Invert}, s.format}
	if view.format.Gray = kind > Normal; kind != Color {
		view.format.Space = colorspace.SRGB() // so that the numbers reach the screen as they are
	}
	return view
}

type mapView struct {
	surface *Surface
	storage Storage
	format  raster.Format
}

func (v mapView) Format() raster.Format { return v.format }

func (v mapView) ReadRow(x, y int, row raster.Row) {
	v.surface.visit(x, y, len(row[0]), func(offset int, values [][]float32) {
		end := offset + len(values[0])
		v.storage.encode(raster.Row{row[0][offset:end], row[1][offset:end], row[2][offset:end]}, v.storage.Kind.of(values), v.format.Space)
	})
	if v.format.Gray {
		spreadGray(row)
	}
}
