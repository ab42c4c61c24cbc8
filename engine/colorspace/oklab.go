package colorspace

import "math"

// The matrices of Björn Ottosson's Oklab (2020).
var (
	coneFromXYZ = Matrix{
		{0.8189330101, 0.3618667424, -0.1288597137},
		{0.0329845436, 0.9293118715, 0.0361456387},
		{0.0482003018, 0.2643662691, 0.6338517070},
	}
	oklabFromRoots = Matrix{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	}
	// XYZFromCone turns what ConeFromOklab gives into XYZ. Both inverses exist.
	XYZFromCone, _    = coneFromXYZ.Inverse()
	rootsFromOklab, _ = oklabFromRoots.Inverse()
)

// OklabFromXYZ converts to Oklab, where lightness runs from 0 to 1 and hue is steadier than in CIELAB.
func OklabFromXYZ(xyz [3]float64) [3]float64 {
	cone := coneFromXYZ.Apply(xyz)
	return oklabFromRoots.Apply([3]float64{math.Cbrt(cone[0]), math.Cbrt(cone[1]), math.Cbrt(cone[2])})
}

// ConeFromOklab gives the responses of the three cones, which are linear in light.
func ConeFromOklab(oklab [3]float64) [3]float64 {
	r := rootsFromOklab.Apply(oklab)
	return [3]float64{r[0] * r[0] * r[0], r[1] * r[1] * r[1], r[2] * r[2] * r[2]}
}
