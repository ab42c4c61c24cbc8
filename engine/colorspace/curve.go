package colorspace

import "math"

const curveSteps = 4096

// Curve is a transfer curve between encoded values and linear light, both in [0, 1], baked into tables.
type Curve struct {
	linear  [curveSteps + 2]float32
	encoded [curveSteps + 2]float32 // indexed by the square root of light, where every usual curve is gentle
	formula *Formula                // nil for a curve that has none
}

// NewCurve bakes a rising function from encoded values to linear light, and its inverse.
func NewCurve(linear func(encoded float64) float64) *Curve {
	c := new(Curve)
	for i := range curveSteps + 1 {
		c.linear[i] = float32(linear(float64(i) / curveSteps))
	}
	below := 0
	for i := range curveSteps + 1 {
		light := float32(i*i) / (curveSteps * curveSteps)
		for below < curveSteps-1 && c.linear[below+1] < light {
			below++
		}
		part := float32(0)
		if rise := c.linear[below+1] - c.linear[below]; rise > 0 {
			part = min(max((light-c.linear[below])/rise, 0), 1)
		}
		c.encoded[i] = (float32(below) + part) / curveSteps
	}
	c.linear[curveSteps+1], c.encoded[curveSteps+1] = c.linear[curveSteps], c.encoded[curveSteps]
	return c
}

// Linear is the light that an encoded value stands for. Values outside [0, 1] are clipped.
func (c *Curve) Linear(encoded float32) float32 { return lookUp(&c.linear, encoded) }

// Encoded is the inverse of Linear.
func (c *Curve) Encoded(light float32) float32 {
	return lookUp(&c.encoded, float32(math.Sqrt(float64(light))))
}

// lookUp reads NaN, the root of negative light, as 0.
func lookUp(table *[curveSteps + 2]float32, v float32) float32 {
	if !(v > 0) {
		return table[0]
	}
	if v > 1 {
		v = 1
	}
	v *= curveSteps
	i := int(v)
	return table[i] + (v-float32(i))*(table[i+1]-table[i])
}

// Formula is the usual shape of a curve: (A v + B) to the power Gamma from D upward, and C v below.
type Formula struct{ Gamma, A, B, C, D float64 }

var sRGBFormula = Formula{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}

// Gamma is a plain power.
func Gamma(gamma float64) Formula { return Formula{Gamma: gamma, A: 1} }

// Curve bakes the formula.
func (f Formula) Curve() *Curve {
	c := NewCurve(f.linear)
	c.formula = &f
	return c
}

func (f Formula) linear(v float64) float64 {
	if v < f.D {
		return f.C * v
	}
	return math.Pow(f.A*v+f.B, f.Gamma)
}
