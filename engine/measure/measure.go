// Package measure holds weighted point sets: what colors, patches and material vectors all become for the solvers.
package measure

// Measure is a finite set of weighted points. Masses are not negative and need not sum to 1.
type Measure struct {
	Dim    int
	Points []float64 // Dim coordinates a point
	Mass   []float64 // one a point
}

// Len is the number of points.
func (m Measure) Len() int { return len(m.Mass) }

// Point is a view of point i.
func (m Measure) Point(i int) []float64 { return m.Points[i*m.Dim : (i+1)*m.Dim : (i+1)*m.Dim] }

// Add appends a copy of a point.
func (m *Measure) Add(mass float64, point ...float64) {
	m.Points = append(m.Points, point...)
	m.Mass = append(m.Mass, mass)
}

// Total is the sum of the masses.
func (m Measure) Total() float64 {
	total := 0.0
	for _, mass := range m.Mass {
		total += mass
	}
	return total
}
