package material

import (
	"slices"

	"monge/engine/raster"
)

// Change is a solved transfer: each working value becomes keep times itself, plus add. It is immutable, and applies at any size.
// Where it was solved at a smaller size than the set's, keep carries the set's finer detail over.
type Change struct {
	Changes [Kinds]bool // whether it touches each kind at all
	keep    [Kinds]float32
	add     *raster.Planes
}

// Bytes is the memory that it takes. A nil Change takes none.
func (c *Change) Bytes() (bytes int) {
	if c != nil && c.add != nil {
		for _, values := range c.add.Channel {
			bytes += 4 * len(values)
		}
	}
	return bytes
}

// Amount says how much of a change applies, from 0 to 1, on a tile of the given size. What it returns fills a row from (x, y)
// rightward, and is safe for concurrent use.
type Amount func(w, h int) func(x, y int, amounts []float32)

// Uniform is the same amount everywhere.
func Uniform(amount float32) Amount {
	return func(_, _ int) func(_, _ int, amounts []float32) {
		return func(_, _ int, amounts []float32) {
			for x := range amounts {
				amounts[x] = amount
			}
		}
	}
}

// sizedChange is a change to one kind, on a tile of one size.
type sizedChange struct {
	keep float32
	add  resizer
}

func (c *Change) sized(kind Kind, w, h int) *sizedChange {
	return &sizedChange{c.keep[kind], newResizer(kind.in(c.add), w, h)}
}

// apply changes a row of working values.
func (c *sizedChange) apply(x, y int, values [][]float32, amounts []float32) {
	added := raster.Borrow(len(values), len(amounts))
	defer added.Release()
	c.add.readRow(x, y, added.Row)
	for channel, row := range values {
		lose, add := 1-c.keep, added.Row[channel]
		for i, amount := range amounts {
			row[i] += amount * (add[i] - lose*row[i])
		}
	}
}

// Apply changes a picture that holds the given kinds. Its other channels, and the pixels of amount 0, stay exactly as they are.
func (c *Change) Apply(picture raster.Source, holds []Storage, amount Amount) raster.Source {
	format := picture.Format()
	out := &changedPicture{picture: picture, format: format}
	out.format.Gray = len(holds) == 1 && holds[0].Kind > Normal && holds[0].Channel == 0
	for _, storage := range holds {
		if c.Changes[storage.Kind] {
			out.holds, out.changes = append(out.holds, storage), append(out.changes, c.sized(storage.Kind, format.Width, format.Height))
		}
	}
	if out.holds == nil {
		return picture
	}
	out.amounts = amount(format.Width, format.Height)
	return out
}

type changedPicture struct {
	picture raster.Source
	format  raster.Format
	holds   []Storage
	changes []*sizedChange
	amounts func(x, y int, amounts []float32)
}

func (p *changedPicture) Format() raster.Format { return p.format }

func (p *changedPicture) ReadRow(x, y int, row raster.Row) {
	loan := raster.Borrow(4+len(row), len(row[0]))
	defer loan.Release()
	amounts, working, original := loan.Row[0], loan.Row[1:4], loan.Row[4:]
	p.amounts(x, y, amounts)
	p.picture.ReadRow(x, y, original)
	for c := range row {
		copy(row[c], original[c])
	}
	for i, storage := range p.holds {
		first, end := storage.Kind.span()
		values := working[:end-first]
		storage.decode(values, original, p.format.Space)
		p.changes[i].apply(x, y, values, amounts)
		storage.encode(row, values, p.format.Space)
	}
	if slices.Contains(amounts, 0) {
		for c := range row {
			for i, amount := range amounts {
				if amount == 0 {
					row[c][i] = original[c][i]
				}
			}
		}
	}
	if p.format.Gray {
		spreadGray(row)
	}
}
