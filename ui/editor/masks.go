package editor

import (
	"context"
	"fmt"
	"path/filepath"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/label"
	"monge/engine/project"
)

// ImportMask puts a mask file under a picture's strokes, and adds a label for each of its colors that has none.
func (e *Editor) ImportMask(s Subject, path string) {
	size, target := e.SizeOf(s), e.Picture(s)
	if target == nil {
		return
	}
	e.queue(&e.intake, func(ctx context.Context) func() {
		file, err := imageio.ReadData(ctx, path)
		if err != nil {
			return func() { e.tell(Failure, err.Error()) }
		}
		mask, err := label.Decode(file.Image)
		if err == nil {
			err = mask.Fits(size.X, size.Y)
		}
		return func() {
			labels := e.Project().Labels
			if err == nil {
				labels, err = label.Adopt(labels, mask)
			}
			if err != nil {
				e.tell(Failure, fmt.Sprintf("cannot use %s as a mask: %v", path, err))
			} else if e.Picture(s) == target {
				e.workspace.Overlay = true
				e.Edit("Import Mask", func(p *project.Project) {
					p.Labels, s.In(p).Mask = labels, project.File{Path: path, Digest: file.Digest}
				})
			}
			e.OnChange()
		}
	})
}

// adoptMasks lists the labels of a project that names masks but not their labels, as one written by hand may.
func (e *Editor) adoptMasks(p project.Project) {
	e.queue(&e.intake, func(ctx context.Context) func() {
		adopted, _ := e.engine.AdoptMasks(ctx, p) // a mask that can't be read is a Trouble
		return func() {
			if len(adopted.Labels) > len(p.Labels) {
				e.history.amend(func(p *project.Project) { p.Labels = adopted.Labels })
			}
			e.changed()
		}
	})
}

// ExportMask writes a picture's labels at its full size, replacing any file.
func (e *Editor) ExportMask(s Subject, path string) {
	if e.Picture(s) == nil {
		return
	}
	e.Start("Exporting "+filepath.Base(path), func(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (Outcome, error) {
		picture, err := eng.Open(ctx, s.In(&p).Path)
		if err != nil {
			return Outcome{}, err
		}
		labels, err := eng.Labels(ctx, p, *s.In(&p))
		if err != nil {
			return Outcome{}, err
		}
		notices, err := imageio.Write(ctx, path, labels.Mask(picture.Image), imageio.Options{Overwrite: true, Progress: report})
		return wrote(path, notices), err
	})
}
