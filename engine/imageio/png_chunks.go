package imageio

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/text/encoding/charmap"

	"monge/engine/colorspace"
	"monge/engine/imageio/ifd"
)

// readColor follows the standard's order of precedence: cICP, iCCP, sRGB, and last cHRM with gAMA.
func (f *pngFile) readColor(d *decoded) (err error) {
	if coding := f.chunks["cICP"]; len(coding) == 4 {
		if d.space, err = codedSpace(int(coding[0]), int(coding[1])); err != nil || f.chunks["iCCP"] == nil {
			return err
		}
	}
	if _, packed, ok := bytes.Cut(f.chunks["iCCP"], []byte{0, 0}); ok {
		d.profile = append([]byte{}, inflated(packed)...) // empty rather than nil if damaged, for a notice
		return nil
	}
	if f.chunks["sRGB"] != nil {
		d.space = colorspace.SRGB()
		return nil
	}
	fraction := func(body []byte, i int) float64 { return float64(binary.BigEndian.Uint32(body[4*i:])) / 100_000 }
	primaries, gamma := colorspace.Rec709Primaries, 0.0
	if body := f.chunks["cHRM"]; len(body) == 32 && fraction(body, 1) > 0 {
		for i := range 8 {
			// The chunk starts with white. Values that only round those of sRGB are not taken.
			if v := &primaries[(i/2+3)%4][i%2]; math.Abs(*v-fraction(body, i)) > 0.001 {
				*v = fraction(body, i)
			}
		}
	}
	if body := f.chunks["gAMA"]; len(body) == 4 && fraction(body, 0) >= 0.1 && fraction(body, 0) <= 10 {
		gamma = 1 / fraction(body, 0)
	}
	if primaries == colorspace.Rec709Primaries && math.Abs(gamma-2.2) < 0.03 {
		gamma = 0 // as many programs mark sRGB
	}
	if gamma != 0 || primaries != colorspace.Rec709Primaries {
		d.space = describedSpace(primaries, gamma)
	}
	return nil
}

// inflated is nil if the data is damaged. It stops at a size that no profile or text needs.
func inflated(packed []byte) []byte {
	inflater, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(inflater, 16<<20))
	if err != nil {
		return nil
	}
	return data
}

const (
	xmpKeyword  = "XML:com.adobe.xmp"
	exifKeyword = "Raw profile type exif" // as ImageMagick and GIMP write it: a name, a length, and lines of hexadecimal
)

var textTags = map[string]ifd.Tag{"Copyright": tagCopyright, "Author": tagArtist, "Description": tagDescription}

func (f *pngFile) readMetadata(m *Metadata) {
	m.readExif(f.chunks["eXIf"])
	for _, keyword := range []string{exifKeyword, "Raw profile type APP1"} {
		if words := strings.Fields(f.text(keyword)); len(words) > 2 {
			block, _ := hex.DecodeString(strings.Join(words[2:], ""))
			m.readExif(block)
		}
	}
	for _, keyword := range slices.Sorted(maps.Keys(textTags)) {
		m.setText(textTags[keyword], f.text(keyword))
	}
	m.xmp = []byte(f.text(xmpKeyword))
	if body := f.chunks["pHYs"]; len(body) == 9 && body[8] == 1 {
		perInch := func(perMeter []byte) float64 {
			return math.Round(10*metersPerInch*float64(binary.BigEndian.Uint32(perMeter))) / 10
		}
		m.setDPI(perInch(body), perInch(body[4:]))
	}
}

// text is the first text under a keyword.
func (f *pngFile) text(keyword string) string {
	for _, chunk := range f.texts {
		body, ok := bytes.CutPrefix(chunk[4:], []byte(keyword+"\x00"))
		if !ok || len(body) < 2 {
			continue
		}
		switch string(chunk[:4]) {
		case "zTXt":
			body = inflated(body[1:])
		case "iTXt":
			fields := bytes.SplitN(body[2:], []byte{0}, 3) // language, translated keyword, text
			if body[0] == 1 {
				return string(inflated(fields[len(fields)-1]))
			}
			return string(fields[len(fields)-1])
		}
		text, _ := charmap.ISO8859_1.NewDecoder().Bytes(body)
		return string(text)
	}
	return ""
}
