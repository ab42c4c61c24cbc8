package jpegstrip

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
)

// RowMultiple divides the height of every strip but the last.
const RowMultiple = 16

// Encoder makes a file in strips of equal height, which hold fewer than four million pixels each.
type Encoder struct {
	Height, StripHeight int
	Quality             int
	Applications        []Segment
}

// Strip encodes the strip with the given number, and may be called for several at once.
// The results, in order, are the file.
func (e *Encoder) Strip(number int, pixels image.Image) ([]byte, error) {
	var whole bytes.Buffer
	whole.Grow(pixels.Bounds().Dx() * pixels.Bounds().Dy() / 2)
	if err := jpeg.Encode(&whole, pixels, &jpeg.Options{Quality: e.Quality}); err != nil {
		return nil, err
	}
	f, err := Parse(whole.Bytes())
	if err != nil {
		return nil, err
	}
	data := f.scans[0].intervals[0]
	var start, end []byte
	if number == 0 {
		start = e.header(f)
	}
	if (number+1)*e.StripHeight >= e.Height {
		end = []byte{0xff, endOfImage}
	}
	return slices.Concat(appendRestart(start, number), data, end), nil
}

// header turns the structure of the first strip into that of the whole file.
func (e *Encoder) header(f *File) []byte {
	unit, grid := f.units()
	f.Height, f.scans[0].interval, f.scans[0].intervals = e.Height, grid.X*e.StripHeight/unit.Y, nil
	var applications []byte
	for _, s := range e.Applications {
		applications = s.Append(applications)
	}
	f.shared = append(applications, f.shared...)
	return bytes.TrimSuffix(f.assemble(), []byte{0xff, endOfImage})
}
