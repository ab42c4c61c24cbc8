package editor

import (
	"context"
	"image"

	"monge/engine/raster"
)

// plainLens shows the picture and the result as they are.
type plainLens struct{}

func (plainLens) Before(_ context.Context, scene Scene, size image.Point) (raster.Source, error) {
	return scene.Picture.Scaled(size.X, size.Y), nil
}

func (plainLens) After(_ context.Context, scene Scene, size image.Point) (raster.Source, error) {
	return scene.Result.Picture(scene.Project, size.X, size.Y), nil
}

// TableLens shows what the exported LUT would do: the color map without its spatial cleanup.
type TableLens struct{ plainLens }

// After implements Lens.
func (TableLens) After(_ context.Context, scene Scene, size image.Point) (raster.Source, error) {
	return scene.Result.TablePicture(scene.Project, size.X, size.Y), nil
}

// repeated is a picture 2 x 2 times.
type repeated struct{ tile raster.Source }

func (r repeated) Format() raster.Format {
	format := r.tile.Format()
	format.Width, format.Height = 2*format.Width, 2*format.Height
	return format
}

func (r repeated) ReadRow(x, y int, row raster.Row) {
	tile, part := r.tile.Format(), make(raster.Row, len(row))
	for done := 0; done < len(row[0]); done += len(part[0]) {
		from := (x + done) % tile.Width
		for c := range row {
			part[c] = row[c][done:min(len(row[c]), done+tile.Width-from)]
		}
		r.tile.ReadRow(from, y%tile.Height, part)
	}
}

// clipMarks paints a pixel red if a channel has reached white, and blue if all have reached black.
// It looks at the picture's own values, before the screen's smaller gamut clips more.
type clipMarks struct{ src raster.Source }

func (m clipMarks) Format() raster.Format {
	format := m.src.Format()
	format.Gray = false
	return format
}

func (m clipMarks) ReadRow(x, y int, row raster.Row) {
	const margin = 0.5 / 255
	m.src.ReadRow(x, y, row)
	r, g, b := row[0], row[1], row[2]
	for i := range r {
		switch highest := max(r[i], g[i], b[i]); {
		case highest >= 1-margin:
			r[i], g[i], b[i] = 1, 0.1, 0.1
		case highest <= margin:
			r[i], g[i], b[i] = 0.1, 0.4, 1
		}
	}
}
