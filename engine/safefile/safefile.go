// Package safefile writes files so that a failure, a cancellation or a kill at any moment leaves the earlier file whole.
//
// Content goes to a temporary file in the same folder, which takes the real name only once it is complete and on disk.
// On Linux it has no name at all until then, so that a kill leaves nothing behind.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// ErrExists says that a file is in the way and may not be replaced.
var ErrExists = errors.New("the file already exists")

// Write makes one file from what fill writes, through a buffer that is also an io.WriterAt.
// An existing file is replaced only if overwrite is set.
func Write(path string, overwrite bool, fill func(io.Writer) error) error {
	var group Group
	defer group.Discard()
	if err := group.Add(path, overwrite, fill); err != nil {
		return err
	}
	return group.Commit()
}

// Check reports what would stop a Write to path, so that a long job can fail before it starts.
func Check(path string, overwrite bool) error {
	file, err := begin(path, overwrite)
	if err != nil {
		return failure(path, err)
	}
	file.discard()
	return nil
}

// Group is a set of files that are written all or none: Add each, Commit, and defer Discard.
// The zero value is ready, and Add may be called from several goroutines.
type Group struct {
	mu    sync.Mutex
	files []*pending
}

// Add is Write, except that the file stays out of sight until Commit.
func (g *Group) Add(path string, overwrite bool, fill func(io.Writer) error) error {
	file, err := begin(path, overwrite)
	if err != nil {
		return failure(path, err)
	}
	if err := file.fill(fill); err != nil {
		file.discard()
		return failure(path, err)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.files = append(g.files, file)
	return nil
}

// Commit gives the files their names. If one fails, those before it are taken back.
func (g *Group) Commit() error {
	defer g.Discard()
	for i, file := range g.files {
		if err := file.commit(i < len(g.files)-1); err != nil {
			for _, done := range g.files[:i] {
				err = errors.Join(err, done.undo())
			}
			return failure(file.name, err)
		}
	}
	return nil
}

// Discard drops whatever has not been committed.
func (g *Group) Discard() {
	for _, file := range g.files {
		file.discard()
	}
	g.files = nil
}

// failure names the user's file rather than the temporary one.
func failure(name string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // only an outermost system error is about our file
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
