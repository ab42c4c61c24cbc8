package colorspace

import (
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf16"
)

// d50 is the white of the ICC's connection space.
var d50 = [3]float64{0.9642, 1, 0.8249}

// ICC is the profile that the space was read from, or else a version 4 display profile that describes it.
func (s *Space) ICC() []byte {
	if s.Profile != nil {
		return s.Profile
	}
	toD50 := adaptation(White, d50)
	m := toD50.Mul(s.XYZFromRGB)
	type tag struct {
		name string
		data []byte
	}
	tags := []tag{
		{"desc", textTag(s.Name)},
		{"cprt", textTag("No copyright, use freely")},
		{"wtpt", appendFixed(tagStart("XYZ "), d50[:]...)},
		{"chad", appendFixed(tagStart("sf32"), slices.Concat(toD50[0][:], toD50[1][:], toD50[2][:])...)},
	}
	for c, channel := range []string{"r", "g", "b"} {
		tags = append(tags, tag{channel + "XYZ", appendFixed(tagStart("XYZ "), m[0][c], m[1][c], m[2][c])}, tag{channel + "TRC", s.Curves[c].tag()})
	}

	const headerSize = 128
	profile := make([]byte, headerSize)
	copy(profile[8:], "\x04\x30\x00\x00mntrRGB XYZ \x07\xd0\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00acsp") // a fixed date, for equal bytes
	copy(profile[68:], appendFixed(nil, d50[:]...))
	profile = appendWords(profile, len(tags))
	var body []byte
	for _, tag := range tags {
		profile = appendWords(append(profile, tag.name...), headerSize+4+12*len(tags)+len(body), len(tag.data))
		body = append(append(body, tag.data...), make([]byte, -len(tag.data)&3)...)
	}
	profile = append(profile, body...)
	binary.BigEndian.PutUint32(profile, uint32(len(profile)))
	return profile
}

func (c *Curve) tag() []byte {
	if f := c.formula; f != nil {
		return appendFixed(append(tagStart("para"), 0, 3, 0, 0), f.Gamma, f.A, f.B, f.C, f.D)
	}
	data := appendWords(tagStart("curv"), curveSteps+1)
	for _, light := range c.linear[:curveSteps+1] {
		data = binary.BigEndian.AppendUint16(data, uint16(min(max(light, 0), 1)*0xffff+0.5))
	}
	return data
}

func textTag(text string) []byte {
	units := utf16.Encode([]rune(text))
	const recordSize, textStart = 12, 28
	data := appendWords(append(appendWords(tagStart("mluc"), 1, recordSize), "enUS"...), 2*len(units), textStart)
	for _, unit := range units {
		data = binary.BigEndian.AppendUint16(data, unit)
	}
	return data
}

func tagStart(kind string) []byte { return appendWords([]byte(kind), 0) }

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.BigEndian.AppendUint32(data, uint32(word))
	}
	return data
}

func appendFixed(data []byte, values ...float64) []byte {
	for _, v := range values {
		data = appendWords(data, int(math.Round(v*65536)))
	}
	return data
}
