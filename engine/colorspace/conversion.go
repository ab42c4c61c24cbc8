package colorspace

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
	matrix   Matrix
}

// NewConversion prepares a conversion.
func NewConversion(from, to *Space) *Conversion {
	return &Conversion{from, to, to.RGBFromXYZ.Mul(from.XYZFromRGB)}
}

// Apply converts planes of equal length in place. It clips each channel.
func (c *Conversion) Apply(r, g, b []float32) {
	for x := range r {
		rgb := c.to.Encoded(c.matrix.Apply(c.from.Linear([3]float32{r[x], g[x], b[x]})))
		r[x], g[x], b[x] = rgb[0], rgb[1], rgb[2]
	}
}
