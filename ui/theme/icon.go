package theme

import (
	"bytes"
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"

	"monge/resources"
)

// AppIcon is the application's icon.
var AppIcon = fyne.NewStaticResource("monge.png", resources.AppIcon)

// Icon is resources/icons/NAME.svg in an opaque color.
func Icon(name string, c color.NRGBA) fyne.Resource {
	drawing, err := resources.Icons.ReadFile("icons/" + name + ".svg")
	if err != nil {
		panic(err)
	}
	hex := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	return fyne.NewStaticResource(name+hex+".svg", bytes.ReplaceAll(drawing, []byte("currentColor"), []byte(hex)))
}
