package heif

import (
	"image"
	"slices"
	"testing"

	"monge/engine/raster"
)

func sample() []byte {
	size := func(width, height int) box { return box{"ispe", slices.Concat(word(0), word(width), word(height))} }
	tile := part{"hvc1", []byte("coded"), []box{size(64, 64), {"colr", []byte("profICC")}}}
	aperture := slices.Concat(word(100), word(1), word(40), word(1), word(-3), word(1), word(0), word(1))
	grid := part{"grid", []byte{0, 0, 0, 1, 0, 120, 0, 60}, []box{
		size(120, 60), {"colr", (&Coding{12, 13, 6, true}).encode()}, {"clap", aperture}, {"irot", []byte{3}}, {"imir", []byte{1}},
	}}
	return standalone("heic", grid, tile, tile)
}

func TestParseFindsColorAndGeometry(t *testing.T) {
	f, err := Parse(sample())
	if err != nil {
		t.Fatal(err)
	}
	if string(f.Profile) != "ICC" || *f.Coding != (Coding{12, 13, 6, true}) {
		t.Errorf("profile %q, coding %v", f.Profile, f.Coding)
	}
	// A quarter turn clockwise, then mirrored sideways, leaves the top left corner where it was.
	if f.crop != image.Rect(7, 10, 107, 50) || f.Orientation != (raster.Orientation{Transpose: true}) {
		t.Errorf("crop %v, orientation %+v", f.crop, f.Orientation)
	}
	if tiles, columns, err := f.tiles(f.color); len(tiles) != 2 || columns != 2 {
		t.Errorf("%d tiles in %d columns, %v", len(tiles), columns, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil {
			return
		}
		if file.crop.Empty() || !file.crop.In(image.Rect(0, 0, file.Width, file.Height)) {
			t.Errorf("crop %v of %d x %d", file.crop, file.Width, file.Height)
		}
		if tiles, columns, err := file.tiles(file.color); err == nil && (len(tiles) == 0 || len(tiles)%columns != 0) {
			t.Errorf("%d tiles in %d columns", len(tiles), columns)
		}
	})
}
