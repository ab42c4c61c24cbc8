package grade

import (
	"math"

	"monge/engine/colorspace"
	"monge/engine/kernel"
	"monge/engine/measure"
	"monge/engine/raster"
)

const (
	affineTerms = 4
	affineUnit  = 50 // the Lab distance that the linear terms count as 1
	toneBumps   = 12
	toneWidth   = 18
	colorBumps  = 112
)

// basis spans the smooth changes that a map can make: an affine part, a tone curve, and bumps among the image's colors.
// Far from those colors the bumps fade, and the affine part and the tone curve carry the look.
type basis struct {
	middle colorspace.Lab
	bumps  []bump
}

type bump struct{ center, scale [3]float32 }

func newBasis(centers measure.Measure) basis {
	middle := meanOf(centers)
	b := basis{middle: middle}
	for i := range toneBumps {
		b.bumps = append(b.bumps, bump{[3]float32{100 * float32(i) / (toneBumps - 1)}, [3]float32{1.0 / toneWidth}})
	}
	scale := float32(1 / max(8, 0.7*spread(centers)))
	for i := range centers.Len() {
		b.bumps = append(b.bumps, bump{narrow(colorspace.Lab(centers.Point(i))), [3]float32{scale, scale, scale}})
	}
	return b
}

// reach is how far from the middle, in a and b, the image's colors tell anything about the map.
func (b basis) reach() float64 {
	farthest := 0.0
	for _, bump := range b.bumps[toneBumps:] {
		farthest = max(farthest, math.Hypot(float64(bump.center[1])-b.middle[1], float64(bump.center[2])-b.middle[2]))
	}
	return 2*farthest + 10
}

// within eases a color's a and b toward a reach from the middle. With the change taken there, the gain that suits a
// dull picture levels off, instead of throwing vivid colors far out of the gamut.
func (b basis) within(lab colorspace.Lab, reach float64) colorspace.Lab {
	da, db := lab[1]-b.middle[1], lab[2]-b.middle[2]
	if far := math.Sqrt(da*da+db*db) / reach; far > 0.6 {
		scale := ease(far, 0.4) / far
		lab[1], lab[2] = b.middle[1]+scale*da, b.middle[2]+scale*db
	}
	return lab
}

func narrow(lab colorspace.Lab) [3]float32 {
	return [3]float32{float32(lab[0]), float32(lab[1]), float32(lab[2])}
}

func (b basis) size() int { return affineTerms + len(b.bumps) }

// evaluate fills one row of terms for each function, with its values at whole vectors of Lab colors.
func (b basis) evaluate(terms kernel.Rows, at raster.Row) {
	row := func(i int) []float32 { return terms.Values[terms.Starts[i]:][:len(at[0])] }
	constant := row(0)
	for c, plane := range at {
		linear, middle := row(1+c), float32(b.middle[c])
		for x, v := range plane {
			constant[x], linear[x] = 1, (v-middle)*(1.0/affineUnit)
		}
	}
	for i, bump := range b.bumps {
		kernel.Bump(row(affineTerms+i), [3][]float32(at), bump.center, bump.scale)
	}
}

// roughness is the matrix R for which cᵀRc measures how much the coefficients c bend a map: the norm that belongs to the
// bumps' shape. It is 0 for a shift and small for a linear map, so a direction in which no colors vary stays as it is.
func (b basis) roughness() []float64 {
	n := b.size()
	r := make([]float64, n*n)
	for i := 1; i < affineTerms; i++ {
		r[i*n+i] = 0.05
	}
	for i, p := range b.bumps {
		for j, q := range b.bumps {
			if (i < toneBumps) != (j < toneBumps) {
				continue
			}
			overlap := 1.0
			for c := range 3 {
				d := float64((p.center[c] - q.center[c]) * p.scale[c])
				overlap += d * d
			}
			r[(affineTerms+i)*n+affineTerms+j] = 1 / overlap
		}
		r[(affineTerms+i)*(n+1)] += 0.01 // close bumps must not cancel each other with huge coefficients
	}
	return r
}

// newMatrix allocates a dense matrix.
func newMatrix(height, width int) kernel.Rows {
	m := kernel.Rows{Values: make([]float32, height*width), Starts: make([]int, height), Width: width}
	for i := range m.Starts {
		m.Starts[i] = i * width
	}
	return m
}

// labPlanes lays colors out for the kernels, padded to whole vectors.
func labPlanes(count int, color func(i int) colorspace.Lab) raster.Row {
	planes := raster.NewRow(3, kernel.Padded(count))
	for i := range count {
		for c, v := range color(i) {
			planes[c][i] = float32(v)
		}
	}
	return planes
}
