package colorspace

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Profile is an ICC profile in a form that is quick to use: a Space if it has the shape of one, and a Table otherwise.
// Colors are relative colorimetric, with black point compensation.
type Profile struct {
	Name     string
	Channels int    // 1 gray, 3 RGB, 4 CMYK
	Space    *Space // for gray, one with the profile's curve in every channel
	Table    *Table
}

// device gives the XYZ of a color in a profile's channels.
type device func(color [4]float64) [3]float64

// ParseProfile reads an ICC profile. Its Space, if it has one, keeps data.
func ParseProfile(data []byte) (profile *Profile, err error) {
	defer func() {
		if recover() != nil { // the library indexes tags without looking at their length
			profile, err = nil, errDamaged
		}
	}()
	if !tagsFit(data) {
		return nil, errDamaged
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	description, _ := parsed.Description()
	description = strings.TrimSpace(strings.Join(strings.FieldsFunc(description, unicode.IsControl), " "))
	profile = &Profile{Name: cmp.Or(description, "unnamed profile"), Channels: len(parsed.Header.DataColorSpace.BlackPoint())}
	pipeline, err := parsed.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, true, profile.Channels, false, false, true)
	if err != nil {
		return nil, fmt.Errorf("%q is of an unknown kind", profile.Name)
	}
	xyz := func(color [4]float64) [3]float64 {
		var rgb [4]float64 // unclipped, so that it holds any color
		pipeline.TransformGeneral(rgb[:], color[:])
		return SRGB().XYZFromRGB.Apply([3]float64{sRGBFormula.linear(rgb[0]), sRGBFormula.linear(rgb[1]), sRGBFormula.linear(rgb[2])})
	}
	white, black := [4]float64{1, 1, 1}, [4]float64{}
	if profile.Channels == 4 {
		white, black = black, [4]float64{1, 1, 1, 1}
	}
	if contrast := xyz(white)[1] - xyz(black)[1]; !(contrast > 0.25 && contrast < 4) {
		return nil, errDamaged
	}
	switch profile.Channels {
	case 1:
		profile.Space = graySpace(xyz)
	case 3:
		if space := spaceOf(xyz); space != nil {
			profile.Space = &Space{profile.Name, space.XYZFromRGB, space.RGBFromXYZ, space.Curves, data}
		}
	}
	if profile.Space == nil {
		profile.Table = newTable(xyz, profile.Channels)
	}
	return profile, nil
}

var errDamaged = errors.New("it is damaged")

// tagsFit checks the counts that the library allocates by, before it does.
func tagsFit(data []byte) bool {
	const tagTable, entry = 132, 12
	word := func(at int) int { return int(binary.BigEndian.Uint32(data[at:])) }
	if len(data) < tagTable || word(tagTable-4) > (len(data)-tagTable)/entry {
		return false
	}
	for i := range word(tagTable - 4) {
		start, size := word(tagTable+entry*i+4), word(tagTable+entry*i+8)
		if start+size > len(data) {
			return false
		}
		if size >= 12 && slices.Contains([]string{"mluc", "curv"}, string(data[start:start+4])) && word(start+8) > size {
			return false
		}
	}
	return true
}

// graySpace is sRGB, with the device's curve if that is another.
func graySpace(xyz device) *Space {
	gray, curve := *SRGB(), NewCurve(func(v float64) float64 { return xyz([4]float64{v})[1] })
	for level := range 256 {
		if shown := 255 * gray.Curves[0].Encoded(curve.Linear(float32(level)/255)); math.Abs(float64(shown)-float64(level)) > 0.3 {
			gray.Curves = [3]*Curve{curve, curve, curve}
			break
		}
	}
	return &gray
}

// spaceOf finds the matrix and curves that describe an RGB device, or nil if none do.
// A standard space is preferred, so that the many profiles of sRGB all mean exactly the same.
func spaceOf(xyz device) *Space {
	for _, standard := range []func() *Space{SRGB, DisplayP3, AdobeRGB} {
		if describes(standard(), xyz, 0.15) {
			return standard()
		}
	}
	var matrix Matrix
	for c := range 3 {
		var primary [4]float64
		primary[c] = 1
		for r, v := range xyz(primary) {
			matrix[r][c] = v
		}
	}
	space, err := New("", matrix, [3]*Curve{})
	if err != nil {
		return nil
	}
	grays := make([][3]float64, curveSteps+1)
	for i := range grays {
		v := float64(i) / curveSteps
		grays[i] = space.RGBFromXYZ.Apply(xyz([4]float64{v, v, v}))
	}
	for c := range space.Curves {
		space.Curves[c] = NewCurve(func(v float64) float64 { return grays[int(v*curveSteps)][c] })
	}
	if !describes(space, xyz, 0.5) {
		return nil
	}
	return space
}

// describes compares a space with a device across the cube, to a distance in Lab.
func describes(space *Space, xyz device, tolerance float64) bool {
	levels := []float64{1, 0, 0.04, 0.2, 0.45, 0.7}
	for i := range 6 * 6 * 6 {
		r, g, b := levels[i/36], levels[i/6%6], levels[i%6]
		p, q := space.LabFromRGB([3]float32{float32(r), float32(g), float32(b)}), LabFromXYZ(xyz([4]float64{r, g, b}))
		if !(math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2])) <= tolerance) {
			return false
		}
	}
	return true
}
