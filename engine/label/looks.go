package label

import (
	"math"

	"monge/engine/kernel"
)

// kinds is the number of typical looks that a picture's patches are sorted into.
const kinds = 96

// look is what the smart brush knows of a patch: lightness, two opponent colors and roughness.
type look [4]float32

func (p patch) look() look {
	r, g, b := p.color[0], p.color[1], p.color[2]
	light := (r + 2*g + b) / 4
	vivid := 1 / (light + 0.3) // a color in shade is the same color
	return look{0.5 * light, vivid * 1.4 * (r - g), vivid * ((r+g)/2 - b), 0.1 * float32(math.Log(float64(p.roughness)+0.008))}
}

func (p look) difference(q look) float32 {
	a, b, c, d := p[0]-q[0], p[1]-q[1], p[2]-q[2], p[3]-q[3]
	return a*a + b*b + c*c + d*d
}

// looks estimates how common each patch's look is within any set of patches.
type looks struct {
	of       []look
	kind     []uint8
	likeness kernel.Rows // of each patch, with a row for each kind
}

func newLooks(all []patch) *looks {
	const tolerance, rounds = 0.06, 3
	l := &looks{make([]look, len(all)), make([]uint8, len(all)), kernel.Rows{Width: len(all)}}
	for i, p := range all {
		l.of[i] = p.look()
	}
	var centers [kinds]look
	for k := range centers {
		_, spread := math.Modf(float64(k) * math.Phi)
		centers[k] = l.of[int(spread*float64(len(all)))]
	}
	for range rounds {
		l.sort(&centers)
	}
	l.likeness.Values = make([]float32, kinds*len(all))
	for k, center := range centers {
		l.likeness.Starts = append(l.likeness.Starts, k*len(all))
		for i, look := range l.of {
			l.likeness.Values[k*len(all)+i] = likeness(look.difference(center), tolerance)
		}
	}
	return l
}

// sort is one round of k-means.
func (l *looks) sort(centers *[kinds]look) {
	var sums [kinds]look
	var counts [kinds]float32
	for i, look := range l.of {
		least := float32(math.MaxFloat32)
		for k, center := range centers {
			if d := look.difference(center); d < least {
				least, l.kind[i] = d, uint8(k)
			}
		}
		counts[l.kind[i]]++
		for c, v := range look {
			sums[l.kind[i]][c] += v
		}
	}
	for k, count := range counts {
		for c := 0; c < len(look{}) && count > 0; c++ {
			centers[k][c] = sums[k][c] / count
		}
	}
}

// density is how common each patch's look is among the patches, given a weight for each. It is 0 if all weights are.
func (l *looks) density(weight func(i int) float32) []float32 {
	var histogram [kinds]float32
	total := float32(1e-9)
	for i, kind := range l.kind {
		w := weight(i)
		histogram[kind] += w
		total += w
	}
	for k := range histogram {
		histogram[k] /= total
	}
	density := make([]float32, len(l.of))
	kernel.Multiply(density, 0, histogram[:], l.likeness)
	return density
}
