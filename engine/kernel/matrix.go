package kernel

//go:generate go run ./gen matrix

// Rows is a matrix whose rows start anywhere in one slice, and may overlap. With the starts of a pixel's neighbors,
// a product with it is a convolution that copies nothing.
type Rows struct {
	Values []float32
	Starts []int // at least one, and none negative
	Width  int
}

// Multiply sets c[i*stride+x] to the sum over k of a[i*len(b.Starts)+k] * b.Values[b.Starts[k]+x], for each row i of a
// and each x below b.Width. It is quickest when a has a multiple of 3 rows and b a multiple of 32 columns.
func Multiply(c []float32, stride int, a []float32, b Rows) { multiply(c, stride, a, b, 0) }

// MultiplyAdd is Multiply that adds to c.
func MultiplyAdd(c []float32, stride int, a []float32, b Rows) { multiply(c, stride, a, b, 1) }

// AddScaled adds scale times src to dst.
func AddScaled(dst []float32, scale float32, src []float32) {
	MultiplyAdd(dst, 0, []float32{scale}, Rows{Values: src, Starts: []int{0}, Width: len(src)})
}

func multiply(c []float32, stride int, a []float32, b Rows, add int) {
	depth := len(b.Starts)
	height := len(a) / depth
	if height == 0 || b.Width <= 0 {
		return
	}
	if !useAVX2 {
		multiplyGo(c, stride, a, b, add)
		return
	}
	_, _ = c[(height-1)*stride], c[(height-1)*stride+b.Width-1]
	inside := b.Values[b.Width-1:]
	for _, start := range b.Starts {
		_ = inside[start]
	}
	for i := 0; i < height; i += 3 {
		out, weights := &c[i*stride], &a[i*depth]
		switch height - i {
		case 1:
			multiply1AVX2(out, stride, weights, &b.Values[0], &b.Starts[0], depth, b.Width, add)
		case 2:
			multiply2AVX2(out, stride, weights, &b.Values[0], &b.Starts[0], depth, b.Width, add)
		default:
			multiply3AVX2(out, stride, weights, &b.Values[0], &b.Starts[0], depth, b.Width, add)
		}
	}
}

func multiplyGo(c []float32, stride int, a []float32, b Rows, add int) {
	depth := len(b.Starts)
	for i := range len(a) / depth {
		out := c[i*stride:][:b.Width]
		if add == 0 {
			clear(out)
		}
		weights, k := a[i*depth:][:depth], 0
		row := func(k int) []float32 { return b.Values[b.Starts[k]:][:len(out)] }
		for ; k+4 <= depth; k += 4 {
			w0, w1, w2, w3 := weights[k], weights[k+1], weights[k+2], weights[k+3]
			r0, r1, r2, r3 := row(k), row(k+1), row(k+2), row(k+3)
			for x := range out {
				out[x] += w0*r0[x] + w1*r1[x] + w2*r2[x] + w3*r3[x]
			}
		}
		for ; k < depth; k++ {
			for x, v := range row(k) {
				out[x] += weights[k] * v
			}
		}
	}
}
