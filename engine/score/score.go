// Package score measures how good a color transfer is, for tests and benchmarks. Pictures are planes of CIELAB.
package score

import (
	"math"
	"math/rand/v2"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/measure"
	"monge/engine/raster"
	"monge/engine/sliced"
)

// Figures describe a result.
type Figures struct {
	Distance  float64 // from the reference's colors; a pure shift reads as its ΔE
	Grain     float64 // the growth of noise, bands and blocks in the smoothest 30% of the picture; 1 is none
	Tear      float64 // the 99th percentile of how much soft gradients steepened; 1 is none
	Structure float64 // the local correlation of lightness with the image's; 1 is intact
}

// Of scores a result.
func Of(image, reference, result *raster.Planes) Figures {
	return Figures{sliced.Distance(Colors(result, nil), Colors(reference, nil)), grain(image, result), tear(image, result), structure(image, result)}
}

// Lab converts a picture, after rounding it to 8 bits as a file would.
func Lab(src raster.Source) *raster.Planes {
	format := src.Format()
	lab, row := raster.NewPlanes(format.Width, format.Height, 3), raster.NewRow(format.Channels(), format.Width)
	round := func(v float32) float32 { return float32(int(v*255+0.5)) / 255 }
	for y := range format.Height {
		src.ReadRow(0, y, row)
		for x := range format.Width {
			for c, v := range format.Space.LabFromRGB([3]float32{round(row[0][x]), round(row[1][x]), round(row[2][x])}) {
				lab.Channel[c][y*format.Width+x] = float32(v)
			}
		}
	}
	return lab
}

func colorAt(p *raster.Planes, i int) colorspace.Lab {
	return colorspace.Lab{float64(p.Channel[0][i]), float64(p.Channel[1][i]), float64(p.Channel[2][i])}
}

// Colors samples a picture, with weights or without.
func Colors(p *raster.Planes, weights []float32) measure.Measure {
	random, colors := rand.New(rand.NewPCG(1, 1)), measure.Measure{Dim: 3}
	for range 20000 {
		i, weight := random.IntN(p.Width*p.Height), 1.0
		if weights != nil {
			weight = float64(weights[i])
		}
		if color := colorAt(p, i); weight > 0 {
			colors.Add(weight, color[:]...)
		}
	}
	return colors
}

// DeltaE is the mean CIEDE2000 difference between two pictures of one size.
func DeltaE(a, b *raster.Planes) float64 {
	sum, count := 0.0, 0.0
	for i := 0; i < a.Width*a.Height; i += 1 + a.Width*a.Height/50021 {
		sum, count = sum+colorspace.DeltaE2000(colorAt(a, i), colorAt(b, i)), count+1
	}
	return sum / count
}

// each computes a plane from the pixels' indexes.
func each(p *raster.Planes, f func(i int) float32) []float32 {
	plane := make([]float32, p.Width*p.Height)
	for i := range plane {
		plane[i] = f(i)
	}
	return plane
}

func root(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }

func quantile(values []float32, q float64) float32 {
	var some []float32
	for i := 0; i < len(values); i += 1 + len(values)/50021 {
		some = append(some, values[i])
	}
	slices.Sort(some)
	return some[int(q*float64(len(some)))]
}

// energy sums, over the channels, what f makes of each and of its blur.
func energy(p *raster.Planes, sigma float64, f func(plane, blurred []float32, i int) float32) []float32 {
	sum := make([]float32, p.Width*p.Height)
	for _, plane := range p.Channel {
		blurred := raster.Blur(plane, p.Width, sigma)
		for i := range sum {
			sum[i] += f(plane, blurred, i)
		}
	}
	return sum
}

func grain(image, result *raster.Planes) float64 {
	const unseen = 0.04
	detail := func(plane, blurred []float32, i int) float32 {
		return (plane[i] - blurred[i]) * (plane[i] - blurred[i])
	}
	before, after := energy(image, 1.5, detail), energy(result, 1.5, detail)
	busy := raster.Blur(each(image, func(i int) float32 { return root(before[i]) }), image.Width, 2)
	limit := quantile(busy, 0.3)
	var sumBefore, sumAfter float64
	for i, v := range busy {
		if v <= limit {
			sumBefore, sumAfter = sumBefore+float64(before[i])+unseen, sumAfter+float64(after[i])+unseen
		}
	}
	return math.Sqrt(sumAfter / sumBefore)
}

func tear(image, result *raster.Planes) float64 {
	const unseen = 0.15
	width := image.Width
	slope := func(_, blurred []float32, i int) float32 {
		if i%width == width-1 || i+width >= len(blurred) {
			return 0
		}
		across, down := blurred[i+1]-blurred[i], blurred[i+width]-blurred[i]
		return across*across + down*down
	}
	before, after := energy(image, 4, slope), energy(result, 4, slope)
	return float64(quantile(each(image, func(i int) float32 { return (root(after[i]) + unseen) / (root(before[i]) + unseen) }), 0.99))
}

// structure is the third term of SSIM.
func structure(image, result *raster.Planes) float64 {
	const unseen = 0.5
	a, b := image.Channel[0], result.Channel[0]
	local := func(f func(i int) float32) []float32 { return raster.Blur(each(image, f), image.Width, 1.5) }
	meanA, meanB := raster.Blur(a, image.Width, 1.5), raster.Blur(b, image.Width, 1.5)
	aa, bb := local(func(i int) float32 { return a[i] * a[i] }), local(func(i int) float32 { return b[i] * b[i] })
	sum := 0.0
	for i, ab := range local(func(i int) float32 { return a[i] * b[i] }) {
		spread := root(aa[i]-meanA[i]*meanA[i]) * root(bb[i]-meanB[i]*meanB[i])
		sum += float64((ab - meanA[i]*meanB[i] + unseen) / (spread + unseen))
	}
	return sum / float64(len(a))
}
