// Package safefile writes files so that a failure, a cancellation or a kill at any moment leaves the earlier file whole.
//
// Content goes to a temporary file in the same folder, which takes the real name only once it is complete and on disk.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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

// pending is a file on its way to its name.
type pending struct {
	name      string // as the user gave it
	path      string // with symbolic links followed
	overwrite bool
	temporary *os.File
	earlier   string // a second name for the file that this one replaced, while its group may still fail
	replaced  bool
}

func begin(name string, overwrite bool) (*pending, error) {
	p := &pending{name: name, path: name, overwrite: overwrite}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		p.path = target
	}
	existing, err := os.Lstat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case existing.IsDir():
		return nil, errors.New("it is a folder")
	case !existing.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case !overwrite:
		return nil, ErrExists
	case existing.Mode()&0o200 == 0:
		return nil, errors.New("the file is write-protected")
	}
	p.temporary, err = os.OpenFile(p.spareName(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s does not exist", filepath.Dir(p.path))
	}
	if err == nil && existing != nil {
		_ = p.temporary.Chmod(existing.Mode().Perm()) // some file systems have no modes
	}
	return p, err
}

// spareName is hidden, and short however long the real name is.
func (p *pending) spareName() string {
	return filepath.Join(filepath.Dir(p.path), ".monge-"+rand.Text()[:12]+".tmp")
}

func (p *pending) fill(fill func(io.Writer) error) error {
	buffer := buffered{bufio.NewWriterSize(p.temporary, 1<<16), p.temporary}
	if err := fill(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := p.temporary.Sync(); err != nil {
		return err
	}
	return p.temporary.Close()
}

type buffered struct {
	*bufio.Writer
	file *os.File
}

func (b buffered) WriteAt(data []byte, offset int64) (int, error) {
	if err := b.Flush(); err != nil {
		return 0, err
	}
	return b.file.WriteAt(data, offset)
}

func (p *pending) commit(undoable bool) error {
	// Unlike a rename, a link refuses a file that has appeared since begin. Memory cards have no links, hence the second look.
	if os.Link(p.temporary.Name(), p.path) == nil {
		return nil
	}
	if _, err := os.Lstat(p.path); err == nil {
		if !p.overwrite {
			return ErrExists
		}
		p.replaced = true
		if spare := p.spareName(); undoable && os.Link(p.path, spare) == nil {
			p.earlier = spare
		}
	}
	return os.Rename(p.temporary.Name(), p.path)
}

func (p *pending) undo() error {
	switch {
	case !p.replaced:
		return os.Remove(p.path)
	case p.earlier == "":
		return fmt.Errorf("%s has been replaced already", p.name)
	}
	earlier := p.earlier
	p.earlier = "" // even if the rename fails, it must outlive discard
	return os.Rename(earlier, p.path)
}

// discard removes the spare names. It has nothing to report: after a commit they are mostly gone already.
func (p *pending) discard() {
	_ = p.temporary.Close()
	_ = os.Remove(p.temporary.Name())
	if p.earlier != "" {
		_ = os.Remove(p.earlier)
	}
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
