package imageio

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"monge/engine/colorspace"
	"monge/engine/imageio/ifd"
	"monge/engine/raster"
)

func TestOtherProgramsFilesAreRead(t *testing.T) {
	t.Chdir(t.TempDir())
	opaque, translucent := smallScene(false), smallScene(true)
	save(t, "opaque.png", opaque, Options{})
	save(t, "translucent.png", translucent, Options{})
	for _, c := range []struct {
		command   string // its last word is the file
		tolerance float64
	}{
		{"convert opaque.png -interlace plane -quality 98 a.jpg", 4},
		{"convert opaque.png -colorspace cmyk -quality 100 a.jpg", 4},
		{"convert translucent.png -interlace plane -define png:bit-depth=16 a.png", 0},
		{"convert translucent.png -depth 16 -compress lzw a.tif", 0},
		{"convert translucent.png -depth 16 -compress zip -define tiff:endian=msb -define tiff:tile-geometry=48x32 a.tif", 0},
		{"convert opaque.png -depth 16 -compress none a.tif", 0},
		{"convert translucent.png -interlace plane -compress zip a.tif", 0},
		{"convert opaque.png -compress rle a.tif", 0},
		{"convert opaque.png -colorspace cmyk a.tif", 1.5},
		{"convert opaque.png -compress zip TIFF64:a.tif", 0},
		{"convert translucent.png a.bmp", 0},
		{"convert opaque.png +dither a.gif", 20},
		{"convert opaque.png -quality 95 a.webp", 6},
		{"heif-enc -q 98 translucent.png -o a.heic", 6},
		{"avifenc -s 10 --min 0 --max 0 -d 10 translucent.png a.avif", 1},
	} {
		t.Run(c.command, func(t *testing.T) {
			tool(t, c.command)
			must(t, os.Rename(c.command[strings.LastIndexAny(c.command, " :")+1:], "misnamed.nef"))
			want := opaque
			if strings.Contains(c.command, "translucent") {
				want = translucent
			}
			expectNear(t, open(t, "misnamed.nef").Image, want, c.tolerance)
		})
	}
}

func TestEveryRotationComesOutUpright(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "upright.png", smallScene(false), Options{})
	for name, undo := range map[string]string{
		"TopRight": "-flop", "BottomRight": "-rotate 180", "BottomLeft": "-flip", "LeftTop": "-transpose",
		"RightTop": "-rotate 270", "RightBottom": "-transverse", "LeftBottom": "-rotate 90",
	} {
		tool(t, fmt.Sprintf("convert upright.png %s +repage -orient %s a.tif", undo, name))
		expectNear(t, open(t, "a.tif").Image, smallScene(false), 0)
	}
	for _, name := range []string{"a.jpg", "a.png", "a.webp"} {
		tool(t, "convert upright.png -rotate 270 +repage -quality 98 "+name)
		tool(t, "exiftool -n -Orientation=6 -overwrite_original "+name)
		expectNear(t, open(t, name).Image, smallScene(false), 6)
	}
	tool(t, "convert upright.png -rotate 90 -flip turned.png")
	tool(t, "avifenc -s 10 --lossless --irot 3 --imir 0 turned.png a.avif")
	expectNear(t, open(t, "a.avif").Image, smallScene(false), 0)
}

