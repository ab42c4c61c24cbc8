package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/maphash"

	"monge/engine/imageio"
	"monge/engine/label"
	"monge/engine/project"
)

// maskFile is an open mask.
type maskFile struct {
	*label.Mask
	digest string
}

// openMask gives the zero value for a picture that has no mask.
func openMask(ctx context.Context, c *cache, f project.File) (maskFile, error) {
	if f.Path == "" {
		return maskFile{}, nil
	}
	mask, err := readFile(ctx, c, "mask", f.Path, func(ctx context.Context) (maskFile, int, error) {
		file, err := imageio.ReadData(ctx, f.Path)
		if err != nil {
			return maskFile{}, 0, err
		}
		mask, err := label.Decode(file.Image)
		if err != nil {
			return maskFile{}, 0, fmt.Errorf("%s: %w", f.Path, err)
		}
		return maskFile{mask, file.Digest}, 16 * workingPixels, nil
	})
	if err != nil {
		return maskFile{}, err
	}
	return mask, unchanged(f, mask.digest)
}

// AdoptMasks returns the project with a label for each color in the masks of its current image and its references.
// Solve does this by itself, so it is only needed to show or save those labels.
// A mask with a digest has been through this before, so a label that the user has deleted since does not come back.
func (e *Engine) AdoptMasks(ctx context.Context, p project.Project) (project.Project, error) {
	for _, s := range e.sides(p) {
		mask, err := openMask(ctx, s.cache, s.Mask)
		if err != nil {
			return p, err
		}
		if mask.Mask == nil || s.Mask.Digest != "" {
			continue
		}
		if p.Labels, err = label.Adopt(p.Labels, mask.Mask); err != nil {
			return p, fmt.Errorf("%s: %w", s.Mask.Path, err)
		}
	}
	return p, nil
}

// Labels gives the regions of one of the project's pictures, with a plane for each of p.Labels.
// It is nil for a picture with neither mask nor strokes.
func (e *Engine) Labels(ctx context.Context, p project.Project, picture project.Picture) (*label.Map, error) {
	return side{picture, e.images}.labels(ctx, label.KeysOf(p.Labels))
}

// side is an image or a reference, with the cache for what is derived from it.
type side struct {
	project.Picture
	cache *cache
}

// sides lists the current image, if any, and then the references, unless a LUT stands in for them.
func (e *Engine) sides(p project.Project) []side {
	var sides []side
	if p.Current < len(p.Images) {
		sides = append(sides, side{p.Images[p.Current].Picture, e.images})
	}
	if p.UsesLook() {
		return sides
	}
	for _, r := range p.References {
		sides = append(sides, side{r.Picture, e.references})
	}
	return sides
}

func (s side) labels(ctx context.Context, keys []project.Color) (*label.Map, error) {
	if s.Mask.Path == "" && len(s.Strokes) == 0 {
		return nil, nil
	}
	painter, err := s.painter(ctx)
	if err != nil {
		return nil, err
	}
	type mapKey struct {
		painter        *label.Painter
		strokes, names uint64
	}
	return remember(ctx, s.cache, mapKey{painter, digestOf(s.Strokes), digestOf(keys)}, func() (*label.Map, int, error) {
		m, err := painter.Build(ctx, s.Strokes, keys)
		return m, 8 * workingPixels * (len(keys) + 2), err
	})
}

func (s side) painter(ctx context.Context) (*label.Painter, error) {
	mask, err := openMask(ctx, s.cache, s.Mask)
	if err != nil {
		return nil, err
	}
	picture, err := open(ctx, s.cache, s.File)
	if err != nil {
		return nil, err
	}
	if format := picture.Image.Format(); mask.Mask != nil {
		if err := mask.Fits(format.Width, format.Height); err != nil {
			return nil, fmt.Errorf("%s does not fit %s: %w", s.Mask.Path, s.Path, err)
		}
	}
	followed, err := s.followed(ctx)
	if err != nil {
		return nil, err
	}
	type painterKey struct {
		picture, mask string
		followed      followedMaps
	}
	return remember(ctx, s.cache, painterKey{picture.Digest, mask.digest, followed}, func() (*label.Painter, int, error) {
		guides, err := followed.guides(ctx, picture.Working.Width, picture.Working.Height)
		if err != nil {
			return nil, 0, err
		}
		return label.NewPainter(picture.Working.Planes, mask.Mask, guides), 64 * workingPixels * (1 + len(guides)), nil
	})
}

var digestSeed = maphash.MakeSeed()

// digestOf turns plain data into a cache key that is good within this process.
func digestOf(value any) uint64 {
	var h maphash.Hash
	h.SetSeed(digestSeed)
	if err := json.NewEncoder(&h).Encode(value); err != nil {
		panic(err) // only numbers, strings and structs of them come here
	}
	return h.Sum64()
}
