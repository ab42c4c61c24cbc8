package heif

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/gen2brain/avif"
	"github.com/gen2brain/heic"

	"monge/engine/imageio/mosaic"
	"monge/engine/parallel"
	"monge/engine/raster"
)

var errTile = errors.New("a part of the picture does not decode")

func (f *File) decodeItem(ctx context.Context, it *item, coding *Coding) (*raster.Image, error) {
	tiles, columns, err := f.tiles(it)
	if err != nil {
		return nil, err
	}
	width, height := tiles[0].size()
	var whole image.Image
	var allocate sync.Once
	err = parallel.Try(ctx, len(tiles), func(_, i int) error {
		tile, err := decodeTile(ctx, tiles[i], coding)
		if err != nil {
			return err
		}
		if tile.Bounds().Size() != image.Pt(width, height) {
			return errTile
		}
		allocate.Do(func() { whole = mosaic.Like(tile, f.Width, f.Height) })
		return mosaic.Paste(whole, tile, image.Pt(i%columns*width, i/columns*height))
	})
	if err != nil {
		return nil, err
	}
	return raster.FromImage(crop(whole, f.crop), nil), nil
}

func crop(img image.Image, rect image.Rectangle) image.Image {
	return img.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(rect)
}

// tiles are the coded pictures that cover an item, by rows.
func (f *File) tiles(it *item) (tiles []*item, columns int, err error) {
	if it.kind != "grid" {
		return []*item{it}, 1, nil
	}
	data, err := it.data()
	if err != nil {
		return nil, 0, err
	}
	tiles = it.refers["dimg"]
	if len(data) < 4 || len(tiles) != (int(data[2])+1)*(int(data[3])+1) {
		return nil, 0, errMalformed
	}
	rows, columns := int(data[2])+1, int(data[3])+1
	width, height := tiles[0].size()
	if columns*width < f.Width || rows*height < f.Height || (columns-1)*width >= f.Width || (rows-1)*height >= f.Height {
		return nil, 0, errMalformed
	}
	return tiles, columns, nil
}

func decodeTile(ctx context.Context, tile *item, coding *Coding) (image.Image, error) {
	data, err := tile.data()
	if err != nil {
		return nil, err
	}
	coded := part{kind: tile.kind, data: data, properties: []box{
		{"hvcC", tile.property("hvcC")}, {"av1C", tile.property("av1C")}, {"ispe", tile.property("ispe")}, {"colr", coding.encode()},
	}}
	switch tile.kind {
	case "hvc1":
		return decodeHEVC(ctx, tile, coded)
	case "av01":
		return decodeAV1(ctx, coded)
	}
	return nil, Unsupported(fmt.Sprintf("a picture of type %q", tile.kind))
}

func decodeAV1(ctx context.Context, coded part) (image.Image, error) {
	img, err := mosaic.Decode(ctx, avif.Decode, bytes.NewReader(standalone("avif", coded)))
	if err != nil || img == nil {
		return nil, errTile
	}
	// The codec reports no error for broken data, but leaves the picture blank, and so transparent.
	if _, _, _, alpha := img.At(0, 0).RGBA(); alpha != 0xffff {
		return nil, errTile
	}
	return img, nil
}

// decodeHEVC asks the codec for a composed RGB picture with the tile to the right of a margin. Given the tile alone,
// it would overwrite the first pixels, misjudge the stride of a narrow one, refuse a gray one and not tell its matrix.
func decodeHEVC(ctx context.Context, tile *item, coded part) (image.Image, error) {
	width, height := tile.size()
	const leastWidth = 64
	margin, copies := max(8, leastWidth-width), 1
	composed := part{kind: "iovl", data: slices.Concat([]byte{0, 1}, bytes.Repeat([]byte{0xff}, 8), word(margin+width), word(height), word(margin), word(0))}
	if tile.deep() { // which only a grid can take, so that the margin is more copies of the tile
		copies = max(2, (leastWidth+width-1)/width)
		margin = (copies - 1) * width
		composed = part{kind: "grid", data: slices.Concat([]byte{0, 1, 0, byte(copies - 1)}, word(margin+width), word(height))}
	}
	const identityMatrix = 0
	composed.properties = []box{
		{"ispe", slices.Concat(word(0), word(margin+width), word(height))}, {"colr", (&Coding{1, 13, identityMatrix, true}).encode()},
	}
	img, err := mosaic.Decode(ctx, heic.Decode, bytes.NewReader(standalone("heic", composed, slices.Repeat([]part{coded}, copies)...)))
	rgb, ok := img.(*image.NRGBA)
	if err != nil || !ok {
		return nil, errTile
	}
	return &image.NRGBA{Pix: rgb.Pix[4*margin:], Stride: rgb.Stride, Rect: image.Rect(0, 0, width, height)}, nil
}
