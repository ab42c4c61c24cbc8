package colorspace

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
)

// The way back from Oklab: to the cube roots of the cones' responses, and from those responses to XYZ. Both inverses exist.
var (
	RootsFromOklab, _ = oklabFromRoots.Inverse()
	XYZFromCone, _    = coneFromXYZ.Inverse()
)

// OklabFromXYZ converts to Oklab, where lightness runs from 0 to 1 and hue is steadier than in CIELAB.
func OklabFromXYZ(xyz [3]float64) [3]float64 {
	cone := coneFromXYZ.Apply(xyz)
	return oklabFromRoots.Apply([3]float64{cubeRoot(cone[0]), cubeRoot(cone[1]), cubeRoot(cone[2])})
}
