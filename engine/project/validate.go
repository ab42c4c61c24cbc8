package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaxLabels is the most labels that a project or a mask may have.
const MaxLabels = 32

// strokeReach bounds a stroke's radius and how far it strays from its picture, in units of the picture's size.
const strokeReach = 1000

// Validate names the first thing in p that no edit could have put there. A project that still lacks pictures is valid.
func (p Project) Validate() error {
	if !slices.Contains([]Mode{ModeColor, ModeTexture, ModeMaterial}, p.Mode) {
		return fmt.Errorf("the mode must be color, texture or material, not %q", p.Mode)
	}
	if p.Current < 0 || p.Current >= max(1, len(p.Images)) {
		return fmt.Errorf("the current image is number %d, counting from 0, of only %d", p.Current, len(p.Images))
	}
	if len(p.Labels) > MaxLabels {
		return fmt.Errorf("there are %d labels, and the limit is %d", len(p.Labels), MaxLabels)
	}
	for i, l := range p.Labels {
		if slices.ContainsFunc(p.Labels[:i], func(other Label) bool { return other.Key == l.Key }) {
			return fmt.Errorf("two labels have the key %s", l.Key)
		}
	}
	return cmp.Or(
		Check(&p.Common, &p.Color, &p.Solver, &p.Texture, &p.Material, &p.Output, &p.Shoot),
		each("label", p.Labels, func(l Label) error { return Check(&l.LabelSettings) }),
		each("image", p.Images, func(i Image) error { return cmp.Or(i.validate(), Check(&i.ImageSettings)) }),
		each("reference", p.References, func(r Reference) error {
			return cmp.Or(r.validate(), Check(&r.ReferenceSettings), r.Crop.validate())
		}),
	)
}

func (p Picture) validate() error {
	if p.Path == "" {
		return errors.New("it has no path")
	}
	return cmp.Or(each("stroke", p.Strokes, Stroke.validate), each("map", p.Maps, func(m Map) error {
		if m.Path == "" {
			return errors.New("it has no path")
		}
		return nil
	}))
}

func (s Stroke) validate() error {
	switch {
	case !slices.Contains([]Tool{ToolBrush, ToolEraser, ToolSmart}, s.Tool):
		return fmt.Errorf("the tool must be brush, eraser or smart, not %q", s.Tool)
	case !(s.Radius > 0 && s.Radius <= strokeReach):
		return fmt.Errorf("the radius must be a fraction of the picture's longer side, not %g", s.Radius)
	case !(s.Softness >= 0 && s.Softness <= 1):
		return fmt.Errorf("softness must be from 0 to 1, not %g", s.Softness)
	}
	for _, point := range s.Points {
		if !(math.Abs(point[0]) <= strokeReach && math.Abs(point[1]) <= strokeReach) {
			return fmt.Errorf("a point must be fractions of the picture's width and height, not %g", point)
		}
	}
	return nil
}

func (c Crop) validate() error {
	if !(min(c.Left, c.Top, c.Right, c.Bottom) >= 0 && c.Left+c.Right < 1 && c.Top+c.Bottom < 1) {
		return errors.New("the crop must be fractions from 0 to 1 that leave some of the picture")
	}
	return nil
}

// each checks a list, and says which item failed.
func each[T any](noun string, items []T, check func(T) error) error {
	for i, item := range items {
		if err := check(item); err != nil {
			return fmt.Errorf("%s %d: %w", noun, i+1, err)
		}
	}
	return nil
}
