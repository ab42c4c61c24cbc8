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
)

// pending is a file on its way to its name.
type pending struct {
	name      string // as the user gave it
	path      string // with symbolic links followed
	overwrite bool
	temporary *os.File
	spare     string // its name, once it is complete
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
	p.spare, p.temporary, err = p.spareName(), createUnnamed(filepath.Dir(p.path)), nil
	if p.temporary == nil {
		p.temporary, err = os.OpenFile(p.spare, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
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
	if p.temporary.Name() != p.spare {
		if err := giveName(p.temporary, p.spare); err != nil {
			return err
		}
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
	if os.Link(p.spare, p.path) == nil {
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
	return os.Rename(p.spare, p.path)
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
	_ = os.Remove(p.spare)
	if p.earlier != "" {
		_ = os.Remove(p.earlier)
	}
}
