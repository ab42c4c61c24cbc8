package viewer

import (
	"image"
	"math"

	"monge/ui/editor"
)

const (
	mostZoom    = 32
	mostFitZoom = 4 // a thumbnail is not blown up to fill the window
)

// Point is a place on a picture, as fractions of its width and height.
type Point = [2]float64

// camera places a picture in a port. It counts the screen's own pixels, so that at 100% none is resampled.
type camera struct {
	picture, port image.Point
	margin        int     // around a picture that fits
	zoom          float64 // screen pixels for one of the picture's; 0 fits it to the port
	center        Point   // what is in the middle of the port while zoom is set
}

func (c *camera) fitZoom() float64 {
	room := func(port int) float64 { return float64(max(1, port-2*c.margin)) }
	return min(room(c.port.X)/float64(c.picture.X), room(c.port.Y)/float64(c.picture.Y), mostFitZoom)
}

func (c *camera) scale() float64 {
	if c.zoom == 0 {
		return c.fitZoom()
	}
	return c.zoom
}

// box is where the whole picture lies in the port. It is centered where it is smaller, and leaves no gap where it is larger.
func (c *camera) box() image.Rectangle {
	span := func(picture, port int, center float64) (int, int) {
		size := max(1, int(math.Round(float64(picture)*c.scale())))
		start := (port - size) / 2
		if size > port {
			start = min(max(int(math.Round(float64(port)/2-center*float64(size))), port-size), 0)
		}
		return start, start + size
	}
	left, right := span(c.picture.X, c.port.X, c.center[0])
	top, bottom := span(c.picture.Y, c.port.Y, c.center[1])
	return image.Rect(left, top, right, bottom)
}

// pointAt is what lies under a position in the port.
func (c *camera) pointAt(x, y float64) Point {
	box := c.box()
	return Point{(x - float64(box.Min.X)) / float64(box.Dx()), (y - float64(box.Min.Y)) / float64(box.Dy())}
}

// positionOf is the inverse of pointAt.
func (c *camera) positionOf(p Point) (x, y float64) {
	box := c.box()
	return float64(box.Min.X) + p[0]*float64(box.Dx()), float64(box.Min.Y) + p[1]*float64(box.Dy())
}

// pin moves the picture so that p lies under a position, as far as its edges allow.
func (c *camera) pin(p Point, x, y float64) {
	size := c.box().Size()
	c.center = Point{p[0] + (float64(c.port.X)/2-x)/float64(size.X), p[1] + (float64(c.port.Y)/2-y)/float64(size.Y)}
}

// zoomAt changes the zoom around a position. Zooming out ends at the fit, or at 100% if that is smaller.
func (c *camera) zoomAt(zoom, x, y float64) {
	p, fit := c.pointAt(x, y), c.fitZoom()
	c.zoom = min(max(zoom, min(fit, 1)), mostZoom)
	if c.zoom == fit && zoom != 1 {
		c.zoom = 0
	}
	c.pin(p, x, y)
}

// stepped is the zoom times a factor, except that it stops once at 100% and at the fit.
func (c *camera) stepped(factor float64) float64 {
	from, to := c.scale(), c.scale()*factor
	for _, stop := range []float64{1, c.fitZoom()} {
		if (from-stop)*(to-stop) < 0 {
			to = stop
		}
	}
	return to
}

// region is what must be rendered: the visible part, at the screen's resolution or at the picture's, whichever is less.
func (c *camera) region() editor.Region {
	box := c.box()
	size := box.Size()
	if c.scale() > 1 {
		size = c.picture
	}
	seen := box.Intersect(image.Rectangle{Max: c.port}).Sub(box.Min)
	return editor.Region{Size: size, Rect: image.Rect(
		seen.Min.X*size.X/box.Dx(), seen.Min.Y*size.Y/box.Dy(),
		(seen.Max.X*size.X+box.Dx()-1)/box.Dx(), (seen.Max.Y*size.Y+box.Dy()-1)/box.Dy())}
}

// place is where a region lies in the port, whatever the zoom that it was rendered for.
func (c *camera) place(r editor.Region) image.Rectangle {
	box := c.box()
	at := func(p image.Point) image.Point {
		return box.Min.Add(image.Pt((p.X*box.Dx()+r.Size.X/2)/r.Size.X, (p.Y*box.Dy()+r.Size.Y/2)/r.Size.Y))
	}
	return image.Rectangle{at(r.Rect.Min), at(r.Rect.Max)}
}
