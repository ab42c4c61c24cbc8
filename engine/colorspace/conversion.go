package colorspace

import "monge/engine/kernel"

// Same reports whether equal numbers mean equal colors in both spaces, whatever their names and profiles.
func (s *Space) Same(t *Space) bool {
	same := s.XYZFromRGB == t.XYZFromRGB
	for c, curve := range s.Curves {
		same = same && (curve == t.Curves[c] || curve.linear == t.Curves[c].linear)
	}
	return same
}

// Conversion takes encoded colors from one space to another, white to white.
type Conversion struct {
	from, to *Space
	matrix   [3][4]float32
}

// NewConversion prepares a conversion.
func NewConversion(from, to *Space) *Conversion {
	c := &Conversion{from: from, to: to}
	for r, row := range to.RGBFromXYZ.Mul(from.XYZFromRGB) {
		c.matrix[r] = [4]float32{float32(row[0]), float32(row[1]), float32(row[2])}
	}
	return c
}

// Apply converts planes of equal length in place. It clips each channel.
func (c *Conversion) Apply(r, g, b []float32) {
	for i, values := range [3][]float32{r, g, b} {
		c.from.Curves[i].LinearRow(values)
	}
	kernel.MixRows(r, g, b, &c.matrix)
	for i, values := range [3][]float32{r, g, b} {
		c.to.Curves[i].EncodedRow(values)
	}
}

// LinearRow is Linear for many values, in place.
func (c *Curve) LinearRow(values []float32) { kernel.CurveRow(values, c.linear[:], false) }

// EncodedRow is Encoded for many values, in place.
func (c *Curve) EncodedRow(values []float32) { kernel.CurveRow(values, c.encoded[:], true) }
