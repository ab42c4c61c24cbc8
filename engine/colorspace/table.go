package colorspace

// Table converts the colors of a device that no matrix describes, such as a printing press, to a standard space.
type Table struct {
	Space  *Space // of the results: sRGB for CMYK; for RGB, the smallest standard space that holds the device's gamut
	steps  int
	stride []int        // of each channel, in nodes
	nodes  [][3]float32 // Lab, in which interpolation is even and nothing is clipped
}

func newTable(xyz device, channels int) *Table {
	t := &Table{Space: SRGB(), steps: 32}
	if channels == 4 {
		t.steps = 16
	}
	count := 1
	for range channels {
		t.stride, count = append(t.stride, count), count*(t.steps+1)
	}
	t.nodes = make([][3]float32, count)
	for i := range t.nodes {
		var color [4]float64
		for c, stride := range t.stride {
			color[c] = float64(i/stride%(t.steps+1)) / float64(t.steps)
		}
		lab := LabFromXYZ(xyz(color))
		t.nodes[i] = [3]float32{float32(lab[0]), float32(lab[1]), float32(lab[2])}
	}
	if channels == 3 {
		for _, standard := range []func() *Space{SRGB, DisplayP3, AdobeRGB, Rec2020} {
			if t.Space = standard(); t.fits() {
				break
			}
		}
	}
	return t
}

func (t *Table) fits() bool {
	const slack = 0.02
	for _, node := range t.nodes {
		if light := t.light(node); min(light[0], light[1], light[2]) < -slack {
			return false
		}
	}
	return true
}

func (t *Table) light(lab [3]float32) [3]float64 {
	return t.Space.RGBFromXYZ.Apply(XYZFromLab(Lab{float64(lab[0]), float64(lab[1]), float64(lab[2])}))
}

// Apply converts a plane for each channel, of values in [0, 1], and leaves encoded RGB in the first three.
func (t *Table) Apply(planes [][]float32) {
	for x := range planes[0] {
		// The simplex around a color is walked along the axes, in order of falling fraction.
		var fractions [5]float32
		var strides [5]int
		at := 0
		for c, stride := range t.stride {
			v := planes[c][x] * float32(t.steps)
			cell := min(int(v), t.steps-1)
			at += cell * stride
			fraction, i := v-float32(cell), c
			for ; i > 0 && fractions[i-1] < fraction; i-- {
				fractions[i], strides[i] = fractions[i-1], strides[i-1]
			}
			fractions[i], strides[i] = fraction, stride
		}
		var l, a, b float32
		before := float32(1)
		for i, fraction := range fractions[:len(t.stride)+1] {
			node, weight := &t.nodes[at], before-fraction
			l, a, b = l+weight*node[0], a+weight*node[1], b+weight*node[2]
			at, before = at+strides[i], fraction
		}
		light := t.light([3]float32{l, a, b})
		planes[0][x], planes[1][x], planes[2][x] = float32(light[0]), float32(light[1]), float32(light[2])
	}
	for c, curve := range t.Space.Curves {
		curve.EncodedRow(planes[c])
	}
}
