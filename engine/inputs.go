package engine

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"monge/engine/label"
	"monge/engine/project"
)

// inputs are a project's current image and its references, open and labeled.
type inputs struct {
	project    project.Project // with the labels of its masks
	image      input
	references []input // those that have weight
}

type input struct {
	*Picture
	labels *label.Map // nil without mask or strokes
	maps   []project.Map
	weight float64 // of a reference
	crop   project.Crop
	cache  *cache
}

// load opens all the files at once.
func (e *Engine) load(ctx context.Context, p project.Project) (*inputs, error) {
	if len(p.References) == 0 {
		return nil, ErrNoReference
	}
	sides := e.sides(p)
	all := make([]input, len(sides))
	var opening sync.WaitGroup
	failures := make([]error, len(sides)) // in order, so that the same files always give the same message
	for i, s := range sides {
		all[i].cache, all[i].maps = s.cache, s.Maps
		if i > 0 {
			all[i].weight, all[i].crop = p.References[i-1].Weight, p.References[i-1].Crop
		}
		opening.Go(func() { all[i].Picture, failures[i] = open(ctx, s.cache, s.File) })
	}
	p, err := e.AdoptMasks(ctx, p)
	opening.Wait()
	for _, failure := range append(failures, err) {
		if failure != nil {
			return nil, failure
		}
	}
	var labeling errgroup.Group
	for i, s := range sides {
		labeling.Go(func() (err error) {
			all[i].labels, err = s.labels(ctx, label.KeysOf(p.Labels))
			return err
		})
	}
	if err := labeling.Wait(); err != nil {
		return nil, err
	}
	in := &inputs{project: p, image: all[0]}
	for _, reference := range all[1:] {
		if reference.weight > 0 {
			in.references = append(in.references, reference)
		}
	}
	return in, nil
}

// area is the part of the picture that a label's plane covers; the plane after the last label's is the unlabeled rest.
func (in input) area(plane int, p project.Project) float64 {
	switch {
	case in.labels != nil:
		return in.labels.Area(plane)
	case plane == len(p.Labels):
		return 1
	}
	return 0
}

// part is the pixels of a picture that lie in some planes of its labels, and within its crop.
type part struct {
	input
	planes []int // nil for all of the picture
}

// partKey names a part's content.
type partKey struct {
	picture string
	crop    project.Crop
	planes  uint64
}

func (p part) key() partKey {
	var digests []uint64
	for _, plane := range p.planes {
		digests = append(digests, p.labels.Digest(plane))
	}
	return partKey{p.Digest, p.crop, digestOf(digests)}
}

// weights says how much each pixel of the working copy counts, leaving out those at a label's border. Nil means all count.
func (p part) weights() []float32 {
	if p.planes == nil && p.crop == (project.Crop{}) {
		return nil
	}
	width, height := p.Working.Width, p.Working.Height
	left, right := cropped(p.crop.Left, p.crop.Right, width)
	top, bottom := cropped(p.crop.Top, p.crop.Bottom, height)
	weights := make([]float32, width*height)
	var cores [][]float32
	for _, plane := range p.planes {
		cores = append(cores, p.labels.Core(plane))
	}
	for y := top; y < bottom; y++ {
		row := weights[y*width+left : y*width+right]
		for _, core := range cores {
			for x, w := range core[y*width+left:][:len(row)] {
				row[x] += w
			}
		}
		for x := 0; cores == nil && x < len(row); x++ {
			row[x] = 1
		}
	}
	return weights
}

// cropped is the range of pixels that lie wholly within two margins, and at least one.
func cropped(before, after float64, size int) (lo, hi int) {
	lo = min(int(math.Ceil(before*float64(size))), size-1)
	return lo, max(size-int(math.Ceil(after*float64(size))), lo+1)
}

// notices are what the readers had to say of the files.
func (in *inputs) notices() []string {
	notices := slices.Clone(in.image.Notices)
	for _, reference := range in.references {
		for _, notice := range reference.Notices {
			notices = append(notices, filepath.Base(reference.Path)+": "+notice)
		}
	}
	return notices
}

// CheckReferences opens what a project follows, its references and their masks or else its LUT, to learn whether it can.
func (e *Engine) CheckReferences(ctx context.Context, p project.Project) error {
	if p.UsesLook() {
		_, err := e.openLook(ctx, p.Look)
		return err
	}
	if len(p.References) == 0 {
		return ErrNoReference
	}
	p.Images = nil
	for _, s := range e.sides(p) {
		if _, err := open(ctx, s.cache, s.File); err != nil {
			return err
		}
		if _, err := openMask(ctx, s.cache, s.Mask); err != nil {
			return err
		}
	}
	return nil
}