func TestOnePhotoLooksTheSameInAnyProfile(t *testing.T) {
	t.Chdir(t.TempDir())
	photo := smallScene(false)
	save(t, "photo.png", photo, Options{})
	must(t, os.WriteFile("srgb.icc", colorspace.SRGB().ICC(), 0o666))
	must(t, os.WriteFile("wide.icc", colorspace.DisplayP3().ICC(), 0o666))
	const converted = "convert photo.png -depth 16 -profile srgb.icc -profile wide.icc -quality 100 "
	tool(t, converted+"wide.png")
	for _, command := range []string{
		converted + "a.jpg", converted + "a.png", converted + "a.tif", converted + "a.webp", converted + "a.bmp",
		"avifenc -s 10 --min 0 --max 0 wide.png a.avif", "avifenc -s 10 --min 0 --max 0 --ignore-icc --cicp 12/13/6 wide.png a.avif",
	} {
		t.Run(command, func(t *testing.T) {
			tool(t, command)
			path := command[strings.LastIndex(command, " ")+1:]
			got := open(t, path).Image
			if !got.Format().Space.Same(colorspace.DisplayP3()) {
				t.Errorf("read as %s", got.Format().Space.Name)
			}
			expectNear(t, got, raster.Convert(photo, colorspace.DisplayP3()), 4)
			if data, err := ReadData(t.Context(), path); err != nil || data.Image.Format().Space != nil {
				t.Errorf("as data: %v", err)
			}
		})
	}
}

func TestPNGColorChunks(t *testing.T) {
	path := t.TempDir() + "/a.png"
	save(t, path, scene(raster.Format{Width: 2, Height: 2, Depth: 8}, 0), Options{})
	const afterHeader = 33
	gamma := func(v int) []byte { return appendChunk(nil, "gAMA", word(v)) }
	p3 := appendChunk(nil, "cHRM", word(31270), word(32900), word(68000), word(32000), word(26500), word(69000), word(15000), word(6000))
	for i, c := range []struct {
		chunks []byte
		want   *colorspace.Space
	}{
		{gamma(45455), colorspace.SRGB()},
		{gamma(100_000), describedSpace(colorspace.Rec709Primaries, 1)},
		{appendChunk(gamma(100_000), "sRGB", []byte{0}), colorspace.SRGB()},
		{p3, colorspace.DisplayP3()},
		{appendChunk(p3, "cICP", []byte{9, 13, 0, 1}), colorspace.Rec2020()},
	} {
		file, err := decode(t.Context(), slices.Insert(content(t, path), afterHeader, c.chunks...), false)
		if must(t, err); !file.Image.Format().Space.Same(c.want) {
			t.Errorf("case %d: got %s, want %s", i, file.Image.Format().Space.Name, c.want.Name)
		}
	}
}

func TestGrayComesOutAsSRGB(t *testing.T) {
	t.Chdir(t.TempDir())
	linear := describedSpace(colorspace.Rec709Primaries, 1)
	gray := scene(raster.Format{Width: 40, Height: 3, Depth: 8, Gray: true}, 0)
	profile := bytes.Replace(bytes.Replace(linear.ICC(), []byte("RGB XYZ "), []byte("GRAYXYZ "), 1), []byte("rTRC"), []byte("kTRC"), 1)
	must(t, os.WriteFile("gray.icc", profile, 0o666))
	save(t, "a.tif", gray, Options{})
	tool(t, "exiftool -icc_profile<=gray.icc -overwrite_original a.tif")
	got := open(t, "a.tif").Image
	if got.Format().Space != colorspace.SRGB() || got.Format().Depth != 8 {
		t.Errorf("got %+v", got.Format())
	}
	expectNear(t, got, raster.Convert(scene(raster.Format{Width: 40, Height: 3, Depth: 8, Gray: true, Space: linear}, 0), colorspace.SRGB()), 0.1)
}

