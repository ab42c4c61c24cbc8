package plot

import (
	"image"
	"image/color"
	"math"
)

const bins = 48

// Histogram draws the red, green and blue histograms over each other; where all three meet is gray.
// Heights are square roots, so that a large flat area doesn't flatten the rest.
func Histogram(size image.Point, samples []color.RGBA) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: size})
	var counts [3][bins + 1]float64
	most := 1.0
	for _, c := range samples {
		for channel, value := range [3]uint8{c.R, c.G, c.B} {
			at := float64(value) * (bins - 1) / 255
			bin := int(at)
			counts[channel][bin] += 1 - (at - float64(bin))
			counts[channel][bin+1] += at - float64(bin)
			most = max(most, counts[channel][bin], counts[channel][bin+1])
		}
	}
	for x := range size.X {
		at := float64(x) * (bins - 1) / float64(max(1, size.X-1))
		bin := int(at)
		var heights [3]float64
		for channel := range heights {
			count := counts[channel][bin] + (at-float64(bin))*(counts[channel][bin+1]-counts[channel][bin])
			heights[channel] = 0.92 * float64(size.Y) * math.Sqrt(count/most)
		}
		for y := range size.Y {
			cover := func(channel int) float64 { return min(max(heights[channel]-float64(size.Y-1-y), 0), 1) }
			alpha := max(cover(0), cover(1), cover(2))
			level := func(channel int) uint8 { return uint8(75*alpha + 115*cover(channel)) }
			out.SetRGBA(x, y, color.RGBA{level(0), level(1), level(2), uint8(255 * alpha)})
		}
	}
	return out
}
