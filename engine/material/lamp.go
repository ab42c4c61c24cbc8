package material

import (
	"monge/engine/kernel"
	"monge/engine/raster"
)

// Lamp is a white light above a tile, with some sky light to fill the shadows.
type Lamp struct {
	X, Y float32 // the point below it, as fractions of the tile's width and height; it may lie off the tile
	// Far moves it away until it lights every point as it did the middle, so that tiles side by side show no seam of light.
	Far bool
}

// DefaultLamp is above the top left corner.
var DefaultLamp = Lamp{X: 0.25, Y: 0.2}

const (
	lampHeight = 0.5 // in units of the tile's longer side
	lampSun    = 0.85
	lampSky    = 0.25
)

// Lit renders the surface.
func (s *Surface) Lit(lamp Lamp) raster.Source { return litView{s, lamp} }

type litView struct {
	surface *Surface
	lamp    Lamp
}

func (v litView) Format() raster.Format { return v.surface.format }

func (v litView) ReadRow(x, y int, row raster.Row) {
	w, h := float32(v.surface.format.Width), float32(v.surface.format.Height)
	v.surface.visit(x, y, len(row[0]), func(offset int, values [][]float32) {
		lamp := kernel.Lamp{X: (v.lamp.X - 0.5) * w, Y: (v.lamp.Y - 0.5) * h, Z: lampHeight * max(w, h), Sun: lampSun, Sky: lampSky}
		if !v.lamp.Far {
			lamp.X, lamp.Y, lamp.Pitch = v.lamp.X*w-float32(x+offset)-0.5, v.lamp.Y*h-float32(y)-0.5, 1
		}
		end := offset + len(values[0])
		kernel.Shade([3][]float32{row[0][offset:end], row[1][offset:end], row[2][offset:end]}, shadable(values), lamp)
	})
	for c, curve := range v.surface.format.Space.Curves {
		for i, radiance := range row[c] {
			row[c][i] = shoulder(radiance)
		}
		curve.EncodedRow(row[c])
	}
}

// shoulder bends bright light toward white, so that a highlight on metal keeps its shape.
func shoulder(radiance float32) float32 {
	const knee = 0.6
	if radiance <= knee {
		return radiance
	}
	return 1 - (1-knee)*(1-knee)/(radiance+1-2*knee)
}
