package raster

// Planes is a working picture or map in floats, with any number of channels and no meaning of its own.
type Planes struct {
	Width, Height int
	Channel       [][]float32 // each Width x Height, by rows
}

// NewPlanes allocates zeroed planes.
func NewPlanes(width, height, channels int) *Planes {
	return &Planes{Width: width, Height: height, Channel: NewRow(channels, width*height)}
}

// Row is a view of row y of channel c.
func (p *Planes) Row(c, y int) []float32 { return p.Channel[c][y*p.Width : (y+1)*p.Width] }

// Source views the planes as a picture of the given format, whose size is ignored. A gray one needs one color channel only.
func (p *Planes) Source(format Format) Source {
	format.Width, format.Height = p.Width, p.Height
	return planeSource{p, format}
}

type planeSource struct {
	planes *Planes
	format Format
}

func (s planeSource) Format() Format { return s.format }

func (s planeSource) ReadRow(x, y int, row Row) {
	last := len(s.planes.Channel) - 1
	for c := range row {
		from := min(c, last)
		if c < 3 && s.format.Gray {
			from = 0
		}
		copy(row[c], s.planes.Row(from, y)[x:])
	}
}
