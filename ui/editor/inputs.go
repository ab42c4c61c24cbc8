package editor

import (
	"context"
	"image"
	"maps"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/parallel"
	"monge/engine/project"
)

// inputs keeps track of the files that the current image's result depends on.
type inputs struct {
	lane     lane
	asked    []input
	found    map[string]finding               // by path: what is on disk
	pictures map[project.File]*engine.Picture // what the user works on, which outlives a change on disk
	digests  map[string]string                // by path: the version that was first seen, for steps of history that name none
	exported map[string]bool                  // the paths that this editor has written
}

type input struct {
	path    string
	picture bool // whether it is shown, and so decoded here
}

// finding is the state of a file on disk.
type finding struct {
	size     int64
	modified time.Time
	digest   string
	picture  *engine.Picture
	err      error
}

// inUse is the project without the files that the current image doesn't need.
func inUse(p project.Project) project.Project {
	if len(p.Images) > 0 {
		p.Images, p.Current = p.Images[p.Current:p.Current+1], 0
	}
	if p.UsesLook() {
		p.References = nil
	} else {
		p.Look = project.File{}
	}
	return p
}

func inputsOf(p project.Project) []input {
	p = inUse(p)
	var all []input
	for _, file := range p.Files() {
		shown := slices.ContainsFunc(p.Pictures(), func(picture *project.Picture) bool { return picture.Path == file.Path })
		if in := (input{file.Path, shown}); !slices.Contains(all, in) {
			all = append(all, in)
		}
	}
	return all
}

// load reads the files that have come into use.
func (e *Editor) load() {
	if wanted := inputsOf(e.Project()); !slices.Equal(wanted, e.inputs.asked) {
		e.inputs.asked = wanted
		e.inputs.lane.abort()
		e.examine()
	}
	e.adopt()
}

// CheckFiles looks for inputs that have changed or moved. The editor also does so by itself, once a second.
func (e *Editor) CheckFiles() {
	if len(e.inputs.lane.waiting) == 0 {
		e.examine()
	}
}

func (e *Editor) examine() {
	asked, known := e.inputs.asked, e.inputs.found
	// The engine would go on reading a file that is given up, so the lane waits for it: else a held arrow key decodes a whole shoot at once.
	e.follow(&e.inputs.lane, func(context.Context) func() {
		findings := make([]finding, len(asked))
		var group errgroup.Group
		group.SetLimit(parallel.Workers())
		for i, in := range asked {
			group.Go(func() error {
				findings[i] = e.find(e.ctx, in, known[in.path])
				return nil
			})
		}
		_ = group.Wait() // each finding holds its own error
		found := map[string]finding{}
		for i, in := range asked {
			found[in.path] = findings[i]
		}
		same := func(a, b finding) bool {
			return a.digest == b.digest && a.modified.Equal(b.modified) && a.picture == b.picture && (a.err == nil) == (b.err == nil)
		}
		if maps.EqualFunc(found, known, same) {
			return nil
		}
		return func() {
			e.thumbnails.expire(known, found)
			e.inputs.found = found
			e.changed()
		}
	})
}

// find reads a file again only if its size or time is not as known.
func (e *Editor) find(ctx context.Context, in input, known finding) finding {
	info, err := os.Stat(in.path)
	if err != nil {
		return finding{err: err}
	}
	if info.Size() == known.size && info.ModTime().Equal(known.modified) && (known.err != nil || in.picture == (known.picture != nil)) {
		return known
	}
	f := finding{size: info.Size(), modified: info.ModTime()}
	if !in.picture {
		f.digest, f.err = imageio.Digest(in.path)
	} else if f.picture, f.err = e.engine.Open(ctx, in.path); f.err == nil {
		f.digest = f.picture.Digest
	}
	return f
}

// adopt writes down which version of each file the user is working on, and holds on to those that are shown.
func (e *Editor) adopt() {
	in := &e.inputs
	for path, f := range in.found {
		if f.err == nil && in.digests[path] == "" {
			in.digests[path] = f.digest
		}
	}
	p := e.Project()
	if slices.ContainsFunc(p.Files(), func(f *project.File) bool { return f.Digest == "" && in.digests[f.Path] != "" }) {
		e.history.amend(func(p *project.Project) {
			for _, file := range p.Files() {
				if file.Digest == "" {
					file.Digest = in.digests[file.Path]
				}
			}
		})
	}
	p = inUse(e.Project())
	held := map[project.File]*engine.Picture{}
	for _, picture := range p.Pictures() {
		held[picture.File] = in.pictures[picture.File]
		if f := in.found[picture.Path]; held[picture.File] == nil && f.digest == picture.Digest {
			held[picture.File] = f.picture
		}
	}
	in.pictures = held
}

// Loading reports whether a file in use has not been read yet.
func (e *Editor) Loading() bool {
	return slices.ContainsFunc(e.inputs.asked, func(in input) bool {
		_, ok := e.inputs.found[in.path]
		return !ok
	})
}

// Picture is a subject's pixels, or nil until they have been read.
func (e *Editor) Picture(s Subject) *engine.Picture {
	p := e.Project()
	if picture := s.In(&p); picture != nil {
		return e.inputs.pictures[picture.File]
	}
	return nil
}

// SizeOf is a subject's size in pixels, or zero until it has been read.
func (e *Editor) SizeOf(s Subject) image.Point {
	if picture := e.Picture(s); picture != nil {
		return picture.Image.Format().Bounds().Size()
	}
	return image.Point{}
}
