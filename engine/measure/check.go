package measure

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits of a measure that Check accepts.
const (
	MaxPoints     = 1 << 18
	MaxCoordinate = 1e100 // in size, so that no squared distance overflows
)

// Check says why a measure cannot be transported, if it cannot. It counts rows from 1.
func (m Measure) Check() error {
	switch {
	case m.Len() == 0:
		return errors.New("there are no points")
	case m.Len() > MaxPoints:
		return errTooMany
	case m.Dim < 1 || len(m.Points) != m.Dim*m.Len():
		return fmt.Errorf("%d coordinates do not make %d points of dimension %d", len(m.Points), m.Len(), m.Dim)
	}
	for i, mass := range m.Mass {
		if err := checkPoint(m.Point(i), mass); err != nil {
			return fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	if slices.Max(m.Mass) == 0 {
		return errors.New("every mass is 0")
	}
	return nil
}

var errTooMany = fmt.Errorf("there are more than %d points", MaxPoints)

func checkPoint(point []float64, mass float64) error {
	for _, v := range point {
		if !(math.Abs(v) <= MaxCoordinate) {
			return fmt.Errorf("a coordinate must be a number from %g to %g, not %g", -MaxCoordinate, MaxCoordinate, v)
		}
	}
	if !(mass >= 0 && mass <= math.MaxFloat64) {
		return fmt.Errorf("a mass must be finite and not negative, not %g", mass)
	}
	return nil
}
