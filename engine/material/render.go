package material

import (
	"context"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// shadable is a row of working values, from x on, as the renderer takes it.
func shadable(v [][]float32, x int) *kernel.Surface {
	return &kernel.Surface{v[red][x:], v[green][x:], v[blue][x:], v[slopeX][x:], v[slopeY][x:], v[roughness][x:], v[metalness][x:], v[occlusion][x:]}
}

// scene lights each texel as the photo of its region was lit.
type scene struct {
	lamps []kernel.Lamp // far away
	owner []uint8       // each texel's lamp; nil if there is only one
}

// eachRun passes the stretches of a row that have one lamp.
func (s scene) eachRun(y, width int, body func(lo, hi int, lamp kernel.Lamp)) {
	if s.owner == nil {
		body(0, width, s.lamps[0])
		return
	}
	owners, lo := s.owner[y*width:][:width], 0
	for x := 1; x <= width; x++ {
		if x == width || owners[x] != owners[lo] {
			body(lo, x, s.lamps[owners[lo]])
			lo = x
		}
	}
}

// render is a photo of the material, in working colors. Like a camera, it clips.
func (s scene) render(ctx context.Context, maps *raster.Planes) *raster.Planes {
	picture := like(maps, 3)
	eachRow(ctx, maps, func(y int) {
		values, out := rowOf(maps, y), rowOf(picture, y)
		s.eachRun(y, maps.Width, func(lo, hi int, lamp kernel.Lamp) {
			kernel.Shade([3][]float32{out[0][lo:hi], out[1][lo:hi], out[2][lo:hi]}, shadable(values, lo), lamp)
		})
		for _, row := range out {
			for x, radiance := range row {
				row[x] = sqrt(clamp(radiance, 0, 1))
			}
		}
	})
	return picture
}

// freedom is the prior variance of each channel: how readily it gives way when the rendering has to change. 0 locks it.
type freedom [height]float32

// explain turns a move of the rendering into a move of the maps. At each texel it is a Gauss-Newton step: of all the
// changes that would have that effect, the least, as measured by the freedom of each channel.
func (s scene) explain(ctx context.Context, maps, move *raster.Planes, free freedom) *raster.Planes {
	step := like(maps, len(free))
	eachRow(ctx, maps, func(y int) {
		surface, wanted, out := shadable(rowOf(maps, y), 0), rowOf(move, y), rowOf(step, y)
		s.eachRun(y, maps.Width, func(lo, hi int, lamp kernel.Lamp) {
			light := lamp.At(0)
			var least [height]float32
			for x := lo; x < hi; x++ {
				texel := surface.At(x)
				free.leastChange(&least, &light, &texel, [3]float32{wanted[0][x], wanted[1][x], wanted[2][x]})
				for c := range least {
					out[c][x] = least[c]
				}
			}
		})
	})
	return step
}

// leastChange solves for one texel: F Jᵀ (J F Jᵀ + λ)⁻¹ move, where F is the freedom and J the Jacobian of the working color.
func (f *freedom) leastChange(step *[height]float32, light *kernel.Light, t *kernel.Texel, move [3]float32) {
	const damping = 0.03 // λ, against a color's own 1 or so
	var d kernel.Jacobian
	radiance := light.Shade(t, &d)

	// In terms of radiance, both the move and λ grow with the slope of the square.
	var m [3][3]float32
	for c := range move {
		growth := 2 * sqrt(radiance[c]+1e-3)
		move[c] *= growth
		m[c][c] = f[c]*d.Color[c]*d.Color[c] + damping*growth*growth
	}
	shared := [...]*[3]float32{&d.SlopeX, &d.SlopeY, &d.Roughness, &d.Metalness}
	// What is no metal does not become it by chance, and what is all metal hardly ceases to be.
	// A black texel is all gloss, and would get a mirror's facets for being asked to go darker still.
	lit := clamp(luminance(t.Color[0], t.Color[1], t.Color[2])*10, 0, 1)
	free := [...]float32{lit * f[slopeX], lit * f[slopeY], lit * f[roughness], f[metalness] * t.Metalness * (1.05 - t.Metalness)}
	for i, j := range &shared {
		a, b, c := free[i]*j[0], free[i]*j[1], free[i]*j[2]
		const margin = 1.0001 // keeps the matrix definite in float32 at a sharp highlight
		m[0][0], m[0][1], m[0][2] = m[0][0]+margin*a*j[0], m[0][1]+a*j[1], m[0][2]+a*j[2]
		m[1][1], m[1][2], m[2][2] = m[1][1]+margin*b*j[1], m[1][2]+b*j[2], m[2][2]+margin*c*j[2]
	}
	r, g, b := solveSymmetric(&m, move[0], move[1], move[2])
	step[red], step[green], step[blue] = f[red]*d.Color[0]*r, f[green]*d.Color[1]*g, f[blue]*d.Color[2]*b
	for i, j := range &shared {
		step[slopeX+i] = free[i] * (j[0]*r + j[1]*g + j[2]*b)
	}
}

// solveSymmetric solves m x = b by elimination, given the upper triangle of a positive definite m.
func solveSymmetric(m *[3][3]float32, b0, b1, b2 float32) (x0, x1, x2 float32) {
	first := 1 / m[0][0]
	f1, f2 := m[0][1]*first, m[0][2]*first
	second, cross := 1/(m[1][1]-f1*m[0][1]), m[1][2]-f1*m[0][2]
	b1 -= f1 * b0
	x2 = (b2 - f2*b0 - cross*second*b1) / (m[2][2] - f2*m[0][2] - cross*cross*second)
	x1 = (b1 - cross*x2) * second
	return b0*first - f1*x1 - f2*x2, x1, x2
}
