package engine

import (
	"context"
	"slices"

	"monge/engine/imageio"
	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

// openSet is an open material.
type openSet struct {
	*mapset.Files
	maps []project.Map // with the digests of those that were decoded
}

// OpenMaterial reads the maps of a material, unless they are open already and have not changed on disk.
func (e *Engine) OpenMaterial(ctx context.Context, maps []project.Map) (*mapset.Files, error) {
	set, err := openMaterial(ctx, e.images, maps)
	if err != nil {
		return nil, err
	}
	return set.Files, nil
}

func openMaterial(ctx context.Context, c *cache, maps []project.Map) (*openSet, error) {
	pinned := slices.Clone(maps)
	files, err := mapset.Load(ctx, maps, func(ctx context.Context, f project.File, data bool) (raster.Source, error) {
		file, err := openMap(ctx, c, f, data)
		if err != nil {
			return nil, err
		}
		pinned[slices.IndexFunc(maps, func(m project.Map) bool { return m.File == f })].Digest = file.Digest
		return file.Image, nil
	})
	if err != nil {
		return nil, err
	}
	type setKey struct{ maps uint64 }
	return remember(ctx, c, setKey{digestOf(pinned)}, func() (*openSet, int, error) { // the first one has its pyramids built
		width, height := files.Set.Size()
		return &openSet{files, pinned}, 2 * width * height * int(material.Kinds), nil
	})
}

func openMap(ctx context.Context, c *cache, f project.File, data bool) (*imageio.File, error) {
	if !data {
		picture, err := open(ctx, c, f)
		if err != nil {
			return nil, err
		}
		return picture.File, nil
	}
	file, err := readFile(ctx, c, "map", f.Path, func(ctx context.Context) (*imageio.File, int, error) {
		file, err := imageio.ReadData(ctx, f.Path)
		if err != nil {
			return nil, 0, err
		}
		format := file.Image.Format()
		return file, format.Width * format.Height * format.Depth / 2, nil
	})
	if err != nil {
		return nil, err
	}
	return file, unchanged(f, file.Digest)
}

// followedMaps are those whose edges a material's smart strokes follow.
type followedMaps struct {
	set   *openSet
	kinds [material.Kinds]bool
}

func (s side) followed(ctx context.Context) (f followedMaps, err error) {
	for kind := range material.Kinds {
		f.kinds[kind] = s.Maps != nil && slices.ContainsFunc(s.Strokes, func(stroke project.Stroke) bool { return stroke.Follow == kind.String() })
	}
	if slices.Contains(f.kinds[:], true) {
		f.set, err = openMaterial(ctx, s.cache, s.Maps)
	}
	return f, err
}

// guides gives the maps as pictures, by the names that strokes have for them.
func (f followedMaps) guides(ctx context.Context, width, height int) (guides map[string]*raster.Planes, err error) {
	guides = map[string]*raster.Planes{}
	for kind := range material.Kinds {
		if f.kinds[kind] && err == nil {
			surface := material.NewSurface(&f.set.Set, nil, nil, width, height)
			guides[kind.String()], err = raster.Shrink(ctx, surface.Map(kind), width, height)
		}
	}
	return guides, err
}
