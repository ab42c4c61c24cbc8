package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"monge/engine/grade"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// workingPixels is the most that a working copy has. Statistics, labels and noise are all measured on it.
const workingPixels = 1 << 19

// Picture is an open file. It is immutable.
type Picture struct {
	*imageio.File
	*raster.Pyramid
	Path    string
	Working *grade.Picture
}

// ChangedError says that a file is no longer the one that the project was made with.
type ChangedError struct {
	Path   string
	Digest string // of what is there now
}

func (e *ChangedError) Error() string {
	return fmt.Sprintf("%s has changed since it was added to the project", e.Path)
}

// fileKey names a file's content without reading it.
type fileKey struct {
	as       string // how it is read
	path     string
	modified time.Time
	size     int64
}

// readFile remembers what read makes of a file until the file changes. The reading goes on if the caller cancels,
// since the next edit will want the same file.
func readFile[V any](ctx context.Context, c *cache, as, path string, read func(context.Context) (V, int, error)) (V, error) {
	key := fileKey{as: as, path: filepath.Clean(path)}
	if info, err := os.Stat(path); err == nil { // read has the better message for a missing file
		key.modified, key.size = info.ModTime(), info.Size()
	}
	var value V
	done, detached := make(chan error, 1), context.WithoutCancel(ctx)
	go func() {
		var err error
		value, err = remember(detached, c, key, func() (V, int, error) { return read(detached) })
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return *new(V), ctx.Err()
	}
}

// Open reads a picture, unless it is open already and has not changed on disk.
func (e *Engine) Open(ctx context.Context, path string) (*Picture, error) {
	return open(ctx, e.images, project.File{Path: path})
}

func open(ctx context.Context, c *cache, f project.File) (*Picture, error) {
	picture, err := readFile(ctx, c, "picture", f.Path, func(ctx context.Context) (*Picture, int, error) {
		file, err := imageio.Read(ctx, f.Path)
		if err != nil {
			return nil, 0, err
		}
		format := file.Image.Format()
		width, height := raster.FitWithin(format.Width, format.Height, workingPixels)
		space := grade.WorkingSpace(format.Space)
		small, err := raster.Shrink(ctx, raster.Convert(file.Image, space), width, height)
		bytes := format.Width*format.Height*format.Depth*3/4 + 32*width*height // with the pyramid and the working copy's base
		return &Picture{file, raster.NewPyramid(file.Image), f.Path, grade.NewPicture(small, space)}, bytes, err
	})
	if err != nil {
		return nil, err
	}
	return picture, unchanged(f, picture.Digest)
}

// unchanged checks a file's digest against the project's, if it has one.
func unchanged(f project.File, digest string) error {
	if f.Digest != "" && f.Digest != digest {
		return &ChangedError{f.Path, digest}
	}
	return nil
}
