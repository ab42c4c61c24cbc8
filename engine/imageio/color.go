package imageio

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// interpret leaves the image in an RGB space: its own where it has one, and otherwise converted.
func (d *decoded) interpret(ctx context.Context, asData bool) (err error) {
	var profile *colorspace.Profile
	space := cmp.Or(d.space, d.metadata.space, colorspace.SRGB())
	if asData {
		space = nil
	} else {
		profile = d.usableProfile()
	}

	switch {
	case profile == nil && d.model == cmyk:
		if !asData {
			d.notice("The CMYK image has no usable profile, so its colors are approximate.")
		}
		d.image, err = raster.Store(ctx, device{d.image, true, space, mixInks})
	case profile == nil:
		d.image = d.image.WithSpace(space)
	case profile.Table != nil:
		if d.model == rgb {
			d.notice("The profile %q is not an RGB working space, so the image is converted to %s.", profile.Name, profile.Table.Space.Name)
		}
		d.image, err = raster.Store(ctx, device{d.image, d.model == cmyk, profile.Table.Space, profile.Table.Apply})
	case d.model == gray && profile.Space.Same(colorspace.SRGB()):
		d.image = d.image.WithSpace(colorspace.SRGB())
	case d.model == gray:
		d.image, err = raster.Store(ctx, raster.Convert(d.image.WithSpace(profile.Space), colorspace.SRGB()))
	default:
		d.image = d.image.WithSpace(profile.Space)
	}
	return err
}

func (d *decoded) usableProfile() *colorspace.Profile {
	if d.profile == nil {
		return nil
	}
	profile, err := colorspace.ParseProfile(slices.Clone(d.profile)) // a slice would keep the whole file in memory
	switch {
	case err != nil:
		d.notice("The color profile is ignored, as %v.", err)
	case model(profile.Channels) == d.model, d.model == gray && profile.Space != nil:
		return profile
	default:
		d.notice("The color profile %q is ignored, as it is for another kind of image.", profile.Name)
	}
	return nil
}

// device is a picture whose channels a function turns into RGB.
type device struct {
	raster.Source
	inks    bool // whether a fourth plane is black rather than alpha
	space   *colorspace.Space
	convert func(planes [][]float32)
}

func (d device) Format() raster.Format {
	format := d.Source.Format()
	format.Space, format.Alpha = d.space, format.Alpha && !d.inks
	return format
}

func (d device) ReadRow(x, y int, row raster.Row) {
	if d.inks {
		black := raster.Borrow(1, len(row[0]))
		defer black.Release()
		row = raster.Row{row[0], row[1], row[2], black.Row[0]}
	}
	d.Source.ReadRow(x, y, row)
	d.convert(row)
}

// mixInks treats inks as ideal filters.
func mixInks(planes [][]float32) {
	for _, values := range planes[:3] {
		for x, black := range planes[3] {
			values[x] = (1 - values[x]) * (1 - black)
		}
	}
}

// codedPrimaries are the gamuts that ITU-T H.273 numbers, other than those of the standard spaces.
var codedPrimaries = map[int]colorspace.Primaries{
	4:  {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, {0.310, 0.316}},
	5:  {{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, colorspace.D65},
	6:  {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, colorspace.D65},
	7:  {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, colorspace.D65},
	9:  colorspace.Rec2020Primaries,
	11: {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}},
	12: colorspace.P3Primaries,
}

var codedGammas = map[int]float64{4: 2.2, 5: 2.8, 8: 1, 17: 2.6}

// codedSpace is the space that H.273 code points name. The video curves are shown as sRGB's, as browsers do.
func codedSpace(primaries, transfer int) (*colorspace.Space, error) {
	const perceptualQuantizer, hybridLogGamma = 16, 18
	if transfer == perceptualQuantizer || transfer == hybridLogGamma {
		return nil, unsupported("an HDR picture (PQ or HLG)", "export it in standard range, as a 16-bit TIFF or a JPEG")
	}
	gamut, ok := codedPrimaries[primaries]
	if !ok {
		gamut = colorspace.Rec709Primaries
	}
	return describedSpace(gamut, codedGammas[transfer]), nil
}

// describedSpace has the curve of sRGB if gamma is 0. It is nil if the primaries are nonsense.
func describedSpace(primaries colorspace.Primaries, gamma float64) *colorspace.Space {
	curve, name := colorspace.SRGB().Curves[0], "RGB"
	if gamma != 0 {
		curve, name = colorspace.Gamma(gamma).Curve(), fmt.Sprintf("RGB, gamma %.2g", gamma)
	}
	space, err := colorspace.FromPrimaries(name, primaries, curve)
	if err != nil {
		return nil
	}
	for _, standard := range []*colorspace.Space{colorspace.SRGB(), colorspace.DisplayP3(), colorspace.Rec2020()} {
		if space.Same(standard) {
			return standard
		}
	}
	return space
}
