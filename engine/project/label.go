package project

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// Color is an sRGB color, written as #rrggbb.
type Color [3]uint8

func (c Color) String() string { return "#" + hex.EncodeToString(c[:]) }

// MarshalText writes #rrggbb.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads rrggbb, with or without a #.
func (c *Color) UnmarshalText(text []byte) error {
	channels, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(channels) != len(c) {
		return fmt.Errorf("%q is not a color such as #3080ff", text)
	}
	*c = Color(channels)
	return nil
}

// Label pairs a region of the image with regions of the references.
type Label struct {
	Key   Color  `json:"key"` // its color in mask files, by which strokes name it; it never changes
	Name  string `json:"name"`
	Color Color  `json:"color"` // how it is shown
	LabelSettings
}

// NewLabel is a label with default settings.
func NewLabel(key Color, name string) Label {
	return Label{Key: key, Name: name, Color: key, LabelSettings: Defaults[LabelSettings]()}
}

// The values of LabelSettings.Action.
const (
	ActionMatch      = "match"
	ActionKeep       = "keep"
	ActionEverywhere = "everywhere"
)

// Tool is the kind of a stroke.
type Tool string

// The tools.
const (
	ToolBrush  Tool = "brush"
	ToolEraser Tool = "eraser"
	ToolSmart  Tool = "smart" // a scribble that grows out to the region's edges
)

// Stroke is one drag of a brush over an upright picture.
type Stroke struct {
	Tool     Tool         `json:"tool"`
	Label    Color        `json:"label"`            // a label's Key; the eraser ignores it
	Radius   float64      `json:"radius"`           // as a fraction of the picture's longer side
	Softness float64      `json:"softness"`         // the outer part of the radius that fades, from 0 to 1
	Follow   string       `json:"follow,omitempty"` // the role of the material map whose edges a smart stroke follows
	Points   [][2]float64 `json:"points"`           // as fractions of the picture's width and height
}
