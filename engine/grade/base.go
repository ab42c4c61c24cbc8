package grade

import (
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
	"monge/engine/raster"
)

// calmChannel is the base's fourth plane.
const calmChannel = 3

// newBase estimates a picture without its noise. It gives the local mean of each color, and calm: near 1 where the picture
// strays from that mean by no more than noise would, and near 0 at edges and in texture. Where even the mean is nearly
// flat it is smoothed further, which irons out the steps of 8-bit gradients and the blocks of JPEG.
func newBase(picture *raster.Planes) *raster.Planes {
	const level = 1.0 / 255
	var alpha []float32
	if len(picture.Channel) > 3 {
		alpha = picture.Channel[3]
	}
	near, calm := localMean(picture, alpha, tune("s1", 1.5), float32(tune("e1", 7)*level))
	far, flat := localMean(near, alpha, tune("s2", 4), float32(tune("e2", 1.5)*level))
	parallel.For(3, func(_, c int) {
		mean := near.Channel[c]
		for i, wider := range far.Channel[c] {
			mean[i] += flat[i] * (wider - mean[i])
		}
	})
	near.Channel = append(near.Channel, calm)
	return near
}

// localMean blurs a picture's colors, and says how calm they are against a threshold on their distance from the blur.
func localMean(picture *raster.Planes, alpha []float32, sigma float64, threshold float32) (mean *raster.Planes, calm []float32) {
	blur := newBlur(picture.Width, picture.Height, alpha, sigma)
	mean = raster.NewPlanes(picture.Width, picture.Height, 3)
	for c, plane := range mean.Channel {
		blur.apply(plane, picture.Channel[c])
	}
	energy, calm := make([]float32, len(mean.Channel[0])), make([]float32, len(mean.Channel[0]))
	parallel.Chunks(len(energy), 1<<14, func(_, lo, hi int) {
		sum := energy[lo:hi]
		for c, plane := range mean.Channel {
			from, to := picture.Channel[c][lo:hi], plane[lo:hi]
			for i := range sum {
				sum[i] += (from[i] - to[i]) * (from[i] - to[i])
			}
		}
	})
	blur.apply(calm, energy)
	limit := threshold * threshold
	parallel.Chunks(len(calm), 1<<14, func(_, lo, hi int) {
		for i, v := range calm[lo:hi] {
			calm[lo+i] = limit * limit / (limit*limit + v*v)
		}
	})
	return mean, calm
}

// blur is a Gaussian filter in which pixels count by their alpha.
type blur struct {
	width, height int
	taps          []float32
	alpha, cover  []float32 // cover is the blurred alpha
}

func newBlur(width, height int, alpha []float32, sigma float64) *blur {
	radius := int(2.5 * sigma)
	b, total := &blur{width: width, height: height, taps: make([]float32, 2*radius+1), alpha: alpha}, float32(0)
	for i := range b.taps {
		b.taps[i] = float32(math.Exp(-float64((i-radius)*(i-radius)) / (2 * sigma * sigma)))
		total += b.taps[i]
	}
	for i := range b.taps {
		b.taps[i] /= total
	}
	if alpha != nil {
		b.cover = make([]float32, len(alpha))
		b.convolve(b.cover, alpha)
	}
	return b
}

func (b *blur) apply(out, in []float32) {
	if b.alpha == nil {
		b.convolve(out, in)
		return
	}
	weighed := make([]float32, len(in))
	for i, alpha := range b.alpha {
		weighed[i] = alpha * in[i]
	}
	b.convolve(out, weighed)
	for i, cover := range b.cover {
		out[i] /= cover + 1e-12
	}
}

func (b *blur) convolve(out, in []float32) {
	radius := len(b.taps) / 2
	parallel.Chunks(b.height, 32, func(_, lo, hi int) {
		line, across, down := make([]float32, b.width+2*radius), make([]int, len(b.taps)), make([]int, len(b.taps))
		for y := lo; y < hi; y++ {
			for i := range b.taps {
				across[i], down[i] = i, min(max(y+i-radius, 0), b.height-1)*b.width
			}
			kernel.Multiply(line[radius:], 0, b.taps, kernel.Rows{Values: in, Starts: down, Width: b.width})
			for i := range radius {
				line[i], line[radius+b.width+i] = line[radius], line[radius+b.width-1]
			}
			kernel.Multiply(out[y*b.width:], 0, b.taps, kernel.Rows{Values: line, Starts: across, Width: b.width})
		}
	})
}
