package imageio

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// staleProperties describe the old file's pixels, or hold small copies of them.
var staleProperties = []string{
	"Thumbnails", "PageInfo", "Orientation", "ImageWidth", "ImageLength", "PixelXDimension", "PixelYDimension", "BitsPerSample",
	"ICCProfile", "ColorSpace", "ColorMode", "format", "HasExtendedXMP", "NativeDigest", "DocumentAncestors",
}

// staleSchemas are raw development settings, which an editor would apply again, and descriptions of
// gain maps, depth maps and films that were appended to the old file.
var staleSchemas = []string{
	"http://ns.adobe.com/camera-raw-", "http://darktable.sf.net/", "http://ns.adobe.com/hdr-gain-map/", "http://ns.apple.com/HDRGainMap/",
	"http://ns.google.com/photos/1.0/container/", "http://ns.google.com/photos/1.0/camera/",
	"http://ns.google.com/photos/1.0/image/", "http://ns.google.com/photos/1.0/depthmap/", "http://ns.google.com/photos/dd/",
}

// isLocation goes by the name alone, as drone makers have schemas, and spellings, of their own.
func isLocation(property string) bool {
	name := strings.ToLower(property)
	return slices.ContainsFunc([]string{"gps", "latitude", "longitude", "longtitude", "altitude", "targetlat", "targetlon"},
		func(word string) bool { return strings.Contains(name, word) })
}

// cleanXMP copies an XMP packet without its stale properties. It is nil if the packet is not well formed,
// as nothing then shows that it holds no position.
func cleanXMP(packet []byte, keepLocation bool) []byte {
	stalePrefixes := map[string]bool{}
	unwanted := func(name xml.Name) bool {
		return name.Space != "xmlns" &&
			(stalePrefixes[name.Space] || slices.Contains(staleProperties, name.Local) || !keepLocation && isLocation(name.Local))
	}
	in := xml.NewDecoder(bytes.NewReader(bytes.TrimRight(packet, "\x00")))
	var out bytes.Buffer
	depth, dropFrom := 0, 0 // the depth of the unwanted element that is open, if any
	for {
		token, err := in.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 && out.Len() > 0 {
			return slices.Concat([]byte("<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>"), out.Bytes(), []byte(`<?xpacket end="w"?>`))
		} else if err != nil {
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			for _, attribute := range token.Attr {
				if attribute.Name.Space == "xmlns" {
					stalePrefixes[attribute.Name.Local] = slices.ContainsFunc(staleSchemas, func(s string) bool { return strings.HasPrefix(attribute.Value, s) })
				}
			}
			if depth++; dropFrom == 0 && unwanted(token.Name) {
				dropFrom = depth
			}
			if dropFrom == 0 {
				token.Attr = slices.DeleteFunc(token.Attr, func(a xml.Attr) bool { return unwanted(a.Name) })
				writeStart(&out, token)
			}
		case xml.EndElement:
			switch dropFrom {
			case 0:
				out.WriteString("</" + qualified(token.Name) + ">")
			case depth:
				dropFrom = 0
			}
			depth--
		case xml.CharData:
			if dropFrom == 0 && depth > 0 && len(bytes.TrimSpace(token)) > 0 {
				_ = xml.EscapeText(&out, token)
			}
		}
	}
}

// writeStart keeps prefixes as they are, which xml.Encoder would not.
func writeStart(out *bytes.Buffer, element xml.StartElement) {
	out.WriteString("<" + qualified(element.Name))
	for _, attribute := range element.Attr {
		out.WriteString(" " + qualified(attribute.Name) + `="`)
		_ = xml.EscapeText(out, []byte(attribute.Value))
		out.WriteString(`"`)
	}
	out.WriteString(">")
}

func qualified(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }
