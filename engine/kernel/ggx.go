package kernel

import "math"

//go:generate go run ./gen ggx

// Dielectric is the reflectance, head on, of what is not metal.
const Dielectric = 0.04

// leastAlpha2 keeps a mirror from showing the sun in no pixel at all.
const leastAlpha2 = 1e-4

// Texel is one point of a surface that lies in the xy plane and is seen from far up the z axis.
type Texel struct {
	Color                           [3]float32 // the square root of the base color
	SlopeX, SlopeY                  float32
	Roughness, Metalness, Occlusion float32
}

// Surface is a row of texels, as a plane for each of their values in turn.
type Surface [8][]float32

// At is one of its texels.
func (s *Surface) At(x int) Texel {
	return Texel{[3]float32{s[0][x], s[1][x], s[2][x]}, s[3][x], s[4][x], s[5][x], s[6][x], s[7][x]}
}

// Light is what reaches one point: a sun and an even sky. A flat, matte surface that gets 1 in all shows its own color.
type Light struct {
	toward, half [3]float32 // unit vectors: to the sun, and midway between it and the viewer
	grazing      float32    // Schlick's weight of total reflection
	sun, sky     float32
}

// Lamp lights a row. It does not dim with distance.
type Lamp struct {
	X, Y, Z  float32 // where it is, seen from the row's first texel; Z is positive
	Pitch    float32 // the distance between texels; 0 for a lamp that is far away
	Sun, Sky float32
}

// At is the light at a texel of the row.
func (l Lamp) At(texel int) Light {
	x := l.X - float32(texel)*l.Pitch
	near := 1 / root32(x*x+l.Y*l.Y+l.Z*l.Z)
	x, y, z := x*near, l.Y*near, l.Z*near
	cos := root32((1 + z) / 2)
	scale, away := 0.5/cos, 1-cos
	return Light{[3]float32{x, y, z}, [3]float32{x * scale, y * scale, cos}, away * away * away * away * away, l.Sun, l.Sky}
}

// Shade fills rows of red, green and blue with the radiance of a surface.
func Shade(radiance [3][]float32, surface *Surface, lamp Lamp) {
	done := len(radiance[0]) &^ (Lanes - 1)
	var planes [11][]float32
	copy(planes[copy(planes[:], radiance[:]):], surface[:])
	if vectorized(planes[:], done) {
		shadeAVX2(&planes[0], done, lamp.X, lamp.Y, lamp.Z, lamp.Pitch, lamp.Sun, lamp.Sky)
	} else {
		done = 0
	}
	for x := done; x < len(radiance[0]); x++ {
		light, texel := lamp.At(x), surface.At(x)
		for c, v := range light.Shade(&texel, nil) {
			radiance[c][x] = v
		}
	}
}

// Jacobian holds the derivatives of a texel's red, green and blue radiance.
type Jacobian struct {
	Color                                [3]float32 // each by its own channel; the others are zero
	SlopeX, SlopeY, Roughness, Metalness [3]float32
}

// Shade is the radiance of a texel: Lambert's diffuse term, and the GGX distribution with Smith's masking and Schlick's Fresnel
// term, for a metallic-roughness material. If d is not nil, it receives the derivatives.
func (l *Light) Shade(t *Texel, d *Jacobian) (radiance [3]float32) {
	p, q, r, metal := t.SlopeX, t.SlopeY, t.Roughness, t.Metalness
	nv := 1 / root32(1+p*p+q*q)
	nl := (l.toward[2] - p*l.toward[0] - q*l.toward[1]) * nv
	nh := (l.half[2] - p*l.half[0] - q*l.half[1]) * nv
	sun := l.sun
	if nl <= 0 {
		nl, sun = 1, 0
	}
	alpha2 := r*r*r*r*(1-leastAlpha2) + leastAlpha2
	spread := 1 - nh*nh*(1-alpha2)
	rootL, rootV := root32(alpha2+(1-alpha2)*nl*nl), root32(alpha2+(1-alpha2)*nv*nv)
	maskL, maskV := nl+rootL, nv+rootV
	gloss := sun * alpha2 * nl / (spread * spread * maskL * maskV) // π D G / (4 n·v)
	openSky := l.sky * t.Occlusion / 2
	sky := openSky * (1 + nv)
	diffuse, specular := sun*nl+sky, gloss*(1-l.grazing)+sky // what multiplies the albedo, and the head-on reflectance

	var albedo, reflectance [3]float32
	for c := range radiance {
		base := t.Color[c] * t.Color[c]
		albedo[c], reflectance[c] = base*(1-metal), Dielectric+(base-Dielectric)*metal
		radiance[c] = albedo[c]*diffuse + reflectance[c]*specular + gloss*l.grazing
	}
	if d == nil {
		return radiance
	}

	glossByNL := gloss * (1/nl - (1+(1-alpha2)*nl/rootL)/maskL)
	glossByNV := -gloss * (1 + (1-alpha2)*nv/rootV) / maskV
	glossByNH := gloss * 4 * nh * (1 - alpha2) / spread
	glossByR := gloss * (1/alpha2 - 2*nh*nh/spread - (1-nl*nl)/(2*rootL*maskL) - (1-nv*nv)/(2*rootV*maskV)) * 4 * r * r * r * (1 - leastAlpha2)
	bySlope := func(out *[3]float32, axis int, slope float32) {
		tilt := slope * nv * nv
		dNL, dNH, dNV := -l.toward[axis]*nv-nl*tilt, -l.half[axis]*nv-nh*tilt, -nv*tilt
		dGloss, dSky := glossByNL*dNL+glossByNH*dNH+glossByNV*dNV, openSky*dNV
		for c := range out {
			out[c] = albedo[c]*(sun*dNL+dSky) + reflectance[c]*(dGloss*(1-l.grazing)+dSky) + dGloss*l.grazing
		}
	}
	bySlope(&d.SlopeX, 0, p)
	bySlope(&d.SlopeY, 1, q)
	for c := range radiance {
		base := t.Color[c] * t.Color[c]
		d.Color[c] = 2 * t.Color[c] * ((1-metal)*diffuse + metal*specular)
		d.Roughness[c] = glossByR * (reflectance[c]*(1-l.grazing) + l.grazing)
		d.Metalness[c] = (base-Dielectric)*specular - base*diffuse
	}
	return radiance
}

func root32(v float32) float32 { return float32(math.Sqrt(float64(v))) }
