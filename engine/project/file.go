package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"monge/engine/safefile"
)

// Extension ends the name of a project file.
const Extension = ".monge"

// maxFileSize holds about five million points of strokes.
const maxFileSize = 200 << 20

// Save writes p, with its paths relative to the file. It writes nothing that Load would refuse.
// An existing file is replaced, in one step, only if overwrite is set; otherwise the error wraps safefile.ErrExists.
func Save(path string, p Project, overwrite bool) error {
	text, err := Marshal(path, p)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return safefile.Write(path, overwrite, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// Marshal is what Save would write to a path.
func Marshal(path string, p Project) ([]byte, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	home, err := folderOf(path)
	if err != nil {
		return nil, err
	}
	p = p.Edit(func(p *Project) {
		for _, file := range p.Files() {
			file.Path = home.relative(file.Path)
		}
	})
	for _, file := range p.Files() {
		if !utf8.ValidString(file.Path) {
			return nil, fmt.Errorf("the name %q is not Unicode text; rename that file", file.Path)
		}
	}
	text, err := encode(p)
	if len(text) > maxFileSize {
		return nil, errTooLarge
	}
	return text, err
}

var errTooLarge = fmt.Errorf("it is over the limit of %d MB for a project", maxFileSize>>20)

// Load reads a project file and makes its paths absolute. It does not look at the pictures, which may have moved.
func Load(path string) (Project, error) {
	p, err := load(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return Project{}, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return p, nil
}

func load(path string) (Project, error) {
	file, err := os.Open(path)
	if err != nil {
		return Project{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return Project{}, errTooLarge
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return Project{}, err
	}
	p, err := decode(text)
	if err != nil {
		return Project{}, err
	}
	home, err := folderOf(path)
	for _, file := range p.Files() {
		file.Path = home.absolute(file.Path)
	}
	return p, err
}

// folder is where a project file lies, as it was named and with links followed.
// A path that climbs out of it starts from the second, as it does for the system.
type folder struct{ named, real string }

func folderOf(path string) (folder, error) {
	named, err := filepath.Abs(filepath.Dir(path))
	if resolved, err := filepath.EvalSymlinks(named); err == nil {
		return folder{named, resolved}, nil
	}
	return folder{named, named}, err
}

func (f folder) relative(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if inside, err := filepath.Rel(f.named, path); err == nil && filepath.IsLocal(inside) {
		path = inside
	} else if outside, err := filepath.Rel(f.real, path); err == nil { // there is none to another drive
		path = outside
	}
	return filepath.ToSlash(path)
}

func (f folder) absolute(path string) string {
	switch path = filepath.Clean(filepath.FromSlash(path)); {
	case filepath.IsAbs(path):
		return path
	case filepath.IsLocal(path):
		return filepath.Join(f.named, path)
	default:
		return filepath.Join(f.real, path)
	}
}
