// Package texture gives a picture the grain, pattern and colors of examples, while its layout stays.
//
// It starts from the picture with its colors already matched, and works in CIELAB from a small copy up to full size.
// At each size it grafts detail from the examples, and then lowers the sliced loss of package patch at that size and at
// all smaller ones, while a pull on the lowest frequencies holds the layout.
package texture

import (
	"context"
	"fmt"
	"math"

	"monge/engine/patch"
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

// Problem is a picture and what its parts should look like.
type Problem struct {
	Start   raster.Source // the picture, with its colors matched
	Regions []Region
}

// Region is a part of the picture. What is in no region may change near the regions' borders, and means nothing.
type Region struct {
	Mask     *patch.Mask // nil for all of it
	Examples []Example
}

// Example is a part of a reference.
type Example struct {
	Picture *raster.Pyramid
	Format  raster.Format // at its own size
	Mask    *patch.Mask   // nil for all of it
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
	Draft    func(*Picture) // may be nil; gets each smaller size once it is done
}

// Transfer returns the changed picture, without alpha, in the space of the start.
func Transfer(ctx context.Context, problem Problem, settings Settings) (*Picture, error) {
	format := problem.Start.Format()
	if err := CheckSize(format.Width, format.Height); err != nil {
		return nil, err
	}
	s, err := newSolver(ctx, problem, settings)
	if err != nil {
		return nil, err
	}
	lab, err := s.solve(ctx)
	if err != nil {
		return nil, err
	}
	return newPicture(ctx, lab, format.Space, settings.Tile)
}

// layoutCell is the size, in pixels, of the smallest shapes that are held. It follows the picture's size, so that a look
// does not depend on it, but leaves a small picture room for some texture.
func layoutCell(width, height int, layout float64) float64 {
	return max(math.Sqrt(float64(width*height))/32, 12) * math.Pow(4, 1-2*layout)
}
