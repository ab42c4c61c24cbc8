package grade

import (
	"math"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/measure"
)

// limits say what a map may do to the difference between two nearby colors.
type limits struct {
	gain     float64 // the most by which a difference may grow
	contrast float64 // the least part of a difference in lightness that must remain
	leak     float64 // the most lightness that a difference in hue may turn into
}

// The limits at a smoothness of 0.5. Less of it loosens each, and more tightens it.
const (
	gainPower     = 0.87 // the gain is this power of what a linear map needs
	pairedGain    = 1.55 // and this many times more for a label with its partner
	usualContrast = 0.65
	usualLeak     = 0.05
)

// How much each kind of limit weighs, against the palette's total mass of 1.
const (
	softWeight    = 60
	fineWeight    = 20
	gamutWeight   = 5
	extremeWeight = 0.002 // for each color whose lightness is held
)

// looseLimits are for a map that is known to be right even if it is steep, as when both pictures show the same things.
var looseLimits = limits{gain: 8, contrast: 0.02, leak: 2}

// newLimits ties the gain to what a linear map would need, so that a foggy image may gain more contrast than a crisp one.
func newLimits(soft pairs, image, reference measure.Measure, smoothness float64, paired bool) limits {
	linear, gains := linearTransfer(image, reference), []float64{1}
	for i := range soft.len() {
		from, to := soft.means(i)
		gains = append(gains, (length(minus(linear(to), linear(from)))+soft.slack)/(length(minus(to, from))+soft.slack))
	}
	slices.Sort(gains)
	needed := max(1, gains[len(gains)*99/100])
	allowance := math.Pow(needed, gainPower)
	if paired {
		allowance *= pairedGain
	}
	return limits{
		gain:     max(1, 0.8+(allowance-0.8)*math.Exp2(3-6*smoothness)),
		contrast: min(1, lightnessGain(image, reference)) * min(2*usualContrast*smoothness, 0.95),
		leak:     usualLeak * math.Exp2(2-4*smoothness),
	}
}

// allowance is what limits leave to one pair.
type allowance struct{ reach, darkest, lightest float32 }

func (l limits) allow(d colorspace.Lab, slack float64) allowance {
	leak := l.leak * math.Sqrt(d[1]*d[1]+d[2]*d[2])
	least, most := l.contrast*d[0], max(l.gain, 3)*d[0]
	return allowance{
		reach:    float32(l.gain*(length(d)+slack) - slack),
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

// limitedRows are the rows that hold a map within its limits, inside the image and outside its colors, and its
// lightness between black and white.
// A pair's breach counts in proportion to the pair's own size.
func limitedRows(inside, outside limits, soft, fine pairs, centers measure.Measure) []rowSet {
	pairRows := func(l limits, p pairs, weight float64) rowSet {
		difference := func(i int) colorspace.Lab {
			from, to := p.means(i)
			return minus(to, from)
		}
		return rowSet{
			taps: p.taps(), colors: p.colors,
			allowed: func(i int) allowance { return l.allow(difference(i), p.slack) },
			weight: func(i int) float64 {
				size := length(difference(i)) + p.slack + 0.5
				return weight / (float64(p.len()) * size * size)
			},
		}
	}
	extremes := append(labsOf(centers), colorspace.Lab{0}, colorspace.Lab{100})
	return []rowSet{pairRows(inside, soft, softWeight), pairRows(inside, fine, fineWeight), pairRows(outside, gamutPairs(), gamutWeight), {
		taps: single, colors: extremes,
		allowed: func(int) allowance { return allowance{reach: math.MaxFloat32, lightest: 100} },
		weight:  func(int) float64 { return extremeWeight },
	}}
}
