package grade

import (
	"math"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

// unseenSlope is the change of color from one working pixel to the next that nobody would notice as an edge.
const unseenSlope = 0.15

// limits say what a map may do to the difference between two nearby colors.
type limits struct {
	gain     float64 // the most by which a difference may grow
	contrast float64 // the least part of a difference in lightness that must remain
	leak     float64 // the most lightness that a difference in hue may turn into
}

// newLimits ties the gain to what a linear map would need, so that a foggy image may gain more contrast than a crisp one.
func newLimits(pairs []pair, image, reference measure.Measure, smoothness float64, paired bool) limits {
	linear, gains := linearTransport(image, reference), []float64{1}
	for _, p := range pairs {
		d := minus(p.to, p.from)
		gains = append(gains, (length(linear.Apply(d))+p.slack())/(length(d)+p.slack()))
	}
	slices.Sort(gains)
	needed := max(1, gains[len(gains)*99/100])
	allowance := 1.28 * math.Sqrt(needed)
	if paired {
		allowance = 1.45 * min(allowance, needed)
	}
	return limits{
		gain:     1 + (allowance-1)*math.Exp2(3-6*smoothness),
		contrast: min(1, linear[0][0]) * min(1.5*smoothness, 0.95),
		leak:     0.03 * math.Exp2(2-4*smoothness),
	}
}

func (p pair) slack() float64 { return unseenSlope * p.apart }

// allowance is what limits leave to one pair.
type allowance struct{ reach, darkest, lightest float32 }

func (l limits) allow(p pair) allowance {
	d := minus(p.to, p.from)
	leak := l.leak * math.Sqrt(d[1]*d[1]+d[2]*d[2])
	least, most := l.contrast*d[0], max(l.gain, 3)*d[0]
	return allowance{
		reach:    float32(l.gain*(length(d)+p.slack()) - p.slack()),
		darkest:  float32(min(least, most) - leak),
		lightest: float32(max(least, most) + leak),
	}
}

// hold moves a mapped difference to the nearest allowed one, or close to it.
func (a allowance) hold(l, u, v float32) (float32, float32, float32) {
	if squared := l*l + u*u + v*v; squared > a.reach*a.reach {
		shrink := a.reach / float32(math.Sqrt(float64(squared)))
		l, u, v = l*shrink, u*shrink, v*shrink
	}
	if l < a.darkest {
		l = a.darkest
	} else if l > a.lightest {
		l = a.lightest
	}
	return l, u, v
}

// gamutPairs cover colors that the image may lack, so that the map is sensible wherever else it is used:
// a step in lightness and one in hue at colors all over sRGB.
func gamutPairs() []pair {
	const side, step = 5, 6.0
	var pairs []pair
	for i := range side * side * side {
		rgb := [3]float32{float32(i % side), float32(i / side % side), float32(i / side / side)}
		for c := range rgb {
			rgb[c] = (rgb[c] + 0.3) / (side - 0.4)
		}
		lab := colorspace.SRGB().LabFromRGB(rgb)
		a, b := math.Sincos(float64(i))
		pairs = append(pairs, pair{lab, plus(lab, colorspace.Lab{step}), 1}, pair{lab, plus(lab, colorspace.Lab{0, step * a, step * b}), 1})
	}
	for lightness := 0.0; lightness < 100; lightness += 4 {
		pairs = append(pairs, pair{colorspace.Lab{lightness}, colorspace.Lab{lightness + 4}, 1})
	}
	return pairs
}

// limitedRows are the rows that hold a map within its limits, and its lightness between black and white.
// Weights are against the palette's total mass of 1, and a pair's breach counts in proportion to the pair's own size.
func limitedRows(l limits, pairs []pair, centers measure.Measure) []rowSet {
	pairRows := func(pairs []pair, weight float64) rowSet {
		return rowSet{
			count:   len(pairs),
			from:    func(i int) colorspace.Lab { return pairs[i].from },
			to:      func(i int) colorspace.Lab { return pairs[i].to },
			allowed: func(i int) allowance { return l.allow(pairs[i]) },
			weight: func(i int) float64 {
				size := length(minus(pairs[i].to, pairs[i].from)) + pairs[i].slack() + 0.5
				return weight / (float64(len(pairs)) * size * size)
			},
		}
	}
	extremes := []colorspace.Lab{{0}, {100}}
	for i := range centers.Len() {
		extremes = append(extremes, colorspace.Lab(centers.Point(i)))
	}
	return []rowSet{pairRows(pairs, 100), pairRows(gamutPairs(), 5), {
		count:   len(extremes),
		to:      func(i int) colorspace.Lab { return extremes[i] },
		allowed: func(int) allowance { return allowance{reach: math.MaxFloat32, lightest: 100} },
		weight:  func(int) float64 { return 0.002 },
	}}
}
