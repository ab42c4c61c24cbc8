package grade

import (
	"monge/engine/parallel"
	"monge/engine/raster"
)

// calmChannel is the base's fourth plane.
const calmChannel = 3

// level is one step of an 8-bit channel.
const level = 1.0 / 255

// newBase estimates a picture without its noise. It gives the local mean of each color, and calm: near 1 where the picture
// strays from that mean by no more than noise would, and near 0 at edges and in texture. Where even the mean is nearly
// flat it is smoothed further, which irons out the steps of 8-bit gradients and the blocks of JPEG.
func newBase(picture *raster.Planes) *raster.Planes {
	var alpha []float32
	if len(picture.Channel) > 3 {
		alpha = picture.Channel[3]
	}
	near, calm := localMean(picture, alpha, 1.5, 12*level)
	far, flat := localMean(near, alpha, 4, 1.5*level)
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
	blur := newBlur(picture.Width, alpha, sigma)
	mean = &raster.Planes{Width: picture.Width, Height: picture.Height}
	for _, plane := range picture.Channel[:3] {
		mean.Channel = append(mean.Channel, blur.apply(plane))
	}
	energy := make([]float32, len(mean.Channel[0]))
	parallel.Chunks(len(energy), 1<<14, func(_, lo, hi int) {
		sum := energy[lo:hi]
		for c, plane := range mean.Channel {
			from, to := picture.Channel[c][lo:hi], plane[lo:hi]
			for i := range sum {
				sum[i] += (from[i] - to[i]) * (from[i] - to[i])
			}
		}
	})
	calm = blur.apply(energy)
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
	width        int
	sigma        float64
	alpha, cover []float32 // cover is the blurred alpha
}

func newBlur(width int, alpha []float32, sigma float64) *blur {
	b := &blur{width: width, sigma: sigma, alpha: alpha}
	if alpha != nil {
		b.cover = raster.Blur(alpha, width, sigma)
	}
	return b
}

func (b *blur) apply(plane []float32) []float32 {
	if b.alpha == nil {
		return raster.Blur(plane, b.width, b.sigma)
	}
	weighed := make([]float32, len(plane))
	for i, alpha := range b.alpha {
		weighed[i] = alpha * plane[i]
	}
	blurred := raster.Blur(weighed, b.width, b.sigma)
	for i, cover := range b.cover {
		blurred[i] /= cover + 1e-12
	}
	return blurred
}
