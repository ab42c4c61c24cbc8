// Package colorspace gives pixel values their meaning: RGB spaces, transfer curves, CIELAB and color differences.
//
// XYZ and Lab are relative to D65 throughout.
package colorspace

import (
	"fmt"
	"math"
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

// White is D65 in XYZ.
var White = xyzFromChromaticity([2]float64{0.3127, 0.3290})

// The standard spaces, built on first use.
var (
	SRGB      = standard("sRGB", [3][2]float64{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}}, linearFromSRGB)
	DisplayP3 = standard("Display P3", [3][2]float64{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}}, linearFromSRGB)
	AdobeRGB  = standard("Adobe RGB", [3][2]float64{{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}},
		func(v float64) float64 { return math.Pow(v, 563.0/256) })
)

// New makes a space from its matrix and curves.
func New(name string, xyzFromRGB Matrix, curves [3]*Curve) (*Space, error) {
	inverse, err := xyzFromRGB.Inverse()
	if err != nil {
		return nil, fmt.Errorf("the primaries of %q span no gamut: %w", name, err)
	}
	return &Space{Name: name, XYZFromRGB: xyzFromRGB, RGBFromXYZ: inverse, Curves: curves}, nil
}

// FromPrimaries makes a space with a D65 white from the xy chromaticities of red, green and blue.
func FromPrimaries(name string, primaries [3][2]float64, curve *Curve) (*Space, error) {
	var columns Matrix
	for c, primary := range primaries {
		for r, v := range xyzFromChromaticity(primary) {
			columns[r][c] = v
		}
	}
	curves := [3]*Curve{curve, curve, curve}
	unscaled, err := New(name, columns, curves)
	if err != nil {
		return nil, err
	}
	gain := unscaled.RGBFromXYZ.Apply(White)
	return New(name, columns.Mul(Matrix{{0: gain[0]}, {1: gain[1]}, {2: gain[2]}}), curves)
}

func standard(name string, primaries [3][2]float64, linear func(float64) float64) func() *Space {
	return sync.OnceValue(func() *Space {
		space, err := FromPrimaries(name, primaries, NewCurve(linear))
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
