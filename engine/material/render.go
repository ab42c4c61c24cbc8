package material

import (
	"context"
	"math"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// shadable is a row of working values as the renderer takes it.
func shadable(v [][]float32) *kernel.Surface {
	return &kernel.Surface{v[red], v[green], v[blue], v[slopeX], v[slopeY], v[roughness], v[metalness], v[occlusion]}
}

// daylight is a sun 40° from the normal, and some sky, which together show a flat, matte surface in its own color.
// Each turn takes the sun around by the golden angle, so that no two turns have it in one place.
func daylight(turn int) kernel.Lamp {
	const tilt, sun = 40 * math.Pi / 180, 0.8
	sin, cos := math.Sincos(2 * math.Pi * float64(turn) / (math.Phi * math.Phi))
	reach := math.Tan(tilt)
	return kernel.Lamp{X: float32(reach * cos), Y: float32(reach * sin), Z: 1, Sun: float32(sun / math.Cos(tilt)), Sky: 1 - sun}
}

// render is a photo of the material under a far lamp, in working colors. Like a camera, it clips.
func render(ctx context.Context, maps *raster.Planes, lamp kernel.Lamp) *raster.Planes {
	picture := like(maps, 3)
	eachRow(ctx, maps, func(y int) {
		out := rowOf(picture, y)
		kernel.Shade([3][]float32(out), shadable(rowOf(maps, y)), lamp)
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

// explain changes the maps so that their rendering goes a part of the way to the wanted one. At each texel it is a Gauss-Newton step: of all the
// changes that would have that effect, the least, as measured by the freedom of each channel. The slopes' part is returned
// instead of applied, since no texel can tilt alone.
func explain(ctx context.Context, maps, wanted *raster.Planes, lamp kernel.Lamp, free freedom, rate float32) (tilt *raster.Planes) {
	tilt, light := like(maps, 2), lamp.At(0)
	eachRow(ctx, maps, func(y int) {
		out, goal := rowOf(maps, y), rowOf(wanted, y)
		surface := shadable(out)
		out[slopeX], out[slopeY] = tilt.Row(0, y), tilt.Row(1, y)
		var step [height]float32
		for x := range maps.Width {
			texel := surface.At(x)
			free.leastChange(&step, &light, &texel, [3]float32{goal[0][x], goal[1][x], goal[2][x]})
			for c := range step {
				out[c][x] += rate * step[c]
			}
		}
	})
	return tilt
}

// leastChange solves for one texel: F Jᵀ (J F Jᵀ + λ)⁻¹ move, where F is the freedom and J the Jacobian of the working color.
func (f *freedom) leastChange(step *[height]float32, light *kernel.Light, t *kernel.Texel, wanted [3]float32) {
	const damping = 0.03 // λ, against a color's own 1 or so
	var d kernel.Jacobian
	radiance := light.Shade(t, &d)

	// In terms of radiance, both the move and λ grow with the slope of the square.
	var m [3][3]float32
	var move [3]float32
	for c := range move {
		now := sqrt(radiance[c])
		growth := 2*now + 0.01
		move[c] = (wanted[c] - clamp(now, 0, 1)) * growth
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
