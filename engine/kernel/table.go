package kernel

//go:generate go run ./gen table

// Table is a function on the unit cube, sampled on a lattice. It has four values at each node.
type Table struct {
	Size  int       // nodes along each axis, from 2 to 256
	Nodes []float32 // the first coordinate runs fastest
}

// NewTable allocates a table of zeros.
func NewTable(size int) *Table { return &Table{Size: size, Nodes: make([]float32, 4*size*size*size)} }

// LookUp interpolates tetrahedrally at len(at[0]) points, which it first holds to the cube. Out may be the same planes as at.
func (t *Table) LookUp(out [4][]float32, at [3][]float32) {
	planes := [...][]float32{out[0], out[1], out[2], out[3], at[0], at[1], at[2]}
	_ = t.Nodes[4*t.Size*t.Size*t.Size-1]
	whole := len(at[0]) &^ 7
	if !useAVX2 {
		t.lookUpGo(out, at)
		return
	}
	if vectorized(planes[:], whole) {
		lookUpAVX2(&planes[0], whole, &t.Nodes[0], float32(t.Size))
	}
	if whole == len(at[0]) {
		return
	}
	// The last points take the same path, so that a value does not depend on its place in the row.
	var tail [len(planes)][8]float32
	for p := range planes {
		copy(tail[p][:], planes[p][whole:len(at[0])])
		planes[p] = tail[p][:]
	}
	lookUpAVX2(&planes[0], 8, &t.Nodes[0], float32(t.Size))
	for c := range out {
		copy(out[c][whole:len(at[0])], tail[c][:])
	}
}

func (t *Table) lookUpGo(out [4][]float32, at [3][]float32) {
	type axis struct {
		part   float32
		stride int
	}
	locate := func(v float32, stride int) (int, axis) {
		if !(v > 0) {
			v = 0
		}
		v = min(v, 1) * float32(t.Size-1)
		cell := min(int(v), t.Size-2)
		return cell * stride, axis{v - float32(cell), stride}
	}
	for x := range at[0] {
		i, high := locate(at[0][x], 4)
		j, middle := locate(at[1][x], 4*t.Size)
		k, low := locate(at[2][x], 4*t.Size*t.Size)
		if high.part < middle.part {
			high, middle = middle, high
		}
		if middle.part < low.part {
			middle, low = low, middle
		}
		if high.part < middle.part {
			high, middle = middle, high
		}
		n0 := t.Nodes[i+j+k:]
		n1 := n0[high.stride:]
		n2 := n1[middle.stride:]
		n3 := n2[low.stride:]
		for c := range out {
			out[c][x] = (1-high.part)*n0[c] + (high.part-middle.part)*n1[c] + (middle.part-low.part)*n2[c] + low.part*n3[c]
		}
	}
}
