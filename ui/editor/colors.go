package editor

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"monge/engine"
	"monge/engine/colorspace"
	"monge/engine/grade"
	"monge/engine/project"
	"monge/engine/raster"
)

// samplesEach is about how many pixels stand for a picture in the plot.
const samplesEach = 12000

// Colors is what the plot shows: samples in sRGB, and where the plan sends the image's colors.
type Colors struct {
	Image, Result, Reference []color.RGBA
	Arrows                   []grade.Arrow
}

type colorsWork struct {
	lane   lane
	wanted bool
	key    string
	result *engine.Result
	colors *Colors
}

// Colors is the latest sample, or nil. It is replaced, never changed.
func (e *Editor) Colors() *Colors { return e.colors.colors }

// WatchColors sets whether Colors is kept up to date.
func (e *Editor) WatchColors(wanted bool) {
	e.colors.wanted = wanted
	e.sampleColors()
}

func (e *Editor) sampleColors() {
	c, scene, p := &e.colors, e.scene(), e.Project()
	if !c.wanted || c.lane.running() {
		return
	}
	key := fmt.Sprintf("%p", scene.Picture)
	if scene.Result != nil {
		key += strengths(scene.Project)
	}
	references := map[Subject]*engine.Picture{}
	weights := 0.0
	for _, s := range subjects(p) {
		if picture := e.Picture(s); s.IsReference() && picture != nil {
			references[s], weights = picture, weights+p.References[s].Weight
			key += fmt.Sprintf("%p %v %v", picture, p.References[s].Crop, p.References[s].Weight)
		}
	}
	if key == c.key && scene.Result == c.result {
		return
	}
	c.key, c.result = key, scene.Result
	e.queue(&c.lane, func(ctx context.Context) func() {
		colors := &Colors{}
		if scene.Picture != nil {
			colors.Image = sample(ctx, scene.Picture, scene.Picture.Scaled, project.Crop{}, 1)
		}
		if scene.Picture != nil && scene.Result != nil {
			result := func(w, h int) raster.Source { return scene.Result.Picture(scene.Project, w, h) }
			colors.Result, colors.Arrows = sample(ctx, scene.Picture, result, project.Crop{}, 1), scene.Result.Arrows
		}
		for i, r := range p.References {
			if picture := references[Subject(i)]; picture != nil && r.Weight > 0 {
				colors.Reference = append(colors.Reference, sample(ctx, picture, picture.Scaled, r.Crop, r.Weight/weights)...)
			}
		}
		return func() {
			c.colors = colors
			e.sampleColors()
			e.OnChange()
		}
	})
}

// sample takes a share of samplesEach from what a crop keeps of a picture. Transparent pixels don't count.
func sample(ctx context.Context, of *engine.Picture, scaled func(w, h int) raster.Source, crop project.Crop, share float64) []color.RGBA {
	format := of.Image.Format()
	kept := (1 - crop.Left - crop.Right) * (1 - crop.Top - crop.Bottom)
	w, h := raster.FitWithin(format.Width, format.Height, 1+int(samplesEach*share/kept))
	rect := image.Rect(int(crop.Left*float64(w)), int(crop.Top*float64(h)), w-int(crop.Right*float64(w)), h-int(crop.Bottom*float64(h)))
	src := raster.Convert(scaled(w, h), colorspace.SRGB())
	row := raster.NewRow(src.Format().Channels(), rect.Dx())
	var colors []color.RGBA
	for y := rect.Min.Y; y < rect.Max.Y && ctx.Err() == nil; y++ {
		src.ReadRow(rect.Min.X, y, row)
		for x := range rect.Dx() {
			if len(row) == 3 || row[3][x] > 0.5 {
				colors = append(colors, color.RGBA{uint8(255*row[0][x] + 0.5), uint8(255*row[1][x] + 0.5), uint8(255*row[2][x] + 0.5), 255})
			}
		}
	}
	return colors
}
