package example

import (
	"math"

	"monge/engine/project"
	"monge/engine/raster"
)

// The colors of a landscape's regions in its mask.
var (
	Sky   = project.Color{0x2f, 0x8c, 0xff}
	Hills = project.Color{0x35, 0xd0, 0x5a}
	Water = project.Color{0xff, 0x8a, 0x1f}
)

// Landscape is a mountain lake. Lengths in it are in units of the picture's height.
type Landscape struct {
	seed                  int
	shore                 float64 // down from the top
	sunAcross, sunHeight  float64 // as a part of the width, and above the shore
	zenith, air, horizon  color
	glow                  color
	cloudLit, cloudShade  color
	haze, snow, deepWater color
	lit, shade            [len(ranges)]color
}

// Two views of different lakes.
var (
	Day = Landscape{
		seed: 300, shore: 0.64, sunAcross: 0.1, sunHeight: 0.85,
		zenith: hex(0x2f68b8), air: hex(0x74a9df), horizon: hex(0xd6e6ee), glow: hex(0xf4f6ee),
		cloudLit: hex(0xfcfcfa), cloudShade: hex(0xa9b9d2), haze: hex(0xa5c1da), snow: hex(0xf6f8fb), deepWater: hex(0x15505f),
		lit:   [...]color{hex(0xa6a6ac), hex(0x7f9c78), hex(0x7a9a48), hex(0x3f6a2e)},
		shade: [...]color{hex(0x566c92), hex(0x3d6070), hex(0x2c5240), hex(0x112a1e)},
	}
	Sunset = Landscape{
		seed: 1200, shore: 0.68, sunAcross: 0.66, sunHeight: 0.3,
		zenith: hex(0x2b2c66), air: hex(0xb8577e), horizon: hex(0xffa54a), glow: hex(0xffd98a),
		cloudLit: hex(0xffa873), cloudShade: hex(0x5c3a6c), haze: hex(0xd47a72), snow: hex(0xffc4a4), deepWater: hex(0x1c1838),
		lit:   [...]color{hex(0xb0647a), hex(0x96506a), hex(0x7c3e44), hex(0x42222a)},
		shade: [...]color{hex(0x54407a), hex(0x42305e), hex(0x2c1e42), hex(0x110c1c)},
	}
)

// ranges are the rows of hills, the farthest first.
var ranges = [...]struct{ base, relief, frequency, haze, trees float64 }{
	{0.03, 0.36, 1.7, 0.75, 0},
	{0.02, 0.2, 1.5, 0.55, 0},
	{0.0, 0.15, 1.1, 0.3, 0.009},
	{0.004, 0.06, 0.9, 0.05, 0.04},
}

// view is a landscape at one size.
type view struct {
	Landscape
	aspect, pixel float64
	skylines      [][len(ranges)]float64 // for each column, the height of each range
}

func (l Landscape) view(width, height int) *view {
	v := &view{l, float64(width) / float64(height), 1 / float64(height), make([][len(ranges)]float64, width)}
	for x := range v.skylines {
		across := (float64(x) + 0.5) / float64(width)
		valley := 1 - 0.8*math.Exp(-12*(across-0.55)*(across-0.55))
		for k, r := range ranges {
			crest := ridges(across*v.aspect*r.frequency, 0.5, 7-k, l.seed+10*k)
			if k > 1 {
				crest = (0.4 + crest) * valley
			}
			v.skylines[x][k] = r.base + r.relief*crest*crest + conifers(across*v.aspect, r.trees, l.seed+k)*valley
		}
	}
	return v
}

// conifers is the outline of a row of trees of about a given height.
func conifers(x, height float64, seed int) float64 {
	if height == 0 {
		return 0
	}
	x /= height / 5
	top := 0.0
	for i := int(x) - 2; i <= int(x)+2; i++ {
		top = max(top, 0.45+0.75*chance(i, 0, seed)-0.75*math.Abs(x-float64(i)-chance(i, 1, seed)))
	}
	return top * height
}

// Picture draws the landscape.
func (l Landscape) Picture(width, height int) raster.Source {
	v := l.view(width, height)
	return photo(width, height, func(x, y int) color {
		up := l.shore - (float64(y)+0.5)*v.pixel
		var c color
		if up >= 0 {
			c = v.scenery(x, up)
		} else {
			c = v.lake(x, -up)
		}
		return c.times(0.994 + 0.012*chance(x, y, l.seed)) // a camera's grain
	})
}

