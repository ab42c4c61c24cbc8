package label

import (
	"image"
	"sync"

	"monge/engine/raster"
)

type rgb [3]float32

func (p rgb) minus(q rgb) rgb   { return rgb{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }
func (p rgb) dot(q rgb) float32 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

// guide is the picture whose edges the borders follow.
type guide struct {
	width, height int
	r, g, b       []float32
	patches       func() *patches // built on first use
}

func newGuide(p *raster.Planes) *guide {
	g := &guide{width: p.Width, height: p.Height, r: p.Channel[0], g: p.Channel[0], b: p.Channel[0]}
	if len(p.Channel) >= 3 {
		g.g, g.b = p.Channel[1], p.Channel[2]
	}
	g.patches = sync.OnceValue(func() *patches { return newPatches(g) })
	return g
}

func (g *guide) bounds() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

func (g *guide) at(i int) rgb { return rgb{g.r[i], g.g[i], g.b[i]} }

// difference is the squared distance between the colors of two pixels.
func (g *guide) difference(i, j int) float32 {
	r, gr, b := g.r[i]-g.r[j], g.g[i]-g.g[j], g.b[i]-g.b[j]
	return r*r + gr*gr + b*b
}

// around is the square of pixels within a radius of one, clipped to some bounds.
func around(x, y, radius int, bounds image.Rectangle) image.Rectangle {
	return image.Rect(x-radius, y-radius, x+radius+1, y+radius+1).Intersect(bounds)
}

// regression fits values in a small window as a linear function of color, as a guided filter does.
// At an edge between two colors, that is how much of each a pixel holds.
type regression struct {
	window  image.Rectangle
	mean    rgb
	offsets [25]rgb // of each pixel from the mean, by rows
	inverse [3]rgb  // of the scatter matrix
}

// fit prepares for a window of at most 25 pixels. Color differences well under noise explain nothing.
func (r *regression) fit(g *guide, window image.Rectangle, noise float32) {
	r.window, r.mean = window, rgb{}
	n := 0
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for i := y*g.width + window.Min.X; i < y*g.width+window.Max.X; i++ {
			r.offsets[n] = g.at(i)
			r.mean = rgb{r.mean[0] + g.r[i], r.mean[1] + g.g[i], r.mean[2] + g.b[i]}
			n++
		}
	}
	count := float32(n)
	r.mean = rgb{r.mean[0] / count, r.mean[1] / count, r.mean[2] / count}
	ridge := float64(count * noise * noise)
	rr, gg, bb := ridge, ridge, ridge
	var rg, rb, gb float64
	for i := range n {
		r.offsets[i] = r.offsets[i].minus(r.mean)
		x, y, z := float64(r.offsets[i][0]), float64(r.offsets[i][1]), float64(r.offsets[i][2])
		rr, gg, bb, rg, rb, gb = rr+x*x, gg+y*y, bb+z*z, rg+x*y, rb+x*z, gb+y*z
	}
	xx, xy, xz := gg*bb-gb*gb, rb*gb-rg*bb, rg*gb-rb*gg
	scale := 1 / (rr*xx + rg*xy + rb*xz)
	row := func(x, y, z float64) rgb { return rgb{float32(x * scale), float32(y * scale), float32(z * scale)} }
	r.inverse = [3]rgb{row(xx, xy, xz), row(xy, rr*bb-rb*rb, rg*rb-rr*gb), row(xz, rg*rb-rr*gb, rr*gg-rg*rg)}
}

// solve gives the slope and the mean of a plane that covers the rectangle, which holds the window.
func (r *regression) solve(plane []float32, rect image.Rectangle) (slope rgb, mean float32) {
	var x, y, z float32
	n := 0
	for row := r.window.Min.Y; row < r.window.Max.Y; row++ {
		for _, v := range plane[(row-rect.Min.Y)*rect.Dx()+r.window.Min.X-rect.Min.X:][:r.window.Dx()] {
			offset := &r.offsets[n]
			x, y, z, mean = x+v*offset[0], y+v*offset[1], z+v*offset[2], mean+v
			n++
		}
	}
	along := rgb{x, y, z}
	return rgb{r.inverse[0].dot(along), r.inverse[1].dot(along), r.inverse[2].dot(along)}, mean / float32(n)
}
