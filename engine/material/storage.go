package material

import (
	"math"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// leastNormalZ keeps slopes finite. It is the cosine of 84°.
const leastNormalZ = 0.1

// decode fills the kind's working planes from a row of its picture.
func (s Storage) decode(values [][]float32, pixels raster.Row, space *colorspace.Space) {
	switch s.Kind {
	case Color:
		for c, out := range values {
			copy(out, pixels[c])
			space.Curves[c].LinearRow(out)
			for x, v := range out {
				out[x] = sqrt(v)
			}
		}
	case Normal:
		up := s.greenUp()
		for x := range values[0] {
			nx, ny, nz := 2*pixels[0][x]-1, 2*pixels[1][x]-1, 2*pixels[2][x]-1
			if nz < -0.9 { // a two-channel map, whose blue is empty
				nz = sqrt(clamp(1-nx*nx-ny*ny, 0, 1))
			}
			run := 1 / clamp(nz, leastNormalZ, 1)
			values[0][x], values[1][x] = -nx*run, up*ny*run
		}
	default:
		s.copyScalar(values[0], pixels[s.Channel])
	}
}

// encode is the inverse of decode. It holds values to their physical ranges, and leaves other channels alone.
func (s Storage) encode(pixels raster.Row, values [][]float32, space *colorspace.Space) {
	switch s.Kind {
	case Color:
		for c, in := range values {
			for x, v := range in {
				v = clamp(v, 0, 1)
				pixels[c][x] = v * v
			}
			space.Curves[c].EncodedRow(pixels[c][:len(in)])
		}
	case Normal:
		up := s.greenUp()
		for x, p := range values[0] {
			q := values[1][x]
			half := 0.5 / sqrt(1+p*p+q*q)
			pixels[0][x], pixels[1][x], pixels[2][x] = 0.5-p*half, 0.5+up*q*half, 0.5+half
		}
	default:
		s.copyScalar(pixels[s.Channel], values[0])
	}
}

func (s Storage) greenUp() float32 {
	if s.Invert {
		return -1
	}
	return 1
}

func (s Storage) copyScalar(to, from []float32) {
	for x, v := range from[:len(to)] {
		if v = clamp(v, 0, 1); s.Invert {
			v = 1 - v
		}
		to[x] = v
	}
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
