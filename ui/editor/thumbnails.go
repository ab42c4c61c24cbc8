package editor

import (
	"context"
	"image"
	"maps"
	"slices"

	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

const thumbnailPixels = 200 * 140

// Thumbnail is a small copy of an image of the shoot, or why there is none. Both are nil until it has been read.
type Thumbnail struct {
	Pixels *image.RGBA
	Err    error
}

type thumbnails struct {
	lane   lane
	wanted []string
	made   map[string]Thumbnail
}

// Thumbnail is that of a path given to WantThumbnails.
func (e *Editor) Thumbnail(path string) Thumbnail { return e.thumbnails.made[path] }

// WantThumbnails says which images of the shoot are in sight. They are read one at a time, and not kept at full size.
func (e *Editor) WantThumbnails(paths []string) {
	t := &e.thumbnails
	t.wanted = paths
	next := slices.IndexFunc(paths, func(path string) bool { return t.made[path] == Thumbnail{} })
	if next < 0 || t.lane.running() {
		return
	}
	path := paths[next]
	e.queue(&t.lane, func(ctx context.Context) func() {
		pixels, err := readThumbnail(ctx, path)
		return func() {
			images := e.Project().Images
			maps.DeleteFunc(t.made, func(path string, _ Thumbnail) bool {
				return !slices.ContainsFunc(images, func(image project.Image) bool { return image.Path == path })
			})
			t.made[path] = Thumbnail{pixels, err}
			e.WantThumbnails(t.wanted)
			e.OnChange()
		}
	})
}

// expire forgets the thumbnails of files that have turned out otherwise than they were.
func (t *thumbnails) expire(before, now map[string]finding) {
	for path, f := range now {
		if old, ok := before[path]; ok && old.digest != f.digest || f.err == nil && t.made[path].Err != nil {
			delete(t.made, path)
		}
	}
}

func readThumbnail(ctx context.Context, path string) (*image.RGBA, error) {
	file, err := imageio.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	format := file.Image.Format()
	w, h := raster.FitWithin(format.Width, format.Height, thumbnailPixels)
	small, err := raster.Shrink(ctx, file.Image, w, h)
	if err != nil {
		return nil, err
	}
	return raster.Display(ctx, small.Source(format), image.Rect(0, 0, w, h))
}
