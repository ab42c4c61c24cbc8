package project

import "slices"

// FitsOnce reports whether all the images get the look that is fitted on one of them.
func (p Project) FitsOnce() bool {
	return p.Shoot.Fit == FitOnce && p.Mode == ModeColor && !p.UsesLook()
}

// LookImage is the index of the image that a shared look is fitted on: the first that is marked, or else the current one.
func (p Project) LookImage() int {
	if at := slices.IndexFunc(p.Images, func(image Image) bool { return image.SetsLook }); at >= 0 {
		return at
	}
	return p.Current
}

// ForLook is the project that fits the shared look: for images with labels, or for those without.
func (p Project) ForLook(labeled bool) Project {
	image := p.Images[p.LookImage()]
	if !labeled {
		image.Mask, image.Strokes = File{}, nil
	}
	p.Images, p.Current = []Image{image}, 0
	return p
}

// Labeled reports whether a picture has a mask or strokes.
func (p Picture) Labeled() bool { return p.Mask.Path != "" || len(p.Strokes) > 0 }
