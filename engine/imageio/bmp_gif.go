package imageio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"

	"golang.org/x/image/bmp"

	"monge/engine/imageio/mosaic"
	"monge/engine/raster"
)

func readBMP(ctx context.Context, data []byte, d *decoded) error {
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, bmp.ErrUnsupported) {
		return unsupported("a BMP that is compressed, of 16 bits a pixel, or from OS/2", exportPlain)
	}
	if err := cmp.Or(err, checkSize(config.Width, config.Height)); err != nil {
		return err
	}
	img, err := mosaic.Decode(ctx, bmp.Decode, bytes.NewReader(data))
	if err != nil {
		return err
	}
	d.image = raster.FromImage(img, nil)
	// The fifth version of the header may point to a profile.
	if header := data[14:]; len(header) >= 124 && header[0] == 124 && string(header[56:60]) == "DEBM" {
		start, size := int(binary.LittleEndian.Uint32(header[112:])), int(binary.LittleEndian.Uint32(header[116:]))
		d.profile = header[min(start, len(header)):min(start+size, len(header))]
	}
	return nil
}

func readGIF(ctx context.Context, data []byte, d *decoded) error {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil { // only a header that is cut short fails here
		return io.ErrUnexpectedEOF
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return err
	}
	img, err := mosaic.Decode(ctx, gif.Decode, bytes.NewReader(data))
	if err != nil && !bytes.HasSuffix(data, []byte("\x00;")) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	if screen := image.Rect(0, 0, config.Width, config.Height); img.Bounds() != screen {
		canvas := image.NewNRGBA(screen)
		draw.Draw(canvas, screen, img, image.Point{}, draw.Src)
		img = canvas
	}
	d.image = raster.FromImage(img, nil)
	if bytes.Contains(data, []byte("\x21\xff\x0bNETSCAPE2.0")) {
		d.notice(onlyFirstFrame)
	}
	_, blocks, _ := bytes.Cut(data, []byte("\x21\xff\x0bICCRGBG1012"))
	for len(blocks) > 0 && blocks[0] > 0 && int(blocks[0]) < len(blocks) {
		end := 1 + int(blocks[0])
		d.profile, blocks = append(d.profile, blocks[1:end]...), blocks[end:]
	}
	return nil
}