// Mask draws the landscape's regions in the colors Sky, Hills and Water.
func (l Landscape) Mask(width, height int) raster.Source {
	v := l.view(width, height)
	ink := func(c project.Color) color {
		return color{float64(c[0]), float64(c[1]), float64(c[2])}.times(1.0 / 255)
	}
	return photo(width, height, func(x, y int) color {
		up := l.shore - (float64(y)+0.5)*v.pixel
		if up < 0 {
			return ink(Water)
		}
		open := 1.0
		for k := range ranges {
			open *= 1 - v.coverage(k, x, up)
		}
		return ink(Hills).toward(ink(Sky), open)
	})
}

// coverage is how much of a pixel a range hides.
func (v *view) coverage(k, x int, up float64) float64 {
	slope := (v.skylines[min(x+1, len(v.skylines)-1)][k] - v.skylines[max(x-1, 0)][k]) / 2
	return raster.Unit(0.5 + (v.skylines[x][k]-up)/(v.pixel+math.Abs(slope)))
}

// scenery is what stands above the shore, drawn from front to back.
func (v *view) scenery(x int, up float64) color {
	across := (float64(x) + 0.5) * v.pixel
	var c color
	hidden := 0.0
	for k := len(ranges) - 1; k >= 0 && hidden < 1; k-- {
		if part := (1 - hidden) * v.coverage(k, x, up); part > 0 {
			hidden += part
			c = c.toward(v.hillside(k, across, up), part/hidden)
		}
	}
	if hidden < 1 {
		c = v.sky(across, up).toward(c, hidden)
	}
	return c
}

func (v *view) hillside(k int, across, up float64) color {
	const step = 0.02
	r, seed := ranges[k], v.seed+100+10*k
	x, y := across*(6+5*float64(k)), up*(5+8*float64(k))
	relief := ridges(x, y, 6, seed)
	facing := (relief - ridges(x+step, y+step/3, 6, seed)) / step * math.Copysign(1, v.sunAcross-0.5)
	light := ramp(-1.6, 1.8, facing)
	if r.trees > 0 {
		light = raster.Unit(0.6*light + 1.1*(fractal(across*5/r.trees, up*2.5/r.trees, endless, 3, seed)-0.35))
	}
	c := v.shade[k].toward(v.lit[k], light)
	if k == 0 {
		c = c.toward(v.snow.toward(v.shade[k], 0.6*(1-light)), ramp(0.33, 0.36, up+0.2*relief))
	}
	return c.toward(v.haze, r.haze*(1-0.85*ramp(0, 0.7*r.relief+r.base, up)))
}

func (v *view) sky(across, up float64) color {
	c := v.horizon.toward(v.air, ramp(0.1, 0.5, up)).toward(v.zenith, ramp(0.3, 0.78, up))
	fromSun := math.Hypot(across-v.sunAcross*v.aspect, up-v.sunHeight)
	glow := 1 / (1 + 45*fromSun*fromSun)
	c = c.toward(v.glow, 0.9*glow).toward(hex(0xfffbe8), ramp(0.03, 0.016, fromSun))

	distance := 1 / (up + 0.12) // of a flat layer of cloud
	x, y := (across-v.aspect/2)*distance*1.7+20, distance*3.2
	cloud := fractal(x, y, endless, 7, v.seed+50)
	if cloud < 0.5 {
		return c
	}
	underside := ramp(-0.1, 0.16, fractal(x+0.04, y-0.2, endless, 4, v.seed+50)-cloud+0.7*(cloud-0.58))
	lit := v.cloudLit.toward(v.cloudShade, underside).toward(v.glow, 0.8*glow)
	return c.toward(lit, 0.95*ramp(0.5, 0.66, cloud)*ramp(0.1, 0.36, up))
}

// lake mirrors the scenery, less so toward the viewer, and with ripples.
func (v *view) lake(x int, down float64) color {
	distance := 1 / (down + 0.04)
	across := ((float64(x)+0.5)*v.pixel - v.aspect/2) * distance
	ripple := fractal(across*3+100, distance*16, endless, 3, v.seed+70) - 0.5
	column := min(max(x+int(ripple*down*0.04/v.pixel), 0), len(v.skylines)-1)
	mirrored := v.scenery(column, math.Abs(down*1.1+ripple*(0.004+0.16*down)))
	c := mirrored.toward(v.deepWater, raster.Unit(0.22+down*(1.3+1.2*ripple)))
	breeze := ramp(0.55, 0.8, fractal(across*0.15+100, distance*1.1, endless, 3, v.seed+80))
	return c.toward(v.haze, 0.2*breeze+0.4*ramp(0.007, 0, down))
}
