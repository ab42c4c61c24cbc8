package imageio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// signatureSize is how much of a file's start identifies it.
const signatureSize = 64

// kind is a kind of file. In its signatures, a question mark stands for any byte.
type kind struct {
	name       string
	signatures []string
	extensions []string
	read       func(context.Context, []byte, *decoded) error // nil for a kind that is refused
	advice     string                                        // for one that is
}

const (
	exportDeep   = "export it as a 16-bit TIFF or PNG"
	exportPlain  = "export it as a PNG or JPEG"
	exportRaw    = "develop it in your raw converter and export a 16-bit TIFF or a JPEG"
	cameraRaw    = "a camera raw file"
	exportFrames = "export its frames as PNG or TIFF files, or make a LUT from one frame"
)

// kinds are tried in order: some raw files start like TIFF, and films like HEIF.
var kinds = []kind{
	{name: cameraRaw, advice: exportRaw,
		signatures: []string{"II*\x00????CR", "II*\x00????IIII", "IIRO", "IIRS", "MMOR", "IIU\x00", "FUJIFILMCCD", "FOVb", "\x00MRM", "II????HEAPCCDR", "????ftypcrx "},
		extensions: []string{".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dng", ".iiq", ".mrw", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".rwl", ".srw", ".x3f"}},
	{name: "JPEG", read: readJPEG, signatures: []string{"\xff\xd8\xff"}, extensions: []string{".jpg", ".jpeg", ".jpe", ".jfif"}},
	{name: "PNG", read: readPNG, signatures: []string{pngSignature}, extensions: []string{".png"}},
	{name: "TIFF", read: readTIFF, signatures: []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, extensions: []string{".tif", ".tiff"}},
	{name: "WebP", read: readWebP, signatures: []string{"RIFF????WEBP"}, extensions: []string{".webp"}},
	{name: "HEIC", read: readHEIF, signatures: []string{"????ftyphe", "????ftypmif", "????ftypmsf1"}, extensions: []string{".heic", ".heif", ".hif"}},
	{name: "AVIF", read: readHEIF, signatures: []string{"????ftypavi"}, extensions: []string{".avif"}},
	{name: "BMP", read: readBMP, signatures: []string{"BM?????????????\x00\x00\x00"}, extensions: []string{".bmp"}},
	{name: "GIF", read: readGIF, signatures: []string{"GIF87a", "GIF89a"}, extensions: []string{".gif"}},
	{name: "a Photoshop document", advice: exportDeep, signatures: []string{"8BPS"}, extensions: []string{".psd", ".psb"}},
	{name: "a GIMP document", advice: exportDeep, signatures: []string{"gimp xcf"}, extensions: []string{".xcf"}},
	{name: "an OpenEXR file", advice: exportDeep, signatures: []string{"v/1\x01"}, extensions: []string{".exr"}},
	{name: "a Radiance HDR file", advice: exportDeep, signatures: []string{"#?RADIANCE", "#?RGBE"}, extensions: []string{".hdr"}},
	{name: "a DPX file", advice: exportDeep, signatures: []string{"SDPX", "XPDS"}, extensions: []string{".dpx"}},
	{name: "a JPEG XL file", advice: exportDeep, signatures: []string{"\xff\x0a", "????JXL "}, extensions: []string{".jxl"}},
	{name: "a JPEG 2000 file", advice: exportDeep, signatures: []string{"????jP  ", "\xff\x4f\xff\x51"}, extensions: []string{".jp2", ".j2k"}},
	{name: "a GPU texture", advice: exportPlain, signatures: []string{"DDS ", "\xabKTX"}, extensions: []string{".dds", ".ktx", ".ktx2"}},
	{name: "a Targa file", advice: exportPlain, extensions: []string{".tga"}},
	{name: "a Netpbm file", advice: exportPlain, signatures: []string{"P3\n", "P5\n", "P6\n", "P7\n", "PF\n"}, extensions: []string{".pgm", ".ppm", ".pnm"}},
	{name: "a PDF document", advice: exportPlain, signatures: []string{"%PDF"}},
	{name: "an SVG drawing", advice: exportPlain, signatures: []string{"<svg"}, extensions: []string{".svg"}},
	{name: "a web page", advice: "save the picture itself from the browser", signatures: []string{"<!DOCTYPE", "<!doctype", "<html"}},
	{name: "a Git LFS pointer", advice: "fetch the picture with git lfs pull", signatures: []string{"version https://git-lfs"}},
	{name: "a video", advice: exportFrames, signatures: []string{"????ftyp", "\x1a\x45\xdf\xa3", "RIFF????AVI "}},
}

// identify goes by content. The name only helps to word the refusal of a file without a known signature.
func identify(start []byte, name string) (*kind, error) {
	if len(start) == 0 {
		return nil, errors.New("the file is empty")
	}
	i := slices.IndexFunc(kinds, func(k kind) bool {
		return slices.ContainsFunc(k.signatures, func(signature string) bool { return matches(start, signature) })
	})
	if i >= 0 && kinds[i].read != nil {
		return &kinds[i], nil
	}
	if i >= 0 {
		return nil, unsupported(kinds[i].name, kinds[i].advice)
	}
	if named := kindNamed(name); named != nil && named.read == nil {
		return nil, unsupported(named.name, named.advice)
	}
	return nil, errors.New("it is not a JPEG, PNG, TIFF, WebP, HEIC, AVIF, BMP or GIF image")
}

func matches(data []byte, signature string) bool {
	for i := range len(signature) {
		if i == len(data) || signature[i] != '?' && signature[i] != data[i] {
			return false
		}
	}
	return true
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func kindNamed(path string) *kind {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return slices.Contains(k.extensions, extensionOf(path)) }); i >= 0 {
		return &kinds[i]
	}
	return nil
}

// Extensions are those of the formats that are read, in lower case, with the dot.
func Extensions() []string {
	var all []string
	for _, k := range kinds {
		if k.read != nil {
			all = append(all, k.extensions...)
		}
	}
	return all
}

// IsImageName reports whether a name has one of the Extensions.
func IsImageName(path string) bool {
	k := kindNamed(path)
	return k != nil && k.read != nil
}

// IsRefusedName reports whether a name is that of a picture in a format that is not read, such as camera raw.
func IsRefusedName(path string) bool {
	k := kindNamed(path)
	return k != nil && k.read == nil
}

// refusal is about a file that may well be sound. Any other error from a format's reader means damage.
type refusal string

func (r refusal) Error() string { return string(r) }

func unsupported(what, advice string) error {
	return refusal(fmt.Sprintf("it is %s, which Monge does not read; %s", what, advice))
}

func explain(format string, err error) error {
	if _, refused := errors.AsType[refusal](err); refused {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s file is truncated: it ends before its picture does", format)
	}
	return fmt.Errorf("the %s file is damaged (%w)", format, err)
}
