package panel

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/plot"
	"monge/ui/theme"
)

// Colors is the section that plots the colors of the image, the result and the references. It tells onToggle when it is folded.
func Colors(e *editor.Editor, c fyne.Canvas, open bool, onToggle func(open bool)) Part {
	const (
		cloudHeight     = 150
		histogramHeight = 34
		histogramWidth  = (sourcesText - 2*5) / 3
	)
	clouds := &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
	axes := control.NewTile(control.Sized(0, cloudHeight, control.On(theme.Well, theme.Radius, clouds)), func() {})
	axes.HoverFill, axes.Hint = theme.Clear, "Colors by hue and saturation, with gray at the cross (CIELAB a* and b*). "+
		"The arrows are the plan: where it sends the image's main colors."
	var histograms [3]*canvas.Image
	legend := control.Row(5)
	for i, title := range []string{"Image", "Result", "Reference"} {
		histograms[i] = &canvas.Image{ScaleMode: canvas.ImageScaleFastest}
		key := control.Row(4, control.Center(control.Sized(6, 6, control.Plate(plot.Series[i], 3))), control.NewText(title, control.Caption))
		legend.Add(control.Column(2, control.Sized(histogramWidth, histogramHeight, control.On(theme.Well, 3, histograms[i])), key))
	}
	section := control.NewSection("Colors", open, control.Column(5, axes, legend))
	section.Rule.Hide()
	section.OnToggle = func(open bool) {
		e.WatchColors(open)
		onToggle(open)
	}
	e.WatchColors(open)
	var drawn *editor.Colors
	return Part{control.Column(0, control.Rule(), section.Container), func() {
		colors := e.Colors()
		if colors == drawn {
			return
		}
		drawn = colors
		pixels := func(width, height float32) image.Point {
			return image.Pt(c.PixelCoordinateForPosition(fyne.NewPos(width, height)))
		}
		series := [3][]color.RGBA{colors.Image, colors.Result, colors.Reference}
		clouds.Image = plot.Clouds(pixels(sourcesText, cloudHeight), series, colors.Arrows)
		clouds.Refresh()
		for i, samples := range series {
			histograms[i].Image = plot.Histogram(pixels(histogramWidth, histogramHeight), samples)
			histograms[i].Refresh()
		}
	}}
}
