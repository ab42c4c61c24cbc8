package engine

import (
	"cmp"
	"context"

	"monge/engine/project"
)

// Pin returns the project ready to be saved: with the labels of its masks, and the digests of its current image, its
// references, their masks and its LUT, by which a later change to those files is noticed.
func (e *Engine) Pin(ctx context.Context, p project.Project) (project.Project, error) {
	digests := map[string]string{}
	if p.UsesLook() {
		look, err := e.openLook(ctx, p.Look)
		if err != nil {
			return p, err
		}
		digests[p.Look.Path] = look.digest
	}
	for _, s := range e.sides(p) {
		picture, err := open(ctx, s.cache, s.File)
		if err != nil {
			return p, err
		}
		mask, err := openMask(ctx, s.cache, s.Mask)
		if err != nil {
			return p, err
		}
		digests[s.Path], digests[s.Mask.Path] = picture.Digest, mask.digest
		if s.Maps != nil && p.Mode == project.ModeMaterial {
			set, err := openMaterial(ctx, s.cache, s.Maps)
			if err != nil {
				return p, err
			}
			for _, m := range set.maps {
				digests[m.Path] = m.Digest
			}
		}
	}
	p, err := e.AdoptMasks(ctx, p)
	return p.Edit(func(p *project.Project) {
		for _, f := range p.Files() {
			f.Digest = cmp.Or(digests[f.Path], f.Digest)
		}
	}), err
}
