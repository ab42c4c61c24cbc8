package editor

import (
	"context"
	"fmt"
	"image"
	"sync"

	"monge/engine"
	"monge/engine/mapset"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

// Lit is the value of Workspace.Map that shows the whole material under the lamp.
const Lit material.Kind = -1

// lens is the one through which a scene of the image is shown.
func (e *Editor) lens(scene Scene) Lens {
	w := e.workspace
	switch {
	case scene.Project.Mode == project.ModeMaterial:
		w.Lamp.Far = w.Repeat
		return materialLens{w.Map, w.Lamp, fmt.Sprint(mapsOf(scene)), &e.surfaces}
	case w.Lens != nil:
		return w.Lens
	}
	return plainLens{}
}

func mapsOf(scene Scene) []project.Map { return mapset.MapsOf(*TheImage.In(&scene.Project)) }

// materialLens shows a material lit, or one of its maps.
type materialLens struct {
	shown    material.Kind
	lamp     material.Lamp
	maps     string // names the files and their roles
	surfaces *[2]keptSurface
}

// keptSurface is the last surface on one side of the comparison, so that moving the lamp only shades it again.
type keptSurface struct {
	mutex   sync.Mutex
	key     surfaceKey
	surface *material.Surface
}

type surfaceKey struct {
	size    image.Point
	result  *engine.Result
	content string
}

func (k *keptSurface) get(key surfaceKey, build func() *material.Surface) *material.Surface {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.key != key || k.surface == nil {
		k.key, k.surface = key, build()
	}
	return k.surface
}

// Before falls back on the plain picture if the maps can't be read, of which the user has been told when adding them.
func (l materialLens) Before(ctx context.Context, scene Scene, size image.Point) (raster.Source, error) {
	surface := l.surfaces[0].get(surfaceKey{size: size, content: l.maps}, func() *material.Surface {
		files, err := scene.Engine.OpenMaterial(ctx, mapsOf(scene))
		if err != nil {
			return nil
		}
		return material.NewSurface(&files.Set, nil, nil, size.X, size.Y)
	})
	if surface == nil {
		return plainLens{}.Before(ctx, scene, size)
	}
	return l.view(surface), nil
}

func (l materialLens) After(_ context.Context, scene Scene, size image.Point) (raster.Source, error) {
	return l.view(l.surfaces[1].get(surfaceKey{size, scene.Result, strengths(scene.Project)}, func() *material.Surface {
		return scene.Result.Surface(scene.Project, size.X, size.Y)
	})), nil
}

func (l materialLens) view(surface *material.Surface) raster.Source {
	if l.shown == Lit {
		return surface.Lit(l.lamp)
	}
	return surface.Map(l.shown)
}
