// Package heif reads HEIC and AVIF files (ISO/IEC 23008-12).
//
// It takes the container apart and hands each tile to its codec as a file of its own. So tiles decode on every core,
// and the profile, alpha, crop and rotation, which the codecs drop in part, are applied alike for both.
package heif

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strings"

	"monge/engine/raster"
)

// File is the main picture of a file and what is said about it.
type File struct {
	Width, Height int // as coded
	Orientation   raster.Orientation
	Profile       []byte
	Coding        *Coding // nil if the container has none
	Exif, XMP     []byte
	Reduced       bool // whether the picture has more bits than its codec gives
	Gray          bool
	Sequence      bool // whether an animation comes with it

	color, alpha *item
	crop         image.Rectangle
}

// Coding describes color by the code points of ITU-T H.273.
type Coding struct {
	Primaries, Transfer, Matrix int
	FullRange                   bool
}

// Unsupported names a feature of a sound file that is not read.
type Unsupported string

func (u Unsupported) Error() string { return "unsupported in HEIF: " + string(u) }

var errMalformed = errors.New("malformed HEIF structure")

// Parse reads the container.
func Parse(data []byte) (*File, error) {
	meta, _, _ := full(find(data, "meta"))
	if meta.short {
		if find(data, "moov") != nil {
			return nil, Unsupported("an animation and no still picture")
		}
		return nil, io.ErrUnexpectedEOF
	}
	items := readCatalog(data, meta.data)
	primary, version, _ := full(find(meta.data, "pitm"))
	f := &File{color: items.get(primary.number(wideFrom(version, 1))), Sequence: find(data, "moov") != nil}
	f.Width, f.Height = f.color.size()
	if f.Width == 0 || f.Height == 0 {
		return nil, errMalformed
	}
	f.crop = image.Rect(0, 0, f.Width, f.Height)
	tile := f.color
	if tiles := f.color.refers["dimg"]; len(tiles) > 0 {
		tile = tiles[0]
	}
	f.readColor(tile)
	f.readColor(f.color)
	f.readTransforms()
	if config := tile.property("hvcC"); len(config) > 17 {
		f.Gray, f.Reduced = config[16]&3 == 0, tile.deep()
	} else if config := tile.property("av1C"); len(config) > 2 {
		f.Gray = config[2]&0x10 != 0
	}
	for _, it := range items.order {
		f.readCompanion(it)
	}
	return f, nil
}

func (f *File) readColor(it *item) {
	for _, p := range it.properties {
		if p.kind != "colr" {
			continue
		}
		switch in := (fields{data: p.body}); in.text(4) {
		case "prof", "rICC":
			f.Profile = in.data
		case "nclx":
			f.Coding = &Coding{in.number(2), in.number(2), in.number(2), in.number(1) >= 0x80}
		}
	}
}

func (f *File) readTransforms() {
	for _, p := range f.color.properties {
		switch in := (fields{data: p.body}); p.kind {
		case "irot":
			for range in.number(1) & 3 {
				f.Orientation = f.Orientation.Then(raster.Orientation{FlipX: true, Transpose: true}) // counterclockwise
			}
		case "imir":
			sideways := in.number(1)&1 == 1
			f.Orientation = f.Orientation.Then(raster.Orientation{FlipX: sideways, FlipY: !sideways})
		case "clap":
			fraction := func() float64 { return float64(int32(in.number(4))) / float64(max(in.number(4), 1)) }
			width, height := fraction(), fraction()
			corner := image.Pt(int(fraction()+(float64(f.Width)-width)/2), int(fraction()+(float64(f.Height)-height)/2))
			if crop := image.Rect(0, 0, int(width+0.5), int(height+0.5)).Add(corner).Intersect(f.crop); !crop.Empty() {
				f.crop = crop
			}
		}
	}
}

func (f *File) readCompanion(it *item) {
	describes := len(it.refers["cdsc"]) == 0 || slices.Contains(it.refers["cdsc"], f.color)
	switch {
	case slices.Contains(it.refers["auxl"], f.color):
		if role := it.property("auxC"); bytes.Contains(role, []byte("auxiliary:alpha")) || bytes.Contains(role, []byte("hevc:2015:auxid:1")) {
			f.alpha = it
		}
	case it.kind == "Exif" && describes && f.Exif == nil:
		data, _ := it.data()
		in := fields{data: data}
		in.take(in.number(4))
		f.Exif = in.data
	case it.kind == "mime" && describes && f.XMP == nil && strings.Contains(it.contentType, "rdf+xml"):
		f.XMP, _ = it.data()
	}
}

// Decode gives the picture, cropped but not yet turned, as plain data.
func (f *File) Decode(ctx context.Context) (*raster.Image, error) {
	img, err := f.decodeItem(ctx, f.color, f.Coding)
	if err != nil || f.alpha == nil {
		return img, err
	}
	if width, height := f.alpha.size(); width != f.Width || height != f.Height {
		return nil, Unsupported("transparency at another size than the picture")
	}
	alpha, err := f.decodeItem(ctx, f.alpha, nil)
	if err != nil {
		return nil, err
	}
	if img = img.WithAlpha(alpha); len(f.color.refers["prem"]) > 0 {
		img = img.Premultiplied()
	}
	return img, nil
}
