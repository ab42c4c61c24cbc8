package kernel

//go:generate go run ./gen samples

// Sample says where an unsigned integer lies among interleaved pixels.
type Sample struct {
	Step      int // bytes from one pixel to the next, at most 8
	High, Low int // the places of its two bytes in a pixel; an 8-bit sample gives the same place twice
}

// overreach is how many bytes the vector code touches from the start of a pair of pixels.
const overreach = 16

// vectorPixels is how many of n pixels the vector code can take without leaving a slice of the given length.
func vectorPixels(n, step, length int) int {
	if !useAVX2 || length < overreach {
		return 0
	}
	return min(n, (length-overreach)/step+2) &^ 7
}

// UnpackSamples fills dst with one sample of each pixel of src, scaled to [0, 1].
func UnpackSamples(dst []float32, src []byte, sample Sample) {
	done := vectorPixels(len(dst), sample.Step, len(src))
	if done > 0 {
		// A byte shuffle that widens the samples of two pixels to 32 bits each.
		first := 0x8080_0000 | uint64(sample.High)<<8 | uint64(sample.Low)
		second := first + uint64(sample.Step)*0x0101
		unpackSamplesAVX2(&dst[0], &src[0], done, sample.Step, first|second<<32)
	}
	for x := done; x < len(dst); x++ {
		dst[x] = float32(int(src[x*sample.Step+sample.High])<<8|int(src[x*sample.Step+sample.Low])) / 0xffff
	}
}

// PackSamples clips and rounds planes of equal length into pixels of up to four channels, each of one or two bytes,
// high byte first. A fourth channel without a plane is full.
func PackSamples(dst []byte, planes [][]float32, channels, bytes int) {
	n, step, full := len(planes[0]), channels*bytes, float32(int(1)<<(8*bytes)-1)
	dst = dst[:n*step]
	done := vectorPixels(n, step, len(dst))
	if done > 0 {
		var starts [4]*float32
		for c := range starts {
			starts[c] = &planes[min(c, len(planes)-1)][:n][0]
		}
		var shuffle [16]byte // from two pixels of four 16-bit channels
		for i := range 2 * step {
			pixel, at := i/step, i%step
			shuffle[i] = byte(8*pixel + 2*(at/bytes) + bytes - 1 - at%bytes)
		}
		padding := uint32(0)
		if len(planes) < 4 {
			padding = 0xffff_0000
		}
		packSamplesAVX2(&dst[0], &starts, done, step, &shuffle, full, padding)
	}
	for c := range channels {
		for x := done; x < n; x++ {
			v := int(full)
			if c < len(planes) {
				v = int(clipUnit(planes[c][x])*full + 0.5)
			}
			at := x*step + c*bytes
			dst[at], dst[at+bytes-1] = byte(v>>8), byte(v)
		}
	}
}

// clipUnit reads NaN as 0.
func clipUnit(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// PaethResiduals is PNG's Paeth filter on a row of pixels of step bytes, given the row above.
func PaethResiduals(dst, row, above []byte, step int) {
	dst, above = dst[:len(row)], above[:len(row)]
	for i := range step {
		dst[i] = row[i] - above[i]
	}
	done := step
	if n := (len(row) - step) &^ 15; useAVX2 && n > 0 {
		paethResidualsAVX2(&dst[step], &row[0], &above[0], n, step)
		done += n
	}
	distance := func(v int) int { return max(v, -v) }
	for i := done; i < len(row); i++ {
		left, up, corner := int(row[i-step]), int(above[i]), int(above[i-step])
		fromLeft, fromUp, fromCorner := distance(up-corner), distance(left-corner), distance(left+up-2*corner)
		guess := corner
		if fromUp <= fromCorner {
			guess = up
		}
		if fromLeft <= min(fromUp, fromCorner) {
			guess = left
		}
		dst[i] = row[i] - byte(guess)
	}
}
