// Package texture gives a picture the grain, pattern and colors of examples, while its layout stays.
//
// It starts from the picture with its colors already matched, and works in CIELAB from a small copy up to full size.
// At each size it grafts detail from the examples, and then lowers the sliced loss of package patch at that size and at
// all smaller ones, while a pull on the lowest frequencies holds the layout.
package texture

import (
	"context"
	"fmt"
	"runtime"

	"monge/engine/raster"
	"monge/engine/sliced"
)

// MaxPixels is the size of the largest picture, which takes about 5 GB.
const MaxPixels = 52_000_000

// CheckSize refuses a picture past MaxPixels, and says what would fit.
func CheckSize(width, height int) error {
	if width*height <= MaxPixels {
		return nil
	}
	w, h := raster.FitWithin(width, height, MaxPixels)
	return fmt.Errorf("%d x %d is too large for texture mode, which takes up to %d megapixels; %d x %d would fit", width, height, MaxPixels/1_000_000, w, h)
}

// Problem is one region of a picture and what it should look like. Regions are solved apart, so none sees another.
type Problem struct {
	Start    raster.Source  // the whole picture, in the region's matched colors
	Cover    *raster.Planes // how much each pixel belongs, in one plane of any size; nil for all of the picture
	Examples []Example
}

// Example is a part of a reference.
type Example struct {
	Picture *raster.Pyramid
	Format  raster.Format  // at its own size
	Cover   *raster.Planes // as in a Problem
	Weight  float64
}

// Settings steer a transfer.
type Settings struct {
	Loss   sliced.Loss
	Layout float64 // how firmly it is held, from 0 to 1
	Scale  float64 // of the examples' features; positive
	Tile   bool    // whether the picture's opposite edges meet
	Seed   uint64

	Progress func(fraction float64) // may be nil
	Draft    func(*Layer)           // may be nil; gets each smaller size once it is done
}

// Transfer returns the changed region, in the space of the start.
func Transfer(ctx context.Context, problem Problem, settings Settings) (*Layer, error) {
	format := problem.Start.Format()
	if err := CheckSize(format.Width, format.Height); err != nil {
		return nil, err
	}
	if format.Width*format.Height > 4<<20 {
		runtime.GC() // or the last transfer's planes would lie beside this one's
	}
	s, err := newSolver(ctx, problem, settings)
	if err != nil {
		return nil, err
	}
	lab, err := s.solve(ctx)
	if err != nil {
		return nil, err
	}
	if err := confine(ctx, lab, s.examples); err != nil {
		return nil, err
	}
	if err := s.canvas.restoreBorder(ctx, lab); err != nil {
		return nil, err
	}
	return s.canvas.layer(ctx, lab)
}
