package imageio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"io"
	"slices"

	libwebp "github.com/gen2brain/webp"
	"golang.org/x/image/webp"

	"monge/engine/imageio/mosaic"
	"monge/engine/raster"
)

// The flags of an extended file's header.
const (
	webpXMP     = 1 << 2
	webpExif    = 1 << 3
	webpAlpha   = 1 << 4
	webpProfile = 1 << 5
)

// riffChunks gives the first whole chunk of each kind.
func riffChunks(data []byte) map[string][]byte {
	chunks := map[string][]byte{}
	for len(data) >= 8 {
		kind, end := string(data[:4]), 8+int(binary.LittleEndian.Uint32(data[4:]))
		if end > len(data) {
			break
		}
		if chunks[kind] == nil {
			chunks[kind] = data[8:end]
		}
		data = data[min(end+end%2, len(data)):]
	}
	return chunks
}

// webpFile joins those of the chunks that have a body, in the order that the format asks for.
func webpFile(chunks map[string][]byte) []byte {
	file := []byte("RIFF....WEBP")
	for _, kind := range []string{"VP8X", "ICCP", "ALPH", "VP8 ", "VP8L", "EXIF", "XMP "} {
		if body := chunks[kind]; len(body) > 0 {
			file = binary.LittleEndian.AppendUint32(append(file, kind...), uint32(len(body)))
			file = append(append(file, body...), make([]byte, len(body)%2)...)
		}
	}
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

func webpHeader(flags byte, width, height int) []byte {
	w, h := width-1, height-1
	return []byte{flags, 0, 0, 0, byte(w), byte(w >> 8), byte(w >> 16), byte(h), byte(h >> 8), byte(h >> 16)}
}

func readWebP(ctx context.Context, data []byte, d *decoded) error {
	chunks := riffChunks(data[12:])
	d.profile, d.metadata.xmp = chunks["ICCP"], slices.Clone(chunks["XMP "])
	d.metadata.readExif(chunks["EXIF"])
	const frameHeaderSize = 16
	if frame := chunks["ANMF"]; len(frame) > frameHeaderSize {
		if header := chunks["VP8X"]; len(header) < 10 || !bytes.Equal(header[4:10], frame[6:12]) {
			return unsupported("an animated WebP whose first frame is partial", exportFrames)
		}
		chunks = riffChunks(frame[frameHeaderSize:])
		d.notice(onlyFirstFrame)
	}

	// The decoder is strict about the extended header, so it gets one only where it needs it.
	bare := map[string][]byte{"VP8 ": chunks["VP8 "], "VP8L": chunks["VP8L"]}
	config, err := webp.DecodeConfig(bytes.NewReader(webpFile(bare)))
	if err != nil && bare["VP8 "] == nil && bare["VP8L"] == nil {
		return io.ErrUnexpectedEOF
	}
	if err := cmp.Or(err, checkSize(config.Width, config.Height)); err != nil {
		return err
	}
	if chunks["ALPH"] != nil && chunks["VP8 "] != nil {
		bare["VP8X"], bare["ALPH"] = webpHeader(webpAlpha, config.Width, config.Height), chunks["ALPH"]
	}
	img, err := mosaic.Decode(ctx, webp.Decode, bytes.NewReader(webpFile(bare)))
	if err != nil {
		return err
	}
	video := raster.JFIF
	video.Limited = true
	switch img := img.(type) {
	case *image.YCbCr:
		d.image = raster.FromYCbCr(img, video, nil)
	case *image.NYCbCrA:
		alpha := raster.FromImage(&image.Gray{Pix: img.A, Stride: img.AStride, Rect: img.Rect}, nil)
		d.image = raster.FromYCbCr(&img.YCbCr, video, nil).WithAlpha(alpha).WithoutIdleAlpha()
	default:
		d.image = raster.FromImage(img, nil)
	}
	return nil
}

// webpEffort is libwebp's method, from 0 to 6.
const webpEffort = 2

// writeWebP renders the whole picture first, as the encoder takes no strips.
func writeWebP(ctx context.Context, w io.Writer, o *output) error {
	img := image.NewNRGBA(o.format.Bounds())
	err := raster.EachRow(ctx, o.src, img.Rect, func(y int, row raster.Row) {
		raster.Packing{Channels: 4, Depth: 8}.Pack(img.Pix[y*img.Stride:], row)
	})
	if err != nil {
		return err
	}
	o.report(0.2)
	var encoded bytes.Buffer
	err = abandonable(ctx, func() error {
		return libwebp.Encode(&encoded, img, libwebp.Options{Quality: o.quality, Lossless: o.quality == 100, Method: webpEffort, Exact: true})
	})
	if err != nil {
		return err
	}
	chunks := riffChunks(encoded.Bytes()[12:])
	chunks["ICCP"], chunks["EXIF"], chunks["XMP "] = o.profile(), o.exif(), o.xmp
	var flags byte
	for kind, flag := range map[string]byte{"ICCP": webpProfile, "EXIF": webpExif, "XMP ": webpXMP, "ALPH": webpAlpha} {
		if chunks[kind] != nil {
			flags |= flag
		}
	}
	if chunks["VP8L"] != nil && !img.Opaque() {
		flags |= webpAlpha
	}
	chunks["VP8X"] = webpHeader(flags, o.format.Width, o.format.Height)
	o.report(1)
	return emitTo(w)(webpFile(chunks))
}
