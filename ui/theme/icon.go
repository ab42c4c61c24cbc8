package theme

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"

	"monge/resources"
)

// AppIcon is the application's icon.
var AppIcon = fyne.NewStaticResource("monge.png", resources.AppIcon)

// DrawIcon draws resources/icons/NAME.svg at a size in Fyne's units that takes some pixels on the screen.
// Fyne would keep its lines equally many pixels wide, and so too thin on a dense screen.
func DrawIcon(name string, c color.Color, size float32, pixels int) image.Image {
	drawing, err := resources.Icons.ReadFile("icons/" + name + ".svg")
	if err != nil {
		panic(err)
	}
	icon, err := oksvg.ReadReplacingCurrentColor(bytes.NewReader(drawing), "#fff")
	if err != nil {
		panic(err)
	}
	icon.SetTarget(0, 0, float64(pixels), float64(pixels))
	for i := range icon.SVGPaths {
		icon.SVGPaths[i].LineWidth *= float64(pixels) / float64(size) * math.Sqrt(float64(size)/IconSize)
	}
	out := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	shape := image.NewRGBA(out.Rect)
	icon.Draw(rasterx.NewDasher(pixels, pixels, rasterx.NewScannerGV(pixels, pixels, shape, shape.Rect)), 1)
	draw.DrawMask(out, out.Rect, image.NewUniform(c), image.Point{}, shape, image.Point{}, draw.Src)
	return out
}
