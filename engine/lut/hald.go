package lut

import (
	"context"
	"errors"
	"fmt"
	"math"

	"monge/engine/kernel"
	"monge/engine/raster"
)

// A Hald picture of level n is n³ pixels a side, and lists a cube of n² nodes a side with red running fastest.

// levelOf is the level whose given power is n, or 0.
func levelOf(n int, power float64) int {
	level := math.Round(math.Pow(float64(n), 1/power))
	if level < 2 || int(math.Pow(level, power)) != n {
		return 0
	}
	return int(level)
}

// hald shows a LUT's cube as a picture.
type hald struct {
	*LUT
	side int
}

func (h hald) Format() raster.Format {
	return raster.Format{Width: h.side, Height: h.side, Depth: 16, Space: h.Space}
}

func (h hald) ReadRow(x, y int, row raster.Row) {
	nodes := h.cube.Nodes[4*(y*h.side+x):]
	for c, values := range row {
		for i := range values {
			values[i] = raster.Unit(nodes[4*i+c])
		}
	}
}

// fromPicture reads a Hald picture, or the grid of square tiles that OBS and game engines use. Both have the same size,
// but only the right reading makes a smooth cube.
func fromPicture(ctx context.Context, src raster.Source) (*LUT, error) {
	const roughest = 8 // times the identity
	format := src.Format()
	level := levelOf(format.Width, 3)
	size := level * level
	if level == 0 || format.Height != format.Width || size > maxCubeSize {
		return nil, fmt.Errorf("it is %d x %d, and a Hald LUT is a square such as 512, 1728 or 4096 pixels a side", format.Width, format.Height)
	}
	l := &LUT{cubeDomain: unitDomain}
	if format.Space.Profile != nil {
		l.Space, l.SpaceName = format.Space, NameOf(format.Space)
	}
	least := float64(roughest)
	for _, nodeAt := range []func(x, y int) int{
		func(x, y int) int { return y*format.Width + x },
		func(x, y int) int { return ((y/size*level+x/size)*size+y%size)*size + x%size },
	} {
		cube := kernel.NewTable(size)
		if err := readInto(ctx, cube, src, nodeAt); err != nil {
			return nil, err
		}
		if r := roughness(cube); r < least {
			l.cube, least = cube, r
		}
	}
	if l.cube == nil {
		return nil, errors.New("it looks like a picture, not a Hald LUT")
	}
	return l, nil
}

// LooksLikeHald reports whether a picture has the teeth of a LUT: along every row, red rises and falls back at fixed steps.
// A smooth picture of the right size can be read as a LUT, but has none.
func LooksLikeHald(src raster.Source) bool {
	const leastFall = 0.05
	format := src.Format()
	level := levelOf(format.Width, 3)
	if level == 0 || format.Height != format.Width {
		return false
	}
	across, fall := raster.NewRow(format.Channels(), 2), float32(0)
	for y := range format.Height {
		for tooth := 1; tooth < level; tooth++ {
			src.ReadRow(tooth*level*level-1, y, across)
			for _, values := range across[:3] {
				fall += values[0] - values[1]
			}
		}
	}
	return fall > leastFall*float32(format.Height*(level-1))
}

// roughness is the mean distance that the output travels along an axis of the cube: 1 for the identity.
func roughness(cube *kernel.Table) float64 {
	size, travel, steps := cube.Size, 0.0, 0
	for node := 0; node < size*size*size; node += 1 + 16*(size/64) {
		for stride := 1; stride < size*size*size; stride *= size {
			if node/stride%size == 0 {
				continue
			}
			for c := range 3 {
				travel += math.Abs(float64(cube.Nodes[4*node+c] - cube.Nodes[4*(node-stride)+c]))
			}
			steps++
		}
	}
	return travel / float64(steps) * float64(size-1)
}
