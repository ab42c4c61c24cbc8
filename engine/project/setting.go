package project

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a setting, which decides its control.
type Kind int

// The kinds.
const (
	Number Kind = iota
	Integer
	Switch
	Choice
)

// Setting describes one field of a settings struct. Its value passes as a float64 whatever its kind:
// 0 or 1 for a Switch, and an index into Choices for a Choice.
type Setting struct {
	Name, Title, Help string // Name is as in the project file
	Kind              Kind
	Min, Max, Default float64
	Log               bool     // whether a slider should move by ratios
	Choices, Titles   []string // of a Choice
	field             int
}

// SettingsOf lists the settings of a struct such as ColorSettings, in order.
func SettingsOf[T any]() []Setting { return settingsOf(reflect.TypeFor[T]()) }

// Defaults is a settings struct with every field at its default.
func Defaults[T any]() T {
	var section T
	for _, s := range SettingsOf[T]() {
		s.Set(&section, s.Default)
	}
	return section
}

func settingsOf(section reflect.Type) []Setting {
	settings := make([]Setting, section.NumField())
	for i := range settings {
		settings[i] = declared(section.Field(i))
	}
	return settings
}

func declared(field reflect.StructField) Setting {
	tag := field.Tag.Get
	number := func(key string) float64 {
		v, err := strconv.ParseFloat(tag(key), 64)
		if err != nil {
			panic(fmt.Sprintf("setting %s has no %s", field.Name, key))
		}
		return v
	}
	s := Setting{Name: tag("json"), Title: tag("title"), Help: tag("help"), Log: tag("scale") == "log", field: field.Index[0]}
	switch field.Type.Kind() {
	case reflect.String:
		s.Kind, s.Choices, s.Titles = Choice, strings.Split(tag("enum"), ","), strings.Split(tag("titles"), ",")
		s.Max, s.Default = float64(len(s.Choices)-1), float64(slices.Index(s.Choices, tag("default")))
	case reflect.Bool:
		s.Kind, s.Max = Switch, 1
		if tag("default") == "true" {
			s.Default = 1
		}
	case reflect.Int:
		s.Kind = Integer
		fallthrough
	default:
		s.Min, s.Max, s.Default = number("min"), number("max"), number("default")
	}
	return s
}

// Get reads the setting from a pointer to its struct.
func (s Setting) Get(section any) float64 {
	field := reflect.ValueOf(section).Elem().Field(s.field)
	switch s.Kind {
	case Choice:
		return float64(slices.Index(s.Choices, field.String()))
	case Switch:
		if field.Bool() {
			return 1
		}
		return 0
	case Integer:
		return float64(field.Int())
	default:
		return field.Float()
	}
}

// Set writes the setting through a pointer to its struct, held to its range.
func (s Setting) Set(section any, value float64) {
	field := reflect.ValueOf(section).Elem().Field(s.field)
	if cmp.Less(value, s.Min) { // NaN too
		value = s.Min
	}
	value = min(value, s.Max)
	switch s.Kind {
	case Choice:
		field.SetString(s.Choices[int(value)])
	case Switch:
		field.SetBool(value != 0)
	case Integer:
		field.SetInt(int64(value + 0.5))
	default:
		field.SetFloat(value)
	}
}

// Check names the first setting that is out of range, given pointers to settings structs.
func Check(sections ...any) error {
	for _, section := range sections {
		for _, s := range settingsOf(reflect.TypeOf(section).Elem()) {
			switch v := s.Get(section); {
			case v >= s.Min && v <= s.Max:
			case s.Kind == Choice:
				return fmt.Errorf("%s must be one of %s", s.Name, strings.Join(s.Choices, ", "))
			default:
				return fmt.Errorf("%s must be from %g to %g, not %g", s.Name, s.Min, s.Max, v)
			}
		}
	}
	return nil
}
