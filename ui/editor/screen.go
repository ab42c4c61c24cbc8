package editor

import (
	"context"
	"fmt"
	"image"
	"slices"

	"monge/engine"
	"monge/engine/label"
	"monge/engine/project"
	"monge/engine/raster"
)

// Region is a rectangle of a picture that has been scaled to a size.
type Region struct {
	Size image.Point
	Rect image.Rectangle
}

// Patch is a region's pixels, which are never written again. They are nil if there is nothing to show.
type Patch struct {
	Region
	Pixels *image.RGBA
}

// View is what a Screen is asked to show. With no region it shows nothing.
type View struct {
	Subject Subject
	Region
	Before  bool // whether the image as it was is wanted too
	Labels  bool
	Clipped bool // whether to mark the pixels that have reached black or white
	Repeat  bool // whether Size holds the picture 2 x 2 times
}

// Frame is a view's layers. Each arrives as soon as it can, and says what region it holds.
type Frame struct {
	Before Patch
	After  Patch // the result, or the picture itself where there is none
	Labels Patch // translucent
}

// Screen keeps one view's frame up to date.
type Screen struct {
	editor  *Editor
	onFrame func()
	view    View
	frame   Frame

	pictureLane, labelLane lane
	picture                *engine.Picture // whose frame it is
	before, after          pictureKey
	labels                 labelKey
}

// pictureKey is all that a layer's pixels depend on.
type pictureKey struct {
	Region
	lens            Lens
	result          *engine.Result
	strengths       string
	clipped, repeat bool
}

type labelKey struct {
	Region
	labels *label.Map
	colors string
}

// NewScreen makes a screen that calls onFrame when its frame has changed.
func (e *Editor) NewScreen(onFrame func()) *Screen {
	s := &Screen{editor: e, onFrame: onFrame}
	e.screens = append(e.screens, s)
	return s
}

// Close ends a screen's work.
func (s *Screen) Close() {
	s.pictureLane.abort()
	s.labelLane.abort()
	s.editor.screens = slices.DeleteFunc(s.editor.screens, func(other *Screen) bool { return other == s })
}

// Show asks for another view.
func (s *Screen) Show(view View) {
	if view != s.view {
		s.view = view
		s.render()
	}
}

// Frame is the latest frame.
func (s *Screen) Frame() Frame { return s.frame }

// LabelsAreCurrent reports whether the frame's labels, if they are wanted, include the last stroke.
func (s *Screen) LabelsAreCurrent() bool {
	return !s.view.Labels || !s.editor.labeling.lane.running() && !s.labelLane.running()
}

// render starts on the layers that are out of date. A frame in the making is never canceled, or a drag would show none.
func (s *Screen) render() {
	picture := s.editor.Picture(s.view.Subject)
	if s.view.Rect.Empty() {
		picture = nil
	}
	if picture != s.picture {
		s.picture, s.frame, s.before, s.after, s.labels = picture, Frame{}, pictureKey{}, pictureKey{}, labelKey{}
	}
	if picture != nil {
		s.renderPictures()
		s.renderLabels()
	}
}

// strengths lists what a result's pixels depend on besides the result.
func strengths(p project.Project) string {
	text := fmt.Sprint(p.Images[p.Current].ImageSettings, p.Output)
	for _, l := range p.Labels {
		text += fmt.Sprint(" ", l.Strength)
	}
	return text
}

func (s *Screen) renderPictures() {
	if s.pictureLane.running() {
		return
	}
	e, picture := s.editor, s.picture
	scene := Scene{Picture: picture}
	before := pictureKey{Region: s.view.Region, lens: plainLens{}, repeat: s.view.Repeat}
	if s.view.Subject == TheImage {
		scene = e.scene()
		before.lens = e.lens(scene)
	}
	after := before
	after.clipped = s.view.Clipped
	if scene.Result != nil {
		after.result, after.strengths = scene.Result, strengths(scene.Project)
	}
	if !s.view.Before {
		before = pictureKey{}
	}
	if before == s.before && after == s.after {
		return
	}
	known := map[pictureKey]Patch{s.before: s.frame.Before, s.after: s.frame.After, {}: {}}
	e.queue(&s.pictureLane, func(ctx context.Context) func() {
		var failure error
		for _, key := range []pictureKey{after, before} {
			if _, ok := known[key]; !ok && failure == nil {
				known[key], failure = key.draw(ctx, scene)
			}
		}
		return func() {
			if failure != nil {
				e.tell(Failure, failure.Error())
			}
			if picture == s.picture {
				s.before, s.after, s.frame.Before, s.frame.After = before, after, known[before], known[after]
			}
			s.render()
			e.frameDone()
			s.onFrame()
		}
	})
}

func (k pictureKey) draw(ctx context.Context, scene Scene) (Patch, error) {
	look, size := k.lens.After, k.Size
	if k.result == nil {
		look = k.lens.Before
	}
	if k.repeat {
		size = size.Add(image.Pt(1, 1)).Div(2)
	}
	src, err := look(ctx, scene, size)
	if err != nil {
		return Patch{}, err
	}
	if k.repeat {
		src = repeated{src}
	}
	if k.clipped {
		src = clipMarks{src}
	}
	pixels, err := raster.Display(ctx, src, k.Rect)
	return Patch{k.Region, pixels}, err
}

func (s *Screen) renderLabels() {
	e, picture := s.editor, s.picture
	key := labelKey{Region: s.view.Region, labels: e.labelsOf(s.view.Subject)}
	if !s.view.Labels || key.labels == nil {
		s.labels, s.frame.Labels = labelKey{}, Patch{}
		return
	}
	colors := slices.Clone(key.labels.Keys)
	for plane := range colors {
		if i := labelIndex(e.Project(), colors[plane]); i >= 0 {
			colors[plane] = e.Project().Labels[i].Color
		}
	}
	if key.colors = fmt.Sprint(colors); key == s.labels || s.labelLane.running() {
		return
	}
	e.queue(&s.labelLane, func(ctx context.Context) func() {
		pixels, err := key.labels.Overlay(ctx, picture.Scaled(key.Size.X, key.Size.Y), key.Rect, colors)
		return func() {
			if picture == s.picture && err == nil {
				s.labels, s.frame.Labels = key, Patch{key.Region, pixels}
			}
			s.render()
			s.onFrame()
		}
	})
}
