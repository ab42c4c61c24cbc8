package editor

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"monge/engine/project"
)

// The files in a window's folder of unsaved work.
const (
	lockName   = "lock"       // held while the window lives; the system lets go of it in a crash
	workName   = "work.monge" // the project
	originName = "origin"     // the path of the project file that it came from, if any
)

// recovery keeps a copy of one window's unsaved work.
type recovery struct {
	folder string
	lock   *flock.Flock
	lane   lane
	kept   int // the revision in the copy; 0 if there is none
	failed bool
}

// Leftover is work that a crash left behind. Until it is restored, discarded or released, no other window is offered it.
type Leftover struct {
	Project project.Project
	Path    string // of its project file, if it had one
	Time    time.Time
	copy    *recovery
}

func claim(folder string) (*recovery, error) {
	r := &recovery{folder: folder, lock: flock.New(filepath.Join(folder, lockName))}
	locked, err := r.lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another window is using " + folder)
	}
	return r, err
}

func (r *recovery) discard() {
	if r != nil {
		_ = os.Remove(filepath.Join(r.folder, workName)) // first, so that nobody is offered it once the lock is free
		_ = r.lock.Close()
		_ = os.RemoveAll(r.folder)
	}
}

// KeepSafeIn has the editor copy its unsaved work into a folder that all windows share, at most a second after an edit.
func (e *Editor) KeepSafeIn(shared string) error {
	folder := filepath.Join(shared, rand.Text())
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	r, err := claim(folder)
	if err == nil {
		e.recovery = r
	}
	return err
}

func (e *Editor) keepSafe() {
	r, p, origin, revision := e.recovery, e.Project(), e.path, 0
	if e.Unsaved() {
		revision = e.history.present.revision
	}
	if r == nil || r.kept == revision {
		return
	}
	r.kept = revision
	e.follow(&r.lane, func(context.Context) func() {
		work := filepath.Join(r.folder, workName)
		if revision == 0 {
			_ = os.Remove(work)
			return nil
		}
		err := errors.Join(os.WriteFile(filepath.Join(r.folder, originName), []byte(origin), 0o600), project.Save(work, p, true))
		return func() {
			if err != nil && !r.failed {
				e.tell(Notice, "Your work can't be recovered after a crash, so save often: "+err.Error())
			}
			r.failed = err != nil
		}
	})
}

// Leftovers claims the work of every window that ended without closing.
func Leftovers(shared string) []*Leftover {
	var leftovers []*Leftover
	entries, _ := os.ReadDir(shared) // no folder, no leftovers
	for _, entry := range entries {
		r, err := claim(filepath.Join(shared, entry.Name()))
		if err != nil {
			continue
		}
		work := filepath.Join(r.folder, workName)
		info, err := os.Stat(work)
		if err != nil {
			r.discard()
			continue
		}
		leftover := &Leftover{Time: info.ModTime(), copy: r}
		if leftover.Project, err = project.Load(work); err != nil {
			leftover.Release() // a newer Monge may have written it
			continue
		}
		origin, _ := os.ReadFile(filepath.Join(r.folder, originName))
		leftover.Path, leftovers = string(origin), append(leftovers, leftover)
	}
	return leftovers
}

// Discard deletes the work.
func (l *Leftover) Discard() { l.copy.discard() }

// Release leaves the work to be offered again at the next start.
func (l *Leftover) Release() { _ = l.copy.lock.Close() }

// Restore opens leftover work as unsaved. Its copy becomes this editor's, so that a second crash loses nothing either.
func (e *Editor) Restore(l *Leftover) {
	if e.recovery != nil {
		e.recovery.lane.abort()
		e.recovery.discard()
	}
	e.recovery = l.copy
	e.begin(l.Project, l.Path)
	e.saved, e.recovery.kept = 0, e.history.present.revision
	e.changed()
}
