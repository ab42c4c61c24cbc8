package control

import (
	"math"
	"strconv"
	"strings"
)

// Scale relates a slider's value to its knob and to its text.
type Scale struct {
	Min, Max, Default float64
	Log               bool // the knob moves by ratios
	Whole             bool // only whole numbers
	Percent           bool // 1 is written as 100%
}

// fraction is where the knob stands for a value, from 0 to 1.
func (s Scale) fraction(value float64) float64 {
	if s.Log {
		return math.Log(value/s.Min) / math.Log(s.Max/s.Min)
	}
	return (value - s.Min) / (s.Max - s.Min)
}

// value is the inverse of fraction, rounded to a number that is easy to read.
func (s Scale) value(fraction float64) float64 {
	value, order := s.Min+fraction*(s.Max-s.Min), math.Floor(math.Log10(s.Max-s.Min))-2
	if s.Log {
		value = s.Min * math.Pow(s.Max/s.Min, fraction)
		order = math.Floor(math.Log10(value)) - 1
	}
	if order >= 0 && !s.Log {
		return s.hold(math.Round(value))
	}
	if fraction >= 1 {
		return s.Max
	}
	if order >= 0 {
		return s.hold(math.Round(value/math.Pow(10, order)) * math.Pow(10, order))
	}
	return s.hold(math.Round(value*math.Pow(10, -order)) / math.Pow(10, -order))
}

// step is the next value that differs, in the direction of the sign.
func (s Scale) step(value, sign float64) float64 {
	if s.Whole && !s.Log {
		return s.hold(value + sign)
	}
	next := value
	for n := 1.0; next == value && n <= 100; n++ {
		next = s.value(s.fraction(value) + sign*n/100)
	}
	return next
}

func (s Scale) hold(value float64) float64 {
	if s.Whole {
		value = math.Round(value)
	}
	return min(max(value, s.Min), s.Max)
}

func (s Scale) format(value float64) string {
	unit := ""
	if s.Percent {
		value, unit = 100*value, "%"
	}
	return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64) + unit
}

// parse reads a typed number, with a decimal point or comma, and holds it to the range.
func (s Scale) parse(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.Trim(text, " %"), ",", "."), 64)
	if s.Percent {
		value /= 100
	}
	return s.hold(value), err == nil && !math.IsNaN(value)
}
