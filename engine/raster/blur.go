package raster

import (
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
)

// Blur is a plane of the given width under a Gaussian filter. The pixels at its edges repeat outward.
func Blur(plane []float32, width int, sigma float64) []float32 {
	radius := int(3 * sigma)
	taps, total := make([]float32, 2*radius+1), float32(0)
	for i := range taps {
		taps[i] = float32(math.Exp(-float64((i-radius)*(i-radius)) / (2 * sigma * sigma)))
		total += taps[i]
	}
	for i := range taps {
		taps[i] /= total
	}
	out, height := make([]float32, len(plane)), len(plane)/width
	parallel.Chunks(height, 32, func(_, lo, hi int) {
		line, across, down := make([]float32, width+2*radius), make([]int, len(taps)), make([]int, len(taps))
		for y := lo; y < hi; y++ {
			for i := range taps {
				across[i], down[i] = i, min(max(y+i-radius, 0), height-1)*width
			}
			kernel.Multiply(line[radius:], 0, taps, kernel.Rows{Values: plane, Starts: down, Width: width})
			for i := range radius {
				line[i], line[radius+width+i] = line[radius], line[radius+width-1]
			}
			kernel.Multiply(out[y*width:], 0, taps, kernel.Rows{Values: line, Starts: across, Width: width})
		}
	})
	return out
}
