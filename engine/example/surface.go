package example

import (
	"math"

	"monge/engine/raster"
)

// Surface is a material that tiles without a seam. It gives the point at (u, v), each of period 1, with v downward.
type Surface func(u, v float64) point

type point struct {
	color             color
	height, roughness float64
}

// Two surfaces: clean bricks, and old cobbles with moss.
var (
	Bricks  Surface = bricks
	Cobbles Surface = cobbles
)

// depth is a surface's full range of height, as a part of its side.
const depth = 0.02

// Color is the surface's own color, without light.
func (s Surface) Color(size int) raster.Source {
	return photo(size, size, func(x, y int) color { return s.at(x, y, size).color })
}

// Photo shows the surface lit from the upper left.
func (s Surface) Photo(size int) raster.Source {
	return photo(size, size, func(x, y int) color {
		n := s.normal(x, y, size)
		return s.at(x, y, size).color.times(0.5 + 0.65*raster.Unit(-0.4*n.r+0.5*n.g+0.77*n.b))
	})
}

// Normal is the normal map, with green pointing up, as in OpenGL.
func (s Surface) Normal(size int) raster.Source {
	return drawing{raster.Format{Width: size, Height: size, Depth: 8}, func(x, y int) color {
		return s.normal(x, y, size).toward(gray(1), 0.5)
	}}
}

// Height is the height map.
func (s Surface) Height(size int) raster.Source {
	return drawing{raster.Format{Width: size, Height: size, Depth: 16, Gray: true}, func(x, y int) color { return gray(s.at(x, y, size).height) }}
}

// Roughness is the roughness map.
func (s Surface) Roughness(size int) raster.Source {
	return drawing{raster.Format{Width: size, Height: size, Depth: 8, Gray: true}, func(x, y int) color { return gray(s.at(x, y, size).roughness) }}
}

func (s Surface) at(x, y, size int) point {
	return s((float64((x+size)%size)+0.5)/float64(size), (float64((y+size)%size)+0.5)/float64(size))
}

func (s Surface) normal(x, y, size int) color {
	scale := depth * float64(size) / 2
	right := (s.at(x-1, y, size).height - s.at(x+1, y, size).height) * scale
	up := (s.at(x, y+1, size).height - s.at(x, y-1, size).height) * scale
	return color{right, up, 1}.times(1 / math.Sqrt(right*right+up*up+1))
}

// tiled is fractal noise whose coarsest octave has a number of cells across the tile.
func tiled(u, v float64, cells, octaves, seed int) float64 {
	return fractal(u*float64(cells), v*float64(cells), cells, octaves, seed)
}

func bricks(u, v float64) point {
	const courses, perCourse = 10, 4
	course, down := math.Modf(v * courses)
	brick, along := math.Modf(u*perCourse + course/2 + 0.2)
	own := func(seed int) float64 { return chance(int(brick)%perCourse, int(course), seed) }
	grit, stain := tiled(u, v, 128, 2, 10), tiled(u, v, 16, 4, 20)
	inset := min(min(along, 1-along)/perCourse, min(down, 1-down)/courses) + 0.009*(tiled(u, v, 32, 3, 30)-0.5)
	face := ramp(0.005, 0.009, inset)
	clay := hex(0x9c4630).toward(hex(0xc4794e), own(1)).toward(hex(0x6e4038), 0.7*ramp(0.45, 0.8, stain+0.3*own(2)-0.15))
	return point{
		color:     hex(0xb9b1a2).times(0.75+0.4*grit).toward(clay.times(0.86+0.28*grit), face),
		height:    0.2 + 0.06*grit + ramp(0.003, 0.014, inset)*(0.3+0.12*own(3)+0.2*stain),
		roughness: mix(0.92, 0.55+0.25*stain, face),
	}
}

func cobbles(u, v float64) point {
	const cells = 7
	x, y := u*cells+0.3*tiled(u, v, 8, 3, 40), v*cells+0.3*tiled(u, v, 8, 3, 50)
	nearest, second, tone := 9.0, 9.0, 0.0
	for j := int(y) - 1; j <= int(y)+1; j++ {
		for i := int(x) - 1; i <= int(x)+1; i++ {
			own := func(seed int) float64 { return chance((i+cells)%cells, (j+cells)%cells, seed) }
			dx, dy := float64(i)+0.2+0.6*own(1)-x, float64(j)+0.2+0.6*own(2)-y
			if d := math.Sqrt(dx*dx + dy*dy); d < nearest {
				nearest, second, tone = d, nearest, own(3)
			} else {
				second = min(second, d)
			}
		}
	}
	grit, wear := tiled(u, v, 64, 3, 60), tiled(u, v, 16, 4, 70)
	dome := ramp(0, 0.3, second-nearest)
	stone := hex(0x6c747c).toward(hex(0xa39c8c), tone).times(0.6+0.5*wear+0.3*grit).toward(hex(0xcfd0b4), 0.7*ramp(0.62, 0.68, tiled(u, v, 32, 3, 80)))
	moss := ramp(0.5, 0.62, tiled(u, v, 4, 6, 90)+0.2*(1-dome)-0.06)
	green := hex(0x24380f).toward(hex(0x8aa232), ramp(0.2, 0.85, tiled(u, v, 128, 2, 100)*0.6+0.4*wear))
	return point{
		color:     hex(0x2a241c).toward(stone, ramp(0.02, 0.09, second-nearest)).toward(green, moss),
		height:    0.1 + dome*(0.45+0.15*wear) + grit*(0.06+0.12*moss),
		roughness: mix(0.4+0.3*wear, 0.95, max(moss, 1-dome)),
	}
}
