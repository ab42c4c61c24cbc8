// Package material changes the maps of a tileable PBR material so that it looks like example photos or materials.
//
// It follows Hu, Hašan, Guerrero, Rushmeier and Deschaintre, "Controlling Material Appearance by Examples": the material is
// rendered, the rendering is compared with the photo by a sliced loss, and the difference flows back to the maps. Patches stand
// in for the paper's VGG features, and explicit priors for its MaterialGAN.
//
// x runs right, y down and z toward the viewer. Every filter wraps around, so a seamless material stays seamless.
package material

import (
	"monge/engine/colorspace"
	"monge/engine/raster"
)

// Kind is a property of a surface that a map can hold.
type Kind int

// The kinds.
const (
	Color Kind = iota
	Normal
	Roughness
	Metalness
	Height
	Occlusion
	Kinds // their number
)

func (k Kind) String() string {
	return [...]string{"color", "normal", "roughness", "metalness", "height", "occlusion"}[k]
}

// The channels of a material in working form. A color is the square root of its reflectance, where equal steps look about
// equal. A normal is the surface's two slopes: they average and add as a relief does, and any pair is a unit normal.
const (
	red = iota
	green
	blue
	slopeX
	slopeY
	roughness
	metalness
	height
	occlusion
	channels
)

// neutral is what a missing map stands for.
var neutral = [channels]float32{red: 0.5, green: 0.5, blue: 0.5, roughness: 0.6, height: 0.5, occlusion: 1}

// span is the range of the kind's working channels.
func (k Kind) span() (first, end int) {
	starts := [...]int{red, slopeX, roughness, metalness, height, occlusion, channels}
	return starts[k], starts[k+1]
}

// of picks the kind's planes from those of a whole material.
func (k Kind) of(all [][]float32) [][]float32 {
	first, end := k.span()
	return all[first:end:end]
}

// Storage says how a picture holds one kind.
type Storage struct {
	Kind    Kind
	Channel int  // for the kinds that need only one
	Invert  bool // gloss for roughness; for normals DirectX, whose green points down
}

// Map is a picture that holds a kind. A color map has a color space; all others are plain data.
type Map struct {
	Picture *raster.Pyramid // nil if the map is missing
	Format  raster.Format
	Storage
}

// NewMap makes a map of a picture.
func NewMap(picture raster.Source, storage Storage) Map {
	return Map{Picture: raster.NewPyramid(picture), Format: picture.Format(), Storage: storage}
}

// Set is a material: a map of each kind, of any sizes, that all cover one tile.
type Set [Kinds]Map

// Has reports whether the set has a map of the kind.
func (s *Set) Has(kind Kind) bool { return s[kind].Picture != nil }

// Size is that of the largest map.
func (s *Set) Size() (w, h int) {
	for _, m := range s {
		if m.Format.Width*m.Format.Height > w*h {
			w, h = m.Format.Width, m.Format.Height
		}
	}
	return w, h
}

// Space is that of the color map, in which the material is lit and compared.
func (s *Set) Space() *colorspace.Space {
	if space := s[Color].Format.Space; space != nil {
		return space
	}
	return colorspace.SRGB()
}

func clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}
