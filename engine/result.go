package engine

import (
	"monge/engine/grade"
	"monge/engine/project"
	"monge/engine/raster"
)

// Result is a solved project. It is immutable, and renders any part of itself at any size.
type Result struct {
	Image   *Picture // what it changes
	Draft   bool
	Summary string        // how good the answer is, such as "within 0.02% of optimal"; may be empty
	Notices []string      // sentences for the user
	Arrows  []grade.Arrow // in color mode, where the plan sends the image's colors

	outcome outcome
}

// outcome is a mode's part of a result.
type outcome interface {
	picture(view) raster.Source
}

// view is one way to look at a result.
type view struct {
	project   project.Project // only for its strengths
	before    raster.Source   // the image, at the size that is wanted
	depth     int             // the bits that the pixels will be rounded to
	tableOnly bool            // whether to leave out what a LUT cannot hold
}

// strength is the image's.
func (v view) strength() float64 { return v.project.Images[v.project.Current].Strength }

// labelStrength is a label's own, without the image's.
func (v view) labelStrength(key project.Color) float64 {
	for _, l := range v.project.Labels {
		if l.Key == key {
			return l.Strength
		}
	}
	return 1
}

// Picture is the changed image at a size up to its own, where it has the pixels of an 8-bit export.
// It takes only the strengths from p, so changing them needs no new solve. Pixels are computed as they are read.
func (r *Result) Picture(p project.Project, width, height int) raster.Source {
	return r.outcome.picture(view{project: p, before: r.Image.Scaled(width, height), depth: 8})
}

// TablePicture is Picture as LUTs would give it, without the care for noise and banding.
func (r *Result) TablePicture(p project.Project, width, height int) raster.Source {
	return r.outcome.picture(view{project: p, before: r.Image.Scaled(width, height), depth: 8, tableOnly: true})
}
