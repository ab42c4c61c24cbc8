package imageio

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"monge/engine/imageio/ifd"
	"monge/engine/raster"
	"monge/engine/safefile"
)

// DefaultQuality is the quality of JPEG and WebP files unless another is asked for.
const DefaultQuality = 92

// Options are the choices in writing a file. The zero value keeps all that the format can hold.
type Options struct {
	Quality      int // 1 to 100, for JPEG and WebP, where 100 is lossless; 0 is DefaultQuality
	Depth        int // 8 or 16, as far as the format allows; 0 is the source's
	Metadata     Metadata
	KeepLocation bool // whether the GPS position in Metadata is written
	Overwrite    bool
	Group        *safefile.Group        // if set, the file appears only when the group is committed
	Progress     func(fraction float64) // may be nil; called from one goroutine at a time
}

// container is a format that is written, and what it can hold.
type container struct {
	write   func(context.Context, io.Writer, *output) error
	depth   int
	alpha   bool
	maxSide int
}

var containers = map[string]container{
	"JPEG": {writeJPEG, 8, false, 65_500}, // what other programs read, a little short of the format's own limit
	"PNG":  {writePNG, 16, true, maxSide},
	"TIFF": {writeTIFF, 16, true, maxSide},
	"WebP": {writeWebP, 8, true, 16_383},
}

func containerFor(path string) (name string, c container, err error) {
	if k := kindNamed(path); k != nil && containers[k.name].write != nil {
		return k.name, containers[k.name], nil
	}
	return "", container{depth: 8}, fmt.Errorf("cannot write %s: the name must end in .jpg, .png, .tif or .webp", path)
}

// CanWrite reports whether a name has the extension of a format that is written.
func CanWrite(path string) bool {
	_, _, err := containerFor(path)
	return err == nil
}

// DepthFor is the depth that Write gives a file of this name when the wanted one is asked for.
func DepthFor(path string, wanted int) int {
	_, c, _ := containerFor(path)
	return min(wanted, c.depth)
}

// Check reports what would stop a Write to path, so that a long job can fail before it starts.
func Check(path string, overwrite bool) error {
	if _, _, err := containerFor(path); err != nil {
		return err
	}
	return safefile.Check(path, overwrite)
}

// Write saves src in the format that the name's extension says, and returns notices of what the format could not hold.
// It reads rows on every core and rounds them plainly. A failure leaves any earlier file whole.
func Write(ctx context.Context, path string, src raster.Source, options Options) ([]string, error) {
	name, c, err := containerFor(path)
	if err != nil {
		return nil, err
	}
	format := src.Format()
	switch {
	case options.Quality < 0 || options.Quality > 100:
		return nil, fmt.Errorf("cannot write %s: the quality must be from 1 to 100", path)
	case !slices.Contains([]int{0, 8, 16}, options.Depth):
		return nil, fmt.Errorf("cannot write %s: the depth must be 8 or 16", path)
	case max(format.Width, format.Height) > c.maxSide:
		return nil, fmt.Errorf("cannot write %s: %s holds at most %d pixels a side; use PNG or TIFF", path, name, c.maxSide)
	}
	o := &output{
		src: src, depth: min(cmp.Or(options.Depth, format.Depth, 8), c.depth), quality: cmp.Or(options.Quality, DefaultQuality),
		metadata: options.Metadata, progress: options.Progress,
		tags: options.Metadata.directory(format, options.KeepLocation), xmp: cleanXMP(options.Metadata.xmp, options.KeepLocation),
	}
	if format.Alpha && !c.alpha {
		o.src = onWhite{src}
		o.notices = append(o.notices, name+" holds no transparency, so the picture is flattened on white.")
	}
	if options.Depth > c.depth {
		o.notices = append(o.notices, name+" holds only 8 bits a channel.")
	}
	o.format = o.src.Format()
	fill := func(w io.Writer) error { return c.write(ctx, w, o) }
	if options.Group != nil {
		err = options.Group.Add(path, options.Overwrite, fill)
	} else {
		err = safefile.Write(path, options.Overwrite, fill)
	}
	return o.notices, err
}

// output is a picture on its way into a container.
type output struct {
	src            raster.Source
	format         raster.Format
	depth, quality int
	metadata       Metadata
	tags           ifd.Directory
	xmp            []byte
	progress       func(float64)
	notices        []string
}

// packing keeps gray data in one channel. A photo is always RGB, as its profile is.
func (o *output) packing() raster.Packing {
	packing := raster.Packing{Channels: o.format.Channels(), Depth: o.depth}
	if o.format.Gray && o.format.Space == nil {
		packing.Channels -= 2
	}
	return packing
}

func (o *output) profile() []byte {
	if o.format.Space == nil {
		return nil
	}
	return o.format.Space.ICC()
}

func (o *output) exif() []byte {
	if len(o.tags) == 0 {
		return nil
	}
	return append(ifd.Header(ifd.HeaderSize), o.tags.Encode(ifd.HeaderSize)...)
}

// onWhite is a picture flattened on white.
type onWhite struct{ raster.Source }

func (s onWhite) Format() raster.Format {
	format := s.Source.Format()
	format.Alpha = false
	return format
}

func (s onWhite) ReadRow(x, y int, row raster.Row) {
	room := raster.Borrow(1, len(row[0]))
	defer room.Release()
	s.Source.ReadRow(x, y, raster.Row{row[0], row[1], row[2], room.Row[0]})
	for _, values := range row {
		for x, alpha := range room.Row[0] {
			values[x] = alpha*values[x] + (1 - alpha)
		}
	}
}
