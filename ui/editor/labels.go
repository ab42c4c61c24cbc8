package editor

import (
	"context"
	"image"
	"math"
	"reflect"
	"slices"

	"monge/engine"
	"monge/engine/label"
	"monge/engine/project"
)

// labeling keeps a label map for each picture on show.
type labeling struct {
	lane  lane
	asked labelProblem
	maps  map[Subject]*label.Map
	of    map[Subject]*engine.Picture // the pictures that the maps belong to
}

type labelProblem struct {
	keys     []project.Color
	pictures []project.Picture
}

func (e *Editor) label() {
	l, p := &e.labeling, e.Project()
	wanted := labelProblem{keys: label.KeysOf(p.Labels)}
	var shown []Subject
	of := map[Subject]*engine.Picture{}
	for _, s := range subjects(p) {
		if of[s] = e.Picture(s); of[s] != nil && len(p.Labels) > 0 {
			shown, wanted.pictures = append(shown, s), append(wanted.pictures, *s.In(&p))
		}
	}
	if reflect.DeepEqual(wanted, l.asked) {
		return
	}
	l.asked = wanted
	l.lane.abort()
	e.queue(&l.lane, func(ctx context.Context) func() {
		maps := map[Subject]*label.Map{}
		for i, s := range shown {
			maps[s], _ = e.engine.Labels(ctx, p, wanted.pictures[i]) // the preview meets the same error, and reports it
		}
		return func() {
			l.maps, l.of = maps, of
			e.changed()
		}
	})
}

// labelsOf is a subject's latest label map, or nil.
func (e *Editor) labelsOf(s Subject) *label.Map {
	if e.labeling.of[s] != e.Picture(s) {
		return nil
	}
	return e.labeling.maps[s]
}

// Presence reports where a label has been painted. For a picture that is missing or still opening, it goes by the strokes.
func (e *Editor) Presence(key project.Color) (onImage, onReference bool) {
	p := e.Project()
	for _, s := range subjects(p) {
		has := slices.ContainsFunc(s.In(&p).Strokes, func(stroke project.Stroke) bool { return paints(stroke, key) })
		if m := e.labelsOf(s); m != nil {
			plane := slices.Index(m.Keys, key)
			has = plane >= 0 && m.Area(plane) > 0
		}
		onImage, onReference = onImage || has && s == TheImage, onReference || has && s.IsReference()
	}
	return onImage, onReference
}

func paints(s project.Stroke, key project.Color) bool {
	return s.Tool != project.ToolEraser && s.Label == key
}

// SelectedLabel is the index of the label in hand, or -1 if there are no labels.
func (e *Editor) SelectedLabel() int { return labelIndex(e.Project(), e.workspace.Label) }

// BrushColor is the color of the label that the next stroke paints.
func (e *Editor) BrushColor() project.Color {
	if i := e.SelectedLabel(); i >= 0 {
		return e.Project().Labels[i].Color
	}
	return firstLabel().Color
}

func firstLabel() project.Label {
	first, _ := label.Next(nil) // there is room for one
	return first
}

// AddLabel makes a label and takes it in hand, with a brush.
func (e *Editor) AddLabel() {
	added, err := label.Next(e.Project().Labels)
	if err != nil {
		e.tell(Failure, err.Error())
		return
	}
	e.workspace.Label = added.Key
	e.Edit("New Label", func(p *project.Project) { p.Labels = append(p.Labels, added) })
	if tool := e.workspace.Tool; tool != ToolBrush {
		e.Take(ToolSmart)
	}
}

// EditLabel changes a label, as one step.
func (e *Editor) EditLabel(name string, key project.Color, change func(*project.Label)) {
	e.Edit(name, func(p *project.Project) {
		if i := labelIndex(*p, key); i >= 0 {
			change(&p.Labels[i])
		}
	})
}

// RemoveLabel deletes a label and its strokes on every picture.
func (e *Editor) RemoveLabel(key project.Color) {
	e.Edit("Delete Label", func(p *project.Project) {
		p.Labels = slices.DeleteFunc(p.Labels, func(l project.Label) bool { return l.Key == key })
		for _, picture := range p.Pictures() {
			picture.Strokes = slices.DeleteFunc(picture.Strokes, func(s project.Stroke) bool { return paints(s, key) })
		}
	})
}

// ClearLabels takes a picture's strokes and mask away.
func (e *Editor) ClearLabels(s Subject) {
	e.Edit("Clear Labels", func(p *project.Project) {
		if picture := s.In(p); picture != nil {
			picture.Mask, picture.Strokes = project.File{}, nil
		}
	})
}

// tidy keeps a saved fraction short, and still finer than a fiftieth of a pixel of the largest picture.
func tidy(fraction float64) float64 { return math.Round(fraction*1e6) / 1e6 }

// misses reports whether a stroke stays beyond one edge of a picture of a size.
func misses(stroke project.Stroke, size image.Point) bool {
	for axis, side := range []int{size.X, size.Y} {
		reach := stroke.Radius * float64(max(size.X, size.Y)) / float64(side)
		if !slices.ContainsFunc(stroke.Points, func(p [2]float64) bool { return p[axis] > -reach }) ||
			!slices.ContainsFunc(stroke.Points, func(p [2]float64) bool { return p[axis] < 1+reach }) {
			return true
		}
	}
	return false
}

// Paint adds a stroke with the tool in hand, if it touches the picture. The first stroke of a project makes its first label.
func (e *Editor) Paint(s Subject, points [][2]float64) {
	w := e.workspace
	stroke := project.Stroke{Tool: strokeTools[w.Tool], Label: w.Label, Radius: tidy(w.BrushSize / 2), Softness: w.BrushSoftness()}
	if w.Tool == ToolSmart {
		stroke.Follow = w.Follow
	}
	for _, point := range points {
		stroke.Points = append(stroke.Points, [2]float64{tidy(point[0]), tidy(point[1])})
	}
	size := e.SizeOf(s)
	e.Edit("Stroke", func(p *project.Project) {
		picture := s.In(p)
		if picture == nil || !w.Tool.Paints() || size.X > 0 && misses(stroke, size) || len(p.Labels) == 0 && w.Tool == ToolEraser {
			return
		}
		if len(p.Labels) == 0 {
			p.Labels = append(p.Labels, firstLabel())
			stroke.Label = p.Labels[0].Key
		}
		picture.Strokes = append(picture.Strokes, stroke)
	})
}
