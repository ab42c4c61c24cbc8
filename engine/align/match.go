package align

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"monge/engine/kernel"
)

const (
	leastCorrelation = 0.8
	leastAgreeing    = 20 // matches; unrelated pictures give about half as many at the most
	trials           = 500
)

// Homography maps the points of one picture to another's.
type Homography [8]float64

// Apply maps a point.
func (h Homography) Apply(p Point) Point {
	w := h[6]*p.X + h[7]*p.Y + 1
	return Point{(h[0]*p.X + h[1]*p.Y + h[2]) / w, (h[3]*p.X + h[4]*p.Y + h[5]) / w}
}

type match struct{ from, to Point }

// findHomography gives the map from one picture to the other, if they show one scene.
func findHomography(from, to *Features) (Homography, bool) {
	matches := mutualMatches(from, to)
	if len(matches) < leastAgreeing {
		return Homography{}, false
	}
	var best Homography
	most, random := 0, rand.New(rand.NewPCG(1, 1))
	for range trials {
		if h, ok := similarity(matches[random.IntN(len(matches))], matches[random.IntN(len(matches))]); ok {
			if count := len(agreeing(matches, h, 4*to.pixel)); count > most {
				best, most = h, count
			}
		}
	}
	for _, tolerance := range []float64{4, 4, 2.5, 1.5} {
		inliers := agreeing(matches, best, tolerance*to.pixel)
		var ok bool
		if best, ok = leastSquares(inliers); !ok {
			return best, false
		}
	}
	return best, true
}

// mutualMatches pairs the corners whose patches are each other's best.
func mutualMatches(from, to *Features) []match {
	n := len(to.places)
	columns := kernel.Rows{Values: make([]float32, len(to.patches)), Width: n}
	for k := range patchSize {
		columns.Starts = append(columns.Starts, k*n)
	}
	for i, v := range to.patches {
		columns.Values[i%patchSize*n+i/patchSize] = v
	}
	type partner struct {
		index       int
		correlation float32
	}
	const batch = 12
	ofFrom, ofTo, correlations := make([]partner, len(from.places)), make([]partner, n), make([]float32, batch*n)
	for first := 0; first < len(ofFrom); first += batch {
		count := min(batch, len(ofFrom)-first)
		kernel.Multiply(correlations, n, from.patches[first*patchSize:][:count*patchSize], columns)
		for k, c := range correlations[:count*n] {
			if c < leastCorrelation {
				continue
			}
			i, j := first+k/n, k%n
			if c > ofFrom[i].correlation {
				ofFrom[i] = partner{j, c}
			}
			if c > ofTo[j].correlation {
				ofTo[j] = partner{i, c}
			}
		}
	}
	var matches []match
	for i, p := range ofFrom {
		if p.correlation > 0 && ofTo[p.index].index == i {
			matches = append(matches, match{from.places[i], to.places[p.index]})
		}
	}
	return matches
}

// similarity is the zoom, turn and shift that two matches imply, unless it turns further than upright patches could match.
func similarity(a, b match) (Homography, bool) {
	plane := func(p Point) complex128 { return complex(p.X, p.Y) }
	factor := (plane(b.to) - plane(a.to)) / (plane(b.from) - plane(a.from))
	shift := plane(a.to) - factor*plane(a.from)
	return Homography{real(factor), -imag(factor), real(shift), imag(factor), real(factor), imag(shift)}, math.Abs(cmplx.Phase(factor)) < 0.4
}

func agreeing(matches []match, h Homography, tolerance float64) []match {
	var kept []match
	for _, m := range matches {
		p := h.Apply(m.from)
		if dx, dy := p.X-m.to.X, p.Y-m.to.Y; dx*dx+dy*dy < tolerance*tolerance {
			kept = append(kept, m)
		}
	}
	return kept
}

func leastSquares(matches []match) (h Homography, ok bool) {
	if len(matches) < leastAgreeing {
		return h, false
	}
	var rows, wanted []float64
	for _, m := range matches {
		p, q := m.from, m.to
		rows = append(rows, p.X, p.Y, 1, 0, 0, 0, -p.X*q.X, -p.Y*q.X, 0, 0, 0, p.X, p.Y, 1, -p.X*q.Y, -p.Y*q.Y)
		wanted = append(wanted, q.X, q.Y)
	}
	err := mat.NewVecDense(len(h), h[:]).SolveVec(mat.NewDense(len(wanted), len(h), rows), mat.NewVecDense(len(wanted), wanted))
	return h, err == nil
}
