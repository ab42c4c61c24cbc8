package imageio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/image/tiff"

	"monge/engine/imageio/ifd"
	"monge/engine/imageio/mosaic"
	"monge/engine/raster"
)

const (
	tagSubfileType  ifd.Tag = 254
	tagWidth        ifd.Tag = 256
	tagHeight       ifd.Tag = 257
	tagBits         ifd.Tag = 258
	tagCompression  ifd.Tag = 259
	tagPhotometric  ifd.Tag = 262
	tagFillOrder    ifd.Tag = 266
	tagStripOffsets ifd.Tag = 273
	tagSamples      ifd.Tag = 277
	tagStripRows    ifd.Tag = 278
	tagStripSizes   ifd.Tag = 279
	tagPlanar       ifd.Tag = 284
	tagPredictor    ifd.Tag = 317
	tagTileWidth    ifd.Tag = 322
	tagTileHeight   ifd.Tag = 323
	tagTileOffsets  ifd.Tag = 324
	tagTileSizes    ifd.Tag = 325
	tagSubfiles     ifd.Tag = 330
	tagExtraSamples ifd.Tag = 338
	tagSampleFormat ifd.Tag = 339
	tagXMP          ifd.Tag = 700
	tagIPTC         ifd.Tag = 33723
	tagProfile      ifd.Tag = 34675
	tagDNGVersion   ifd.Tag = 50706
)

// The values of those tags.
const (
	uncompressed, lzwCompression, deflateCompression, oldDeflateCompression = 1, 5, 8, 32946
	blackIsZero, photometricRGB, separated                                  = 1, 2, 5
	unspecifiedSample, associatedAlpha, straightAlpha                       = 0, 1, 2
	differencing                                                            = 2
)

var (
	tiffModels          = map[int]model{blackIsZero: gray, photometricRGB: rgb, separated: cmyk}
	refusedCompressions = map[int]string{6: "JPEG", 7: "JPEG", 34712: "JPEG 2000", 34925: "LZMA", 50000: "Zstandard", 50001: "WebP", 50002: "JPEG XL"}
	refusedColors       = map[int]string{6: "YCbCr", 8: "Lab", 9: "Lab", 10: "Lab", 32844: "LogL", 32845: "LogLuv"}
)

const exportTIFF = "export it as an RGB TIFF of 8 or 16 bits, with ZIP, LZW or no compression"

func readTIFF(ctx context.Context, data []byte, d *decoded) error {
	file, err := ifd.Open(data)
	if err != nil {
		return io.ErrUnexpectedEOF
	}
	main, next := file.Directory(file.First)
	if !main.Has(tagWidth) || !main.Has(tagStripOffsets) && !main.Has(tagTileOffsets) {
		return cmp.Or(refuseRaw(file, main), io.ErrUnexpectedEOF) // the directory is most often last
	}
	if err := cmp.Or(refuseRaw(file, main), refuseVariant(main), checkSize(main.Int(tagWidth, 0), main.Int(tagHeight, 0))); err != nil {
		return err
	}
	if layout, ok := layoutOf(file, main); ok {
		err = layout.read(ctx, d)
	} else {
		err = readRareTIFF(ctx, data, main, d)
	}
	if page, _ := file.Directory(next); page.Has(tagWidth) && page.Int(tagSubfileType, 0)&1 == 0 {
		d.notice("Only the first page of the TIFF file is used.")
	}
	d.profile, d.metadata.xmp = main[tagProfile].Data, slices.Clone(main[tagXMP].Data)
	d.metadata.readExif(data)
	d.metadata.readIPTC(main[tagIPTC].Data)
	return err
}

// refuseRaw knows the raw files that are TIFF files in form, whose first picture is only a preview.
func refuseRaw(file *ifd.File, main ifd.Directory) error {
	isRaw := func(d ifd.Directory) bool {
		const filterArray, linearRaw = 32803, 34892
		return d.Has(tagDNGVersion) || slices.Contains([]int{filterArray, linearRaw}, d.Int(tagPhotometric, 0)) ||
			slices.Contains([]int{32767, 32769, 32770, 34713, 65000, 65535}, d.Int(tagCompression, 0)) // of camera makers
	}
	raw, subfiles := isRaw(main), main.Ints(tagSubfiles)
	for _, offset := range subfiles[:min(len(subfiles), 16)] {
		child, _ := file.Directory(offset)
		raw = raw || isRaw(child) || main.Int(tagSubfileType, 0)&1 == 1
	}
	if raw {
		return unsupported(cameraRaw, exportRaw)
	}
	return nil
}

func refuseVariant(main ifd.Directory) error {
	var variant string
	bits, photometric := main.Int(tagBits, 1), main.Int(tagPhotometric, 0)
	switch {
	case main.Int(tagSampleFormat, 1) == 3:
		variant = fmt.Sprintf("%d-bit floating-point samples", bits)
	case main.Int(tagSampleFormat, 1) == 2:
		variant = "signed samples"
	case refusedCompressions[main.Int(tagCompression, 0)] != "":
		variant = refusedCompressions[main.Int(tagCompression, 0)] + " compression"
	case refusedColors[photometric] != "":
		variant = refusedColors[photometric] + " color"
	case bits != 1 && bits != 8 && bits != 16:
		variant = fmt.Sprintf("%d-bit samples", bits)
	case photometric == separated && main.Int(tagSamples, 1) != 4:
		variant = "channels beyond CMYK"
	default:
		return nil
	}
	return unsupported("a TIFF with "+variant, exportTIFF)
}

// readRareTIFF leaves palettes, bitmaps and the older compressions to a library that reads them on one core.
func readRareTIFF(ctx context.Context, data []byte, main ifd.Directory, d *decoded) error {
	const exceptional = "a rare kind of TIFF (%s)"
	if main.Int(tagPlanar, 1) != 1 && main.Int(tagSamples, 1) > 1 {
		return unsupported(fmt.Sprintf(exceptional, "separate planes with this compression"), exportTIFF)
	}
	if main.Int(tagFillOrder, 1) != 1 && main.Int(tagBits, 1) > 1 {
		return unsupported(fmt.Sprintf(exceptional, "reversed bits"), exportTIFF)
	}
	img, err := mosaic.Decode(ctx, tiff.Decode, bytes.NewReader(data))
	if feature, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return unsupported(fmt.Sprintf(exceptional, string(feature)), exportTIFF)
	} else if err != nil && data[2]+data[3] == '+' {
		return unsupported(fmt.Sprintf(exceptional, "BigTIFF with this layout"), exportTIFF)
	} else if err != nil {
		return err
	}
	d.image = raster.FromImage(img, nil)
	return nil
}
