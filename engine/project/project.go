// Package project holds every decision of the user, and no pixels.
//
// A Project is at once the saved file, the undo entry, the batch job and the source of cache keys. Treat it as immutable:
// Edit gives a changed copy.
package project

import "slices"

// Mode is the kind of transfer.
type Mode string

// The modes.
const (
	ModeColor    Mode = "color"
	ModeTexture  Mode = "texture"
	ModeMaterial Mode = "material"
)

// Project is one job.
type Project struct {
	Mode       Mode        `json:"mode"`
	Images     []Image     `json:"images"`
	Current    int         `json:"current"` // the image being edited
	References []Reference `json:"references"`
	Labels     []Label     `json:"labels"`
	Look       File        `json:"look,omitzero"` // a LUT that stands in for the references in color mode

	Common   CommonSettings   `json:"common"`
	Color    ColorSettings    `json:"color"`
	Solver   SolverSettings   `json:"solver"`
	Texture  TextureSettings  `json:"texture"`
	Material MaterialSettings `json:"material"`
	Output   OutputSettings   `json:"output"`
	Shoot    ShootSettings    `json:"shoot"`
}

// File is an input on disk. Its path is absolute in memory and relative in a saved project.
type File struct {
	Path   string `json:"path"`
	Digest string `json:"digest,omitempty"` // of the content that the user worked on
}

// Picture is what an image and a reference share.
type Picture struct {
	File             // for a material, its color map, or else its first
	Maps    []Map    `json:"maps,omitempty"` // set when the picture is a material
	Mask    File     `json:"mask,omitzero"`
	Strokes []Stroke `json:"strokes,omitempty"` // painted over the mask, in order
}

// Map is one file of a material.
type Map struct {
	File
	Role string `json:"role"`
}

// Image is a picture to change.
type Image struct {
	Picture
	ImageSettings
	SetsLook bool `json:"sets_look,omitempty"` // see LookImage
}

// Reference is an example to follow.
type Reference struct {
	Picture
	ReferenceSettings
	Crop Crop `json:"crop,omitzero"`
}

// Crop is what to leave out at each edge of a picture, as fractions of its size. The zero value keeps everything.
type Crop struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// New is an empty project in color mode, with every setting at its default.
func New() Project {
	return Project{
		Mode:     ModeColor,
		Common:   Defaults[CommonSettings](),
		Color:    Defaults[ColorSettings](),
		Solver:   Defaults[SolverSettings](),
		Texture:  Defaults[TextureSettings](),
		Material: Defaults[MaterialSettings](),
		Output:   Defaults[OutputSettings](),
		Shoot:    Defaults[ShootSettings](),
	}
}

// NewImage is an image with default settings.
func NewImage(picture Picture) Image {
	return Image{Picture: picture, ImageSettings: Defaults[ImageSettings]()}
}

// NewReference is a reference with default settings.
func NewReference(picture Picture) Reference {
	return Reference{Picture: picture, ReferenceSettings: Defaults[ReferenceSettings]()}
}

// Edit returns a copy of p with a change applied. The change may write anywhere but into a stroke's points.
func (p Project) Edit(change func(*Project)) Project {
	p.Images, p.References, p.Labels = slices.Clone(p.Images), slices.Clone(p.References), slices.Clone(p.Labels)
	for _, picture := range p.Pictures() {
		picture.Maps, picture.Strokes = slices.Clone(picture.Maps), slices.Clone(picture.Strokes)
	}
	change(&p)
	return p
}

// UsesLook reports whether a LUT stands in for the references.
func (p Project) UsesLook() bool { return p.Mode == ModeColor && p.Look.Path != "" }

// Pictures lists the images, then the references.
func (p *Project) Pictures() []*Picture {
	var pictures []*Picture
	for i := range p.Images {
		pictures = append(pictures, &p.Images[i].Picture)
	}
	for i := range p.References {
		pictures = append(pictures, &p.References[i].Picture)
	}
	return pictures
}

// Files lists every input that p names.
func (p *Project) Files() []*File {
	files := []*File{&p.Look}
	for _, picture := range p.Pictures() {
		files = append(files, &picture.File, &picture.Mask)
		for i := range picture.Maps {
			files = append(files, &picture.Maps[i].File)
		}
	}
	return slices.DeleteFunc(files, func(f *File) bool { return f.Path == "" })
}
