package kernel

//go:generate go run ./gen grade

// The functions of this file take planes of one length, which must be a multiple of Lanes.

// Lanes is the number of values in a vector.
const Lanes = 8

// Padded rounds a length up to whole vectors.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// vectorized reports whether there is work for the vector code, after checking that it would stay inside the planes.
func vectorized(planes [][]float32, n int) bool {
	for _, plane := range planes {
		if len(plane) < n || n%Lanes != 0 {
			panic("kernel: planes must hold equally many whole vectors")
		}
	}
	return useAVX2 && n > 0
}

// Bump sets out to 1 / (1 + r²), where r is each point's distance from a center after scaling each axis.
func Bump(out []float32, at [3][]float32, center, scale [3]float32) {
	if planes := [...][]float32{out, at[0], at[1], at[2]}; vectorized(planes[:], len(out)) {
		bumpAVX2(&planes[0], len(out), center[0], center[1], center[2], scale[0], scale[1], scale[2])
		return
	}
	for x := range out {
		d0, d1, d2 := (at[0][x]-center[0])*scale[0], (at[1][x]-center[1])*scale[1], (at[2][x]-center[2])*scale[2]
		out[x] = 1 / (1 + d0*d0 + d1*d1 + d2*d2)
	}
}

// Stretch interpolates src linearly at positions that never fall and are not negative.
// Src must extend Lanes + 1 values past the last position. It is quickest when positions are at most 1 apart.
func Stretch(out, src, positions []float32) {
	if planes := [...][]float32{out, positions}; vectorized(planes[:], len(out)) && closeTogether(positions[:len(out)], len(src)) {
		stretchAVX2(&planes[0], len(out), &src[0])
		return
	}
	for x := range out {
		i := int(positions[x])
		out[x] = src[i] + (positions[x]-float32(i))*(src[i+1]-src[i])
	}
}

// closeTogether reports whether each vector of positions can be served by one vector of a source.
func closeTogether(positions []float32, length int) bool {
	for x := 0; x < len(positions); x += Lanes {
		first := int(positions[x])
		if first < 0 || first+Lanes >= length || int(positions[x+Lanes-1])-first >= Lanes {
			return false
		}
	}
	return true
}

// SeparateNoise replaces the local mean of each pixel with the pixel less its noise. With d the pixel less the mean, noise is
// d · calm · limit / (limit + |d|²), so what stands out is no noise. It replaces calm with |d|².
func SeparateNoise(pixels, mean [3][]float32, calm []float32, limit float32) {
	if planes := [...][]float32{pixels[0], pixels[1], pixels[2], mean[0], mean[1], mean[2], calm}; vectorized(planes[:], len(calm)) {
		separateNoiseAVX2(&planes[0], len(calm), limit)
		return
	}
	for x := range calm {
		d0, d1, d2 := pixels[0][x]-mean[0][x], pixels[1][x]-mean[1][x], pixels[2][x]-mean[2][x]
		energy := d0*d0 + d1*d1 + d2*d2
		noise := calm[x] * limit / (limit + energy)
		mean[0][x], mean[1][x], mean[2][x], calm[x] = pixels[0][x]-noise*d0, pixels[1][x]-noise*d1, pixels[2][x]-noise*d2, energy
	}
}

// AddChange adds strength · weight · (change + noiseGain · (pixel - clean)) to out.
func AddChange(out, pixel, clean, change, noiseGain, weight []float32, strength float32) {
	if planes := [...][]float32{out, pixel, clean, change, noiseGain, weight}; vectorized(planes[:], len(out)) {
		addChangeAVX2(&planes[0], len(out), strength)
		return
	}
	for x := range out {
		out[x] += strength * weight[x] * (change[x] + noiseGain[x]*(pixel[x]-clean[x]))
	}
}

// FinishChange adds dither to each channel, and holds it to [0, 1]. The dither's amplitude is min(1, wake · energy,
// 2 - fade · energy), or 0 if that is negative.
func FinishChange(pixels [3][]float32, energy, dither []float32, wake, fade float32) {
	if planes := [...][]float32{pixels[0], pixels[1], pixels[2], energy, dither}; vectorized(planes[:], len(energy)) {
		finishChangeAVX2(&planes[0], len(energy), wake, fade)
		return
	}
	for _, plane := range pixels {
		for x := range energy {
			plane[x] = min(max(plane[x]+dither[x]*max(0, min(1, wake*energy[x], 2-fade*energy[x])), 0), 1)
		}
	}
}
