package imageio

import (
	"context"
	"errors"
	"slices"

	"monge/engine/imageio/heif"
)

func readHEIF(ctx context.Context, data []byte, d *decoded) error {
	err := decodeHEIF(ctx, data, d)
	if variant, ok := errors.AsType[heif.Unsupported](err); ok {
		return unsupported("a HEIF file with "+string(variant), exportDeep)
	}
	return err
}

func decodeHEIF(ctx context.Context, data []byte, d *decoded) error {
	file, err := heif.Parse(data)
	if err != nil {
		return err
	}
	if err := checkSize(file.Width, file.Height); err != nil {
		return err
	}
	if file.Coding != nil {
		if d.space, err = codedSpace(file.Coding.Primaries, file.Coding.Transfer); err != nil {
			return err
		}
	}
	d.profile, d.orientation, d.metadata.xmp = file.Profile, &file.Orientation, slices.Clone(file.XMP)
	d.metadata.readExif(file.Exif)
	if file.Reduced {
		d.notice("The HEIC decoder gives 8 bits a channel; to keep all of this picture's, export it as a 16-bit TIFF.")
	}
	if file.Sequence {
		d.notice(onlyFirstFrame)
	}
	if file.Gray {
		d.model = gray
	}
	d.image, err = file.Decode(ctx)
	return err
}
