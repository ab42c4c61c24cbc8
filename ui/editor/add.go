package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/shoot"
)

// Role is what files are added as.
type Role int

// The roles.
const (
	AsNeeded     Role = iota // the image if there is none, and else references; two files for an empty project are one of each
	AsImage                  // one file replaces the current image; several join the shoot
	AsMoreImages             // they join the shoot
	AsReferences
)

// Replacing is the role of a file that takes a reference's place.
func Replacing(s Subject) Role { return AsReferences + 1 + Role(s) }

// mostAtOnce bounds the references that one drop adds, since each stays in memory.
const mostAtOnce = 16

// IsProject reports whether a file is named as a project.
func IsProject(path string) bool { return strings.EqualFold(filepath.Ext(path), project.Extension) }

// IsLook reports whether a file is named as a LUT.
func IsLook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".cube") }

// Adding reports whether files are being read for Add.
func (e *Editor) Adding() bool { return e.intake.running() }

// Add reads pictures, folders of pictures and LUTs in the background, then adds those that it could read, as one edit.
func (e *Editor) Add(role Role, paths ...string) {
	for _, path := range paths {
		if IsLook(path) {
			e.AddLook(path)
		}
	}
	if paths = slices.DeleteFunc(slices.Clone(paths), IsLook); len(paths) == 0 || role == AsImage && e.joinMaterial(paths) {
		return
	}
	p := e.Project()
	e.queue(&e.intake, func(ctx context.Context) func() {
		var news []Message
		materials, others := materialsIn(paths, p.Mode == project.ModeMaterial && (role == AsImage || role == AsMoreImages))
		for _, material := range materials {
			news = append(news, e.materialNews(ctx, material.Maps)...)
		}
		images, references := deal(role, p, append(materials, picturesIn(others, &news)...))
		if len(references) > mostAtOnce {
			news = append(news, Message{Failure, fmt.Sprintf("%d references are too many to add at once. Choose up to %d.", len(references), mostAtOnce)})
			references = nil
		}
		images, references = e.readable(ctx, images, references, &news)
		if p.Mode == project.ModeColor && len(images) == 0 && len(references) == 1 && e.isHald(ctx, references[0].Path) {
			return func() { e.AddLook(references[0].Path) }
		}
		return func() {
			if len(images)+len(references) > 0 && !slices.ContainsFunc(news, func(m Message) bool { return m.Level == Failure }) {
				e.OnAdded(paths[0])
			}
			e.place(role, images, references)
			for _, message := range news {
				e.OnMessage(message)
			}
		}
	})
	e.OnChange()
}

// picturesIn lists the pictures that files and folders stand for.
func picturesIn(paths []string, news *[]Message) []project.Picture {
	files, notices := shoot.List(paths)
	for _, notice := range notices {
		*news = append(*news, Message{Notice, notice})
	}
	var pictures []project.Picture
	for _, path := range files {
		pictures = append(pictures, project.Picture{File: project.File{Path: path}})
	}
	return pictures
}

func deal(role Role, p project.Project, pictures []project.Picture) (images, references []project.Picture) {
	switch {
	case role >= AsReferences, role == AsNeeded && len(p.Images) > 0:
		return nil, pictures
	case role == AsNeeded && len(pictures) == 2 && len(p.References) == 0:
		return pictures[:1], pictures[1:]
	}
	return pictures, nil
}

// readable opens every reference, and images until one opens: the rest of a shoot are read when they are shown.
func (e *Editor) readable(ctx context.Context, images, references []project.Picture, news *[]Message) (_, _ []project.Picture) {
	groups := [][]project.Picture{images}
	for i := range references {
		groups = append(groups, references[i:i+1])
	}
	said := make([][]Message, len(groups))
	parallel.For(len(groups), func(_, g int) {
		for ; len(groups[g]) > 0; groups[g] = groups[g][1:] {
			opened, err := e.engine.Open(ctx, groups[g][0].Path)
			if err != nil {
				said[g] = append(said[g], Message{Failure, err.Error()})
				continue
			}
			groups[g][0].Digest = opened.Digest
			for _, notice := range opened.Notices {
				said[g] = append(said[g], Message{Notice, notice})
			}
			return
		}
	})
	*news = append(*news, slices.Concat(said...)...)
	return groups[0], slices.Concat(groups[1:]...)
}

func (e *Editor) place(role Role, images, references []project.Picture) {
	name := "Add Image"
	if len(images) == 0 {
		name = "Add Reference"
	}
	e.Edit(name, func(p *project.Project) {
		if len(images) > 0 && images[0].Maps != nil {
			p.Mode = project.ModeMaterial
		}
		if role == AsImage && len(images) == 1 && len(p.Images) > 0 {
			replace(&p.Images[p.Current].Picture, images[0])
			images = nil
		}
		for i, picture := range images {
			at := slices.IndexFunc(p.Images, func(image project.Image) bool { return image.Path == picture.Path })
			if at < 0 {
				at, p.Images = len(p.Images), append(p.Images, project.NewImage(picture))
			}
			if i == 0 {
				p.Current = at
			}
		}
		for i, picture := range references {
			at := int(role - Replacing(0))
			if i > 0 || at < 0 || at >= len(p.References) {
				at, p.References = len(p.References), append(p.References, project.NewReference(picture))
			} else if !replace(&p.References[at].Picture, picture) {
				p.References[at] = project.NewReference(picture)
			}
			p.Look, e.workspace.Reference = project.File{}, at
		}
	})
}

// replace puts one picture in another's place. The labels stay if it is the same one, moved or saved anew, and it says so.
func replace(old *project.Picture, picture project.Picture) (same bool) {
	if same = old.Path == picture.Path || old.Digest == picture.Digest; same {
		picture.Mask, picture.Strokes = old.Mask, old.Strokes
	}
	*old = picture
	return same
}
