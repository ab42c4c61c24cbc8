package imageio

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/imageio/ifd"
	"monge/engine/raster"
)

// Metadata is what a file says about its picture, to be handed to Write. The zero value says nothing.
// It holds only what stays true of an edited picture, and no part of the file's memory.
type Metadata struct {
	main, camera, location ifd.Directory // of EXIF
	xmp, iptc              []byte
	dpi                    [2]float64 // across and down; zero if unknown

	// These two are for reading the pixels.
	orientation raster.Orientation
	space       *colorspace.Space
}

const (
	tagDescription    ifd.Tag = 270
	tagOrientation    ifd.Tag = 274
	tagXResolution    ifd.Tag = 282
	tagYResolution    ifd.Tag = 283
	tagResolutionUnit ifd.Tag = 296
	tagArtist         ifd.Tag = 315
	tagChromaPosition ifd.Tag = 531
	tagCopyright      ifd.Tag = 33432
	tagCamera         ifd.Tag = 34665
	tagLocation       ifd.Tag = 34853
	tagComponents     ifd.Tag = 0x9101
	tagColorSpace     ifd.Tag = 0xa001
	tagPixelWidth     ifd.Tag = 0xa002
	tagPixelHeight    ifd.Tag = 0xa003
	tagInterop        ifd.Tag = 0xa005
)

// keptMainTags are description, make, model, software, date, artist, copyright, rating, and Windows' title to subject.
var keptMainTags = []ifd.Tag{tagDescription, 271, 272, 305, 306, tagArtist, tagCopyright, 0x4746, 0x4749, 0x9c9b, 0x9c9c, 0x9c9d, 0x9c9e, 0x9c9f}

// staleCameraTags describe the old pixels or point into the old file: components, compression, the subject's place,
// the sensor's pattern, gamma, padding, and the maker note, which may also hide a preview and a position.
var staleCameraTags = []ifd.Tag{tagComponents, 0x9102, 0x9214, 0xa214, 0xa302, 0xa500, 0xea1c, 0xea1d, 0x927c, tagInterop, tagLocation, tagCamera}

// orientations are by EXIF's numbers.
var orientations = map[int]raster.Orientation{
	2: {FlipX: true}, 3: {FlipX: true, FlipY: true}, 4: {FlipY: true},
	5: {Transpose: true}, 6: {FlipY: true, Transpose: true}, 7: {FlipX: true, FlipY: true, Transpose: true}, 8: {FlipX: true, Transpose: true},
}

const (
	exifPrefix         = "Exif\x00\x00"
	centimetersPerInch = 2.54
)

// readExif takes what it can from an EXIF block or a TIFF file. Only the first that a file has counts.
func (m *Metadata) readExif(data []byte) {
	file, err := ifd.Open(bytes.TrimPrefix(data, []byte(exifPrefix)))
	if err != nil || m.camera != nil {
		return
	}
	main, _ := file.Directory(file.First)
	camera := file.Child(main, tagCamera)
	m.main = keep(main, func(tag ifd.Tag) bool { return slices.Contains(keptMainTags, tag) })
	m.camera = keep(camera, func(tag ifd.Tag) bool { return !slices.Contains(staleCameraTags, tag) })
	m.location = keep(file.Child(main, tagLocation), func(ifd.Tag) bool { return true })
	m.orientation = orientations[main.Int(tagOrientation, 1)]

	// Cameras set to Adobe RGB embed no profile, but say so here.
	const sRGB, interopIndex = 1, 1
	if named := camera.Int(tagColorSpace, 0); named == 2 || named != sRGB && file.Child(camera, tagInterop).Text(interopIndex) == "R03" {
		m.space = colorspace.AdobeRGB()
	}
	if x, y := main.Ints(tagXResolution), main.Ints(tagYResolution); len(x) == 2 && len(y) == 2 {
		perInch := map[int]float64{2: 1, 3: centimetersPerInch}[main.Int(tagResolutionUnit, 2)]
		m.setDPI(perInch*float64(x[0])/float64(x[1]), perInch*float64(y[0])/float64(y[1]))
	}
}

// keep copies the wanted entries, as far as they fit what a JPEG segment can hold of three directories.
func keep(d ifd.Directory, wanted func(ifd.Tag) bool) ifd.Directory {
	kept, room := ifd.Directory{}, 20_000
	for _, tag := range slices.Sorted(maps.Keys(d)) {
		if size := 13 + len(d[tag].Data); wanted(tag) && size <= room {
			kept[tag], room = d[tag].Detached(), room-size
		}
	}
	return kept
}

// setText fills in what EXIF has not said.
func (m *Metadata) setText(tag ifd.Tag, text string) {
	if m.main == nil {
		m.main = ifd.Directory{}
	}
	if text != "" && m.main.Text(tag) == "" {
		m.main[tag] = ifd.Text(text)
		m.main = keep(m.main, func(ifd.Tag) bool { return true })
	}
}

func (m *Metadata) setDPI(x, y float64) {
	if x >= 1 && y >= 1 && x <= math.MaxUint16 && y <= math.MaxUint16 {
		m.dpi = [2]float64{x, y}
	}
}

// directory is the metadata as the main directory for a new picture. It is empty if there is nothing to say.
func (m *Metadata) directory(format raster.Format, keepLocation bool) ifd.Directory {
	main := ifd.Directory{}
	maps.Copy(main, m.main)
	if len(m.camera) > 0 {
		camera := maps.Clone(m.camera)
		camera[tagPixelWidth], camera[tagPixelHeight], camera[tagColorSpace] = ifd.Longs(format.Width), ifd.Longs(format.Height), ifd.Shorts(0xffff)
		if format.Space != nil && format.Space.Same(colorspace.SRGB()) {
			camera[tagColorSpace] = ifd.Shorts(1)
		}
		main[tagCamera] = ifd.Pointer(camera)
	}
	if keepLocation && len(m.location) > 0 {
		main[tagLocation] = ifd.Pointer(m.location)
	}
	if m.dpi[0] > 0 {
		main[tagXResolution], main[tagYResolution] = ifd.Rational(round(100*m.dpi[0]), 100), ifd.Rational(round(100*m.dpi[1]), 100)
		main[tagResolutionUnit] = ifd.Shorts(2)
	}
	if len(main) > 0 {
		main[tagOrientation] = ifd.Shorts(1)
	}
	return main
}

func round(v float64) int { return int(math.Round(v)) }

const (
	photoshopPrefix = "Photoshop 3.0\x00"
	iptcResource    = "8BIM\x04\x04"
)

// readPhotoshop finds the IPTC captions and credits among Photoshop's resources, which also hold a thumbnail.
func (m *Metadata) readPhotoshop(resources []byte) {
	for len(resources) >= 12 {
		start := 6 + (int(resources[6])+2)&^1 + 4 // after the number, a padded name and the length
		if start > len(resources) {
			return
		}
		end := start + int(binary.BigEndian.Uint32(resources[start-4:]))
		if end > len(resources) {
			return
		}
		if matches(resources, iptcResource) {
			m.readIPTC(resources[start:end])
		}
		resources = resources[min(end+end%2, len(resources)):]
	}
}

// readIPTC copies the records, without those of a preview.
func (m *Metadata) readIPTC(records []byte) {
	m.iptc = nil
	for len(records) >= 5 && records[0] == 0x1c && records[3] < 0x80 {
		end := min(5+int(binary.BigEndian.Uint16(records[3:])), len(records))
		if preview := records[1] == 2 && records[2] >= 200 && records[2] <= 202; !preview {
			m.iptc = append(m.iptc, records[:end]...)
		}
		records = records[end:]
	}
}
