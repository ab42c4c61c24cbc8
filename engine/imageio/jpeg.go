package imageio

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"slices"

	"monge/engine/imageio/ifd"
	"monge/engine/imageio/jpegstrip"
	"monge/engine/raster"
)

// What an application segment starts with says what it holds.
const (
	jfifPrefix = "JFIF\x00"
	xmpPrefix  = "http://ns.adobe.com/xap/1.0/\x00"
	iccPrefix  = "ICC_PROFILE\x00"
)

func readJPEG(ctx context.Context, data []byte, d *decoded) error {
	file, err := jpegstrip.Parse(data)
	if err != nil {
		return err
	}
	if variant := file.Variant(); variant != "" {
		return unsupported("in "+variant+" format", exportDeep)
	}
	if err := checkSize(file.Width, file.Height); err != nil {
		return err
	}
	img, err := file.Decode(ctx)
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return unsupported("a rare kind of JPEG ("+string(feature)+")", exportPlain)
	} else if err != nil {
		return err
	}
	d.readApplications(file.Applications)
	if inks, ok := img.(*image.CMYK); ok {
		pixels := &raster.Pixels{Pix: inks.Pix, Stride: inks.Stride, Width: file.Width, Height: file.Height, Packing: raster.Packing{Channels: 4, Depth: 8}}
		d.image, d.model = raster.FromPixels(pixels, nil), cmyk
		return nil
	}
	d.image = raster.FromImage(img, nil)
	return nil
}

func (d *decoded) readApplications(segments []jpegstrip.Segment) {
	var profile [256][]byte // in numbered parts
	var photoshop []byte
	for _, s := range segments {
		if body, ok := bytes.CutPrefix(s.Body, []byte(jfifPrefix)); ok && len(body) >= 7 {
			perInch := map[byte]float64{1: 1, 2: centimetersPerInch}[body[2]]
			d.metadata.setDPI(perInch*float64(binary.BigEndian.Uint16(body[3:])), perInch*float64(binary.BigEndian.Uint16(body[5:])))
		} else if matches(s.Body, "Exif\x00?") {
			d.metadata.readExif(s.Body[len(exifPrefix):])
		} else if body, ok := bytes.CutPrefix(s.Body, []byte(xmpPrefix)); ok && d.metadata.xmp == nil {
			d.metadata.xmp = slices.Clone(body)
		} else if body, ok := bytes.CutPrefix(s.Body, []byte(iccPrefix)); ok && len(body) > 2 && profile[body[0]] == nil {
			profile[body[0]] = body[2:]
		} else if body, ok := bytes.CutPrefix(s.Body, []byte(photoshopPrefix)); ok {
			photoshop = append(photoshop, body...)
		}
	}
	d.profile = slices.Concat(profile[:]...)
	d.metadata.readPhotoshop(photoshop)
}

func writeJPEG(ctx context.Context, w io.Writer, o *output) error {
	width, rows := o.format.Width, o.stripRows(jpegstrip.RowMultiple)
	encoder := jpegstrip.Encoder{Height: o.format.Height, StripHeight: rows, Quality: o.quality, Applications: o.applications()}
	return o.inStrips(ctx, rows, func() stripEncoder {
		pixels := raster.NewPixels(width, rows, raster.Packing{Channels: 4, Depth: 8})
		return func(top, bottom int) ([]byte, error) {
			o.pack(pixels, top, bottom)
			return encoder.Strip(top/rows, &image.RGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: image.Rect(0, 0, width, bottom-top)})
		}
	}, emitTo(w))
}

func (o *output) applications() []jpegstrip.Segment {
	var segments []jpegstrip.Segment
	add := func(application byte, name, prefix string, body []byte) {
		if len(prefix)+len(body) > jpegstrip.MaxBody {
			o.notices = append(o.notices, "The "+name+" metadata is too large for a JPEG file, and is left out.")
		} else if len(body) > 0 {
			segments = append(segments, jpegstrip.Segment{Marker: jpegstrip.App0 + application, Body: append([]byte(prefix), body...)})
		}
	}
	unit, x, y := byte(0), 1, 1
	if dpi := o.metadata.dpi; dpi[0] > 0 {
		unit, x, y = 1, round(dpi[0]), round(dpi[1])
	}
	add(0, "JFIF", jfifPrefix, []byte{1, 2, unit, byte(x >> 8), byte(x), byte(y >> 8), byte(y), 0, 0})
	if camera := o.tags[tagCamera].Child; camera != nil { // EXIF asks these of a JPEG: chroma is centered, and the order is YCbCr
		o.tags[tagChromaPosition], camera[tagComponents] = ifd.Shorts(1), ifd.Opaque([]byte{1, 2, 3, 0})
	}
	add(1, "EXIF", exifPrefix, o.exif())
	add(1, "XMP", xmpPrefix, o.xmp)
	parts := slices.Collect(slices.Chunk(o.profile(), jpegstrip.MaxBody-len(iccPrefix)-2))
	for i, part := range parts {
		add(2, "ICC", iccPrefix, append([]byte{byte(i + 1), byte(len(parts))}, part...))
	}
	if iptc := o.metadata.iptc; iptc != nil {
		length := binary.BigEndian.AppendUint32(nil, uint32(len(iptc)))
		add(13, "IPTC", photoshopPrefix+iptcResource+"\x00\x00", slices.Concat(length, iptc, make([]byte, len(iptc)%2)))
	}
	return segments
}
