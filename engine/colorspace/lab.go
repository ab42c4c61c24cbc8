package colorspace

import "math"

// Lab is a CIELAB color: lightness from 0 to 100, then a* and b*.
type Lab = [3]float64

const labKnee = 6.0 / 29

// LabFromXYZ converts a color whose white has Y = 1.
func LabFromXYZ(xyz [3]float64) Lab {
	x, y, z := labCompress(xyz[0]/White[0]), labCompress(xyz[1]), labCompress(xyz[2]/White[2])
	return Lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// XYZFromLab is the inverse of LabFromXYZ.
func XYZFromLab(lab Lab) [3]float64 {
	y := (lab[0] + 16) / 116
	return [3]float64{White[0] * labExpand(y+lab[1]/500), labExpand(y), White[2] * labExpand(y-lab[2]/200)}
}

func labCompress(v float64) float64 {
	if v <= labKnee*labKnee*labKnee {
		return v*(1/(3*labKnee*labKnee)) + 4.0/29
	}
	return cubeRoot(v)
}

// cubeRoot takes two Halley steps from a guess at the exponent, which give 12 digits several times faster than math.Cbrt.
func cubeRoot(v float64) float64 {
	if math.Abs(v) < 1e-60 {
		return 0
	}
	root := math.Copysign(math.Float64frombits(math.Float64bits(math.Abs(v))/3+0x2a9f7893782da1ce), v)
	for range 2 {
		cube := root * root * root
		root *= (cube + 2*v) / (2*cube + v)
	}
	return root
}

func labExpand(v float64) float64 {
	if v <= labKnee {
		return (v - 4.0/29) * 3 * labKnee * labKnee
	}
	return v * v * v
}

// DeltaE2000 is the CIEDE2000 difference between two colors.
func DeltaE2000(p, q Lab) float64 {
	const degree = math.Pi / 180
	vividness := func(chroma float64) float64 {
		c7 := math.Pow(chroma, 7)
		return math.Sqrt(c7 / (c7 + 6103515625))
	}
	stretch := 1.5 - vividness((math.Hypot(p[1], p[2])+math.Hypot(q[1], q[2]))/2)/2
	c1, h1 := math.Hypot(p[1]*stretch, p[2]), math.Atan2(p[2], p[1]*stretch)
	c2, h2 := math.Hypot(q[1]*stretch, q[2]), math.Atan2(q[2], q[1]*stretch)
	turn := math.Remainder(h2-h1, 2*math.Pi)
	hue := math.Mod(h1+turn/2+4*math.Pi, 2*math.Pi)
	chroma, offMid := (c1+c2)/2, (p[0]+q[0])/2-50

	hueWeight := 1 - 0.17*math.Cos(hue-30*degree) + 0.24*math.Cos(2*hue) + 0.32*math.Cos(3*hue+6*degree) - 0.2*math.Cos(4*hue-63*degree)
	dL := (q[0] - p[0]) / (1 + 0.015*offMid*offMid/math.Sqrt(20+offMid*offMid))
	dC := (c2 - c1) / (1 + 0.045*chroma)
	dH := 2 * math.Sqrt(c1*c2) * math.Sin(turn/2) / (1 + 0.015*chroma*hueWeight)
	offBlue := (hue/degree - 275) / 25
	rotation := -2 * vividness(chroma) * math.Sin(60*degree*math.Exp(-offBlue*offBlue))
	return math.Sqrt(dL*dL + dC*dC + dH*dH + rotation*dC*dH)
}
