// Package colorspace gives pixel values their meaning: RGB spaces, transfer curves, CIELAB and color differences.
//
// XYZ and Lab are relative to D65 throughout.
package colorspace

import (
	"fmt"
	"sync"
)

// Space is an RGB color space. It is immutable.
type Space struct {
	Name       string
	XYZFromRGB Matrix // from linear light
	RGBFromXYZ Matrix
	Curves     [3]*Curve
	Profile    []byte // the ICC profile that it was read from, if any
}

// Primaries are the xy chromaticities of red, green, blue and white.
type Primaries [4][2]float64

// The primaries of the standard spaces.
var (
	D65              = [2]float64{0.3127, 0.3290}
	Rec709Primaries  = Primaries{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, D65}
	P3Primaries      = Primaries{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, D65}
	Rec2020Primaries = Primaries{{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, D65}
)

// White is D65 in XYZ.
var White = xyzFromChromaticity(D65)

// The standard spaces, built on first use.
var (
	SRGB      = standard("sRGB", Rec709Primaries, sRGBFormula)
	DisplayP3 = standard("Display P3", P3Primaries, sRGBFormula)
	AdobeRGB  = standard("Adobe RGB", Primaries{{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, D65}, Gamma(563.0/256))
	Rec2020   = standard("Rec. 2020", Rec2020Primaries, sRGBFormula)
)

// New makes a space from its matrix and curves.
func New(name string, xyzFromRGB Matrix, curves [3]*Curve) (*Space, error) {
	inverse, err := xyzFromRGB.Inverse()
	if err != nil {
		return nil, fmt.Errorf("the primaries of %q span no gamut: %w", name, err)
	}
	return &Space{Name: name, XYZFromRGB: xyzFromRGB, RGBFromXYZ: inverse, Curves: curves}, nil
}

// FromPrimaries makes a space whose white, if it is another, is adapted to D65.
func FromPrimaries(name string, primaries Primaries, curve *Curve) (*Space, error) {
	var columns Matrix
	for c, primary := range primaries[:3] {
		columns[0][c], columns[1][c], columns[2][c] = primary[0], primary[1], 1-primary[0]-primary[1]
	}
	curves := [3]*Curve{curve, curve, curve}
	unscaled, err := New(name, columns, curves)
	if err != nil {
		return nil, err
	}
	white := xyzFromChromaticity(primaries[3])
	return New(name, adaptation(white, White).Mul(columns).Mul(diagonal(unscaled.RGBFromXYZ.Apply(white))), curves)
}

// adaptation is Bradford's map of colors seen under one white to those that look the same under another.
func adaptation(from, to [3]float64) Matrix {
	conesFromXYZ := Matrix{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}
	xyzFromCones, _ := conesFromXYZ.Inverse()
	before, after := conesFromXYZ.Apply(from), conesFromXYZ.Apply(to)
	return xyzFromCones.Mul(diagonal([3]float64{after[0] / before[0], after[1] / before[1], after[2] / before[2]})).Mul(conesFromXYZ)
}

func diagonal(v [3]float64) Matrix { return Matrix{{0: v[0]}, {1: v[1]}, {2: v[2]}} }

func standard(name string, primaries Primaries, formula Formula) func() *Space {
	return sync.OnceValue(func() *Space {
		space, err := FromPrimaries(name, primaries, formula.Curve())
		if err != nil {
			panic(err)
		}
		return space
	})
}

func xyzFromChromaticity(xy [2]float64) [3]float64 {
	return [3]float64{xy[0] / xy[1], 1, (1 - xy[0] - xy[1]) / xy[1]}
}

// Linear is the light of an encoded color.
func (s *Space) Linear(rgb [3]float32) [3]float64 {
	return [3]float64{float64(s.Curves[0].Linear(rgb[0])), float64(s.Curves[1].Linear(rgb[1])), float64(s.Curves[2].Linear(rgb[2]))}
}

// Encoded is the inverse of Linear. It clips each channel.
func (s *Space) Encoded(light [3]float64) [3]float32 {
	return [3]float32{s.Curves[0].Encoded(float32(light[0])), s.Curves[1].Encoded(float32(light[1])), s.Curves[2].Encoded(float32(light[2]))}
}

// LabFromRGB converts an encoded color.
func (s *Space) LabFromRGB(rgb [3]float32) Lab { return LabFromXYZ(s.XYZFromRGB.Apply(s.Linear(rgb))) }

// RGBFromLab is the inverse of LabFromRGB. It clips each channel of a color outside the gamut.
func (s *Space) RGBFromLab(lab Lab) [3]float32 { return s.Encoded(s.RGBFromXYZ.Apply(XYZFromLab(lab))) }
