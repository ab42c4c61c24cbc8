package material

import (
	"context"
	"slices"

	"monge/engine/patch"
	"monge/engine/raster"
)

// Change is a solved transfer. It is immutable, and applies at any size.
type Change struct {
	kinds [Kinds]*kindChange // nil for those that it leaves alone
}

// kindChange turns each working value into keep times itself, plus what is added. Where the change was solved at a smaller size
// than the map's, keep carries the map's finer detail over.
type kindChange struct {
	keep    float32
	added   *raster.Planes  // squeezed into [0, 1], as the pyramid needs
	smaller *raster.Pyramid // of added; it averages just as those of the maps do
}

// addedRange is the width of the range, around zero, that is squeezed into [0, 1].
const addedRange = 8 * steepest

// newKindChange takes over the planes.
func newKindChange(ctx context.Context, keep float32, added *raster.Planes) *kindChange {
	eachRow(ctx, added, func(y int) {
		for _, row := range rowOf(added, y) {
			for x, v := range row {
				row[x] = v/addedRange + 0.5
			}
		}
	})
	return &kindChange{keep, added, raster.NewPyramid(added.Source(raster.Format{}))}
}

// Changes reports whether it touches a kind at all.
func (c *Change) Changes(kind Kind) bool { return c != nil && c.kinds[kind] != nil }

// Bytes is the memory that it takes.
func (c *Change) Bytes() (bytes int) {
	for kind := range Kinds {
		if c.Changes(kind) {
			added := c.kinds[kind].added
			bytes += 6 * added.Width * added.Height * len(added.Channel)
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
	read func(x, y int, added raster.Row) // fills three planes
}

func (c *Change) sized(kind Kind, w, h int) *sizedChange {
	k := c.kinds[kind]
	if w <= k.added.Width || h <= k.added.Height {
		return &sizedChange{k.keep, k.smaller.Scaled(w, h).ReadRow}
	}
	larger := patch.NewResizer(k.added.Width, k.added.Height, w, h, true)
	return &sizedChange{k.keep, func(x, y int, added raster.Row) { larger.Row(added[:len(k.added.Channel)], k.added, x, y) }}
}

// apply changes a row of working values.
func (c *sizedChange) apply(x, y int, values [][]float32, amounts []float32) {
	added := raster.Borrow(3, len(amounts))
	defer added.Release()
	c.read(x, y, added.Row)
	for channel, row := range values {
		lose, add := 1-c.keep, added.Row[channel]
		for i, amount := range amounts {
			row[i] += amount * ((add[i]-0.5)*addedRange - lose*row[i])
		}
	}
}

// Apply changes a picture that holds the given kinds. Its other channels, and the pixels of amount 0, stay exactly as they are.
func (c *Change) Apply(picture raster.Source, holds []Storage, amount Amount) raster.Source {
	format := picture.Format()
	out := &changedPicture{picture: picture, format: format}
	out.format.Gray = len(holds) == 1 && holds[0].Kind > Normal && holds[0].Channel == 0
	for _, storage := range holds {
		if c.Changes(storage.Kind) {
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
