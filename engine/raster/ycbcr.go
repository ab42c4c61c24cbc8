package raster

import (
	"image"

	"monge/engine/colorspace"
	"monge/engine/kernel"
)

// YCbCr says how 8-bit luma and chroma stand for RGB.
type YCbCr struct {
	Red, Blue float32 // their weights in luma
	Limited   bool    // whether black is 16 and white 235, as in video
}

// JFIF is the YCbCr of JPEG files.
var JFIF = YCbCr{Red: 0.299, Blue: 0.114}

const neutralChroma = float32(128) / 255

// rgbFromYCbCr expects chroma that is centered on zero, so that gray stays exactly gray.
func (e YCbCr) rgbFromYCbCr() [3][4]float32 {
	luma, black, chroma := float32(1), float32(0), float32(2)
	if e.Limited {
		luma, black, chroma = 255.0/219, -16.0/219, 2*255.0/224
	}
	red, blue, green := chroma*(1-e.Red), chroma*(1-e.Blue), 1-e.Red-e.Blue
	return [3][4]float32{{luma, 0, red, black}, {luma, -blue * e.Blue / green, -red * e.Red / green, black}, {luma, blue, 0, black}}
}

// chroma is the Cb and Cr planes of a picture, in which one sample may serve several pixels.
type chroma struct {
	planes [2]*Pixels
	factor image.Point // pixels to a sample
	phase  image.Point // where in its sample the first pixel lies
	matrix [3][4]float32
}

var chromaFactors = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
}

// FromYCbCr is FromImage for any encoding of luma and chroma.
func FromYCbCr(img *image.YCbCr, encoding YCbCr, space *colorspace.Space) *Image {
	size, factor, plane := img.Rect.Size(), chromaFactors[img.SubsampleRatio], Packing{Channels: 1, Depth: 8}
	c := &chroma{factor: factor, phase: image.Pt(img.Rect.Min.X%factor.X, img.Rect.Min.Y%factor.Y), matrix: encoding.rgbFromYCbCr()}
	for i, pix := range [][]byte{img.Cb, img.Cr} {
		c.planes[i] = &Pixels{pix, img.CStride, (c.phase.X+size.X-1)/factor.X + 1, (c.phase.Y+size.Y-1)/factor.Y + 1, plane}
	}
	m := FromPixels(&Pixels{img.Y, img.YStride, size.X, size.Y, plane}, space)
	m.chroma, m.format.Gray = c, false
	return m
}

// colorRow turns a row whose first plane is luma into RGB.
// Halved chroma is interpolated, as other viewers do; the rare quartered kind is repeated.
func (c *chroma) colorRow(x, y int, row Row) {
	x, y = x+c.phase.X, y+c.phase.Y
	width := len(row[0])
	room := Borrow(3, width+6)
	defer room.Release()
	for i, plane := range c.planes {
		out := row[1+i]
		switch c.factor.X {
		case 1:
			c.samples(out, room.Row[1], plane, x, y)
		case 2:
			// Doubling starts at the second pixel of a sample. Beyond the plane's ends, its edge repeats.
			first, last := (x-1)>>1, (x+width)>>1
			samples := room.Row[0][:max(last-first+1, 2)]
			lo, hi := max(-first, 0), min(len(samples), plane.Width-first)
			c.samples(samples[lo:hi], room.Row[1], plane, first+lo, y)
			samples[0], samples[len(samples)-1] = samples[lo], samples[hi-1]
			kernel.DoubleRow(room.Row[2], samples)
			copy(out, room.Row[2][(x-1)&1:])
		default:
			first := x / c.factor.X
			samples := room.Row[0][:(x+width-1)/c.factor.X-first+1]
			c.samples(samples, room.Row[1], plane, first, y)
			for j := range out {
				out[j] = samples[(x+j)/c.factor.X-first]
			}
		}
	}
	kernel.MixRows(row[0], row[1], row[2], &c.matrix)
}

// samples reads a plane from sample x rightward, at the height of pixel row y, centered on zero.
func (c *chroma) samples(out, spare []float32, plane *Pixels, x, y int) {
	near := y / c.factor.Y
	plane.unpackChannel(out, plane.At(x, near), 0)
	far, share := out, float32(0)
	if c.factor.Y == 2 {
		far, share = spare[:len(out)], 0.25
		plane.unpackChannel(far, plane.At(x, min(max(near+2*(y%2)-1, 0), plane.Height-1)), 0)
	}
	kernel.BlendRows(out, far, 1-share, share, -neutralChroma)
}
