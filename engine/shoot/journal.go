package shoot

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"monge/engine/imageio"
	"monge/engine/project"
)

// journalName is a hidden file among the outputs. It has a line of JSON for each, and names no path outside its folder.
const journalName = ".monge-shoot"

// journal knows what the files in a folder were made from.
type journal struct {
	folder  string
	entries map[string]entry // as they were at the start, by name
	mutex   sync.Mutex
}

type entry struct {
	Name   string `json:"name"`
	Recipe string `json:"recipe"` // a digest of the inputs and settings
	Digest string `json:"digest"` // of the output
}

// readJournal passes over what it cannot read, such as a line that a kill cut short: at worst an image is made again.
func readJournal(folder string) *journal {
	j := &journal{folder: folder, entries: map[string]entry{}}
	data, _ := os.ReadFile(filepath.Join(folder, journalName))
	for line := range bytes.Lines(data) {
		var e entry
		if json.Unmarshal(line, &e) == nil {
			j.entries[e.Name] = e
		}
	}
	return j
}

// made reports whether a file is an output, and still as it was written.
func (j *journal) made(name string) bool {
	e, ok := j.entries[name]
	if !ok {
		return false
	}
	digest, err := imageio.Digest(filepath.Join(j.folder, name))
	return err == nil && digest == e.Digest
}

func (j *journal) madeFrom(name, recipe string) bool {
	return j.entries[name].Recipe == recipe && j.made(name)
}

func (j *journal) record(name, recipe string) error {
	digest, err := imageio.Digest(filepath.Join(j.folder, name))
	if err != nil {
		return err
	}
	line, err := json.Marshal(entry{name, recipe, digest})
	if err != nil {
		return err
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	file, err := os.OpenFile(filepath.Join(j.folder, journalName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte("\n"), line...)) // the line break comes first, to end a line that was cut short
	return errors.Join(err, file.Close())
}

// recipeOf digests all that a project's result depends on: its settings, and the content of its files wherever they are.
func recipeOf(p project.Project, digestOf func(path string) (string, error)) (string, error) {
	var failure error
	p = p.Edit(func(p *project.Project) {
		for _, file := range p.Files() {
			digest, err := digestOf(file.Path)
			*file, failure = project.File{Digest: digest}, cmp.Or(failure, err)
		}
	})
	text, err := json.Marshal(p)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:]), cmp.Or(failure, err)
}
