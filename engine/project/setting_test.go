package project

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

// sectionsOf points to every settings struct in a project, found by the name of its type.
func sectionsOf(p *Project) []any {
	var sections []any
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch {
		case strings.HasSuffix(v.Type().Name(), "Settings"):
			sections = append(sections, v.Addr().Interface())
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				walk(v.Field(i))
			}
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		}
	}
	walk(reflect.ValueOf(p).Elem())
	return sections
}

func oneOfEach() Project {
	picture := Picture{File: File{Path: "a"}, Mask: File{Path: "b"}, Maps: []Map{{File: File{Path: "c"}}}, Strokes: []Stroke{{Tool: ToolBrush, Radius: 1}}}
	p := New()
	p.Images, p.References, p.Labels = []Image{NewImage(picture)}, []Reference{NewReference(picture)}, []Label{NewLabel(Color{}, "")}
	return p.Edit(func(*Project) {})
}

func TestEverySettingIsDeclaredInFull(t *testing.T) {
	p := oneOfEach()
	check(t, p.Validate())
	for _, section := range sectionsOf(&p) {
		for _, s := range settingsOf(reflect.TypeOf(section).Elem()) {
			if s.Name == "" || s.Title == "" || !strings.HasSuffix(s.Help, ".") || s.Min >= s.Max || len(s.Choices) != len(s.Titles) || s.Log && s.Min <= 0 {
				t.Errorf("%T: %+v is incomplete", section, s)
			}
			for _, step := range [][2]float64{{s.Max + 5, s.Max}, {s.Min - 5, s.Min}, {math.Inf(1), s.Max}, {math.NaN(), s.Min}, {s.Default, s.Default}} {
				if s.Set(section, step[0]); s.Get(section) != step[1] {
					t.Errorf("%T: setting %s to %g gave %g, want %g", section, s.Name, step[0], s.Get(section), step[1])
				}
			}
		}
	}
	same(t, p, oneOfEach())
}

func TestValidateChecksEverySetting(t *testing.T) {
	p := oneOfEach()
	for _, section := range sectionsOf(&p) {
		for _, s := range settingsOf(reflect.TypeOf(section).Elem()) {
			switch field := reflect.ValueOf(section).Elem().Field(s.field); s.Kind {
			case Number:
				field.SetFloat(math.NaN())
			case Integer:
				field.SetInt(int64(s.Max) + 1)
			case Choice:
				field.SetString("none of them")
			case Switch:
				continue
			}
			if err := p.Validate(); err == nil || !strings.Contains(err.Error(), s.Name) {
				t.Errorf("%T: a bad %s gave %v", section, s.Name, err)
			}
			s.Set(section, s.Default)
		}
	}
}

func TestEditLeavesTheOriginal(t *testing.T) {
	p := oneOfEach()
	edited := p.Edit(func(p *Project) {
		for _, file := range p.Files() {
			file.Path = "moved"
		}
		p.Labels[0].Name, p.References[0].Strokes[0].Radius = "Sky", 0.5
	})
	same(t, p, oneOfEach())
	same(t, []string{edited.Images[0].Maps[0].Path, edited.References[0].Mask.Path, edited.Look.Path}, []string{"moved", "moved", ""})
}