func tiffOf(main ifd.Directory) []byte {
	whole := ifd.Directory{tagWidth: ifd.Longs(8), tagHeight: ifd.Longs(8), tagStripOffsets: ifd.Longs(0), tagStripSizes: ifd.Longs(64), tagBits: ifd.Shorts(8), tagPhotometric: ifd.Shorts(1)}
	for tag, entry := range main {
		whole[tag] = entry
	}
	return append(ifd.Header(ifd.HeaderSize), whole.Encode(ifd.HeaderSize)...)
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, c := range []struct{ content, cause string }{
		{"", "empty"},
		{"Dear Sir", "not a JPEG, PNG"},
		{"8BPS\x00\x01", "Photoshop"},
		{"\x00\x00\x00\x18ftypcrx \x00", "camera raw"},
		{"\x00\x00\x00\x18ftypmp42\x00", "video"},
		{string(tiffOf(ifd.Directory{tagDNGVersion: ifd.Bytes([]byte{1, 4, 0, 0})})), "camera raw"},
		{string(tiffOf(ifd.Directory{tagSubfiles: ifd.Pointer(ifd.Directory{tagPhotometric: ifd.Shorts(32803)})})), "camera raw"},
		{string(tiffOf(ifd.Directory{tagSampleFormat: ifd.Shorts(3), tagBits: ifd.Shorts(32)})), "floating-point"},
		{string(tiffOf(ifd.Directory{tagCompression: ifd.Shorts(7)})), "JPEG compression"},
		{string(tiffOf(ifd.Directory{tagWidth: ifd.Longs(1 << 31), tagHeight: ifd.Longs(1 << 31)})), "300 megapixels"},
		{string(appendChunk([]byte(pngSignature), "IHDR", word(20_000), word(20_000), []byte{16, 6, 0, 0, 0})), "300 megapixels"},
		{"\xff\xd8\xff\xc0\x00\x0b\x08\xff\xff\xff\xff\x01\x01\x11\x00\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00", "300 megapixels"},
		{"GIF89a\xff\xff\xff\xff\x00\x00\x00", "300 megapixels"},
	} {
		must(t, os.WriteFile("photo.jpg", []byte(c.content), 0o666))
		if _, err := Read(t.Context(), "photo.jpg"); !strings.Contains(fmt.Sprint(err), c.cause) || !strings.Contains(fmt.Sprint(err), "photo.jpg") {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 10<<20 {
		t.Errorf("refusing took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

// samples are small files of the formats that need no other program.
func samples(t testing.TB) [][]byte {
	var files [][]byte
	src := scene(raster.Format{Width: 19, Height: 18, Depth: 8, Alpha: true, Space: colorspace.DisplayP3()}, 0.1)
	for _, name := range []string{"/a.jpg", "/a.png", "/a.tif", "/a.webp"} {
		path := t.TempDir() + name
		save(t, path, src, Options{Metadata: sampleMetadata()})
		files = append(files, content(t, path))
	}
	for _, encode := range []func(io.Writer, image.Image) error{bmp.Encode, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }} {
		var file bytes.Buffer
		must(t, encode(&file, image.NewGray(image.Rect(0, 0, 9, 9))))
		files = append(files, file.Bytes())
	}
	return files
}

func TestATruncatedFileIsNeverMisread(t *testing.T) {
	for _, data := range samples(t) {
		whole, err := decode(t.Context(), data, true)
		must(t, err)
		for length := 20; length < len(data); length += 7 {
			part, err := decode(t.Context(), slices.Clip(data[:length]), true)
			if err == nil {
				expectNear(t, part.Image, whole.Image, 0)
			} else if !strings.Contains(err.Error(), "truncated") {
				t.Fatalf("%d of %d bytes: %v", length, len(data), err)
			}
		}
	}
}

func TestChecksumsCatchDamage(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.png", "a.tif"} {
		save(t, name, scene(raster.Format{Width: 60, Height: 60, Depth: 16}, 0.1), Options{})
		data := content(t, name)
		data[len(data)/2] ^= 1
		if _, err := decode(t.Context(), data, false); err == nil {
			t.Errorf("%s was read with a wrong bit", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Add(tiffOf(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := decode(t.Context(), data, false)
		if err != nil {
			return
		}
		format := file.Image.Format()
		row := raster.NewRow(format.Channels(), format.Width)
		file.Image.ReadRow(0, format.Height-1, row)
		if last := row[len(row)-1]; !(slices.Min(last) >= 0 && slices.Max(last) <= 1) {
			t.Errorf("values out of range: %v", last)
		}
		if size := len(file.Metadata.directory(format, true).Encode(ifd.HeaderSize)); size > 65_000 {
			t.Errorf("%d bytes of EXIF", size)
		}
	})
}
