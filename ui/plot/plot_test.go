package plot

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

// middleOf is the mean place of the pixels that have a series' color.
func middleOf(plot *image.RGBA, series int) (sum image.Point) {
	count := 0
	for i := range len(plot.Pix) / 4 {
		at := image.Pt(i%plot.Rect.Dx(), i/plot.Rect.Dx())
		if c := plot.RGBAAt(at.X, at.Y); max(c.R, Series[series].R)-min(c.R, Series[series].R) < 6 && c.A > 240 {
			sum, count = sum.Add(at), count+1
		}
	}
	return sum.Div(max(1, count))
}

func TestCloudsHaveRedToTheRightAndYellowAtTheTop(t *testing.T) {
	many := func(c color.RGBA) []color.RGBA { return slices.Repeat([]color.RGBA{c}, 50) }
	plot := Clouds(image.Pt(220, 150), [3][]color.RGBA{many(color.RGBA{0, 160, 200, 255}), nil, many(color.RGBA{255, 120, 0, 255})}, nil)
	if teal, orange := middleOf(plot, 0), middleOf(plot, 2); teal.X == 0 || teal.X > 60 || teal.Y < 120 || orange.X < 160 || orange.Y > 30 {
		t.Errorf("teal is at %v and orange at %v", teal, orange)
	}
}

func TestAHistogramPeaksAtEachChannelsValue(t *testing.T) {
	plot := Histogram(image.Pt(256, 40), []color.RGBA{{255, 128, 0, 255}})
	blue, green, red := plot.RGBAAt(0, 30), plot.RGBAAt(128, 30), plot.RGBAAt(255, 30)
	if blue.B <= blue.R || green.G <= green.R || red.R <= red.G || plot.RGBAAt(64, 39).A != 0 {
		t.Errorf("from left to right: %v, %v, %v", blue, green, red)
	}
}
