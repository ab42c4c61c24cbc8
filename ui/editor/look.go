package editor

import (
	"context"
	"path/filepath"
	"strings"

	"monge/engine"
	"monge/engine/lut"
	"monge/engine/project"
)

// AddLook has a LUT stand in for the references, if it can be read.
func (e *Editor) AddLook(path string) {
	e.queue(&e.intake, func(ctx context.Context) func() {
		_, digest, err := lut.Read(ctx, path)
		return func() {
			if err != nil {
				e.tell(Failure, err.Error())
				e.OnChange()
				return
			}
			e.OnAdded(path)
			e.Edit("Use LUT", func(p *project.Project) { p.Mode, p.Look = project.ModeColor, project.File{Path: path, Digest: digest} })
		}
	})
}

// isHald reports whether a picture that the user gave no role is a LUT.
func (e *Editor) isHald(ctx context.Context, path string) bool {
	picture, err := e.engine.Open(ctx, path)
	if err != nil || !lut.LooksLikeHald(picture.Image) {
		return false
	}
	_, _, err = lut.Read(ctx, path)
	return err == nil
}

// ExportLUT writes the look in the background: to the path, or with labels to several files that are named after it.
// A size of 0 is the format's default.
func (e *Editor) ExportLUT(path string, size int, overwrite bool) {
	overwrite = overwrite && len(e.Project().Labels) == 0 // leave to replace one file is none to replace others
	e.exportLUT(e.Project(), path, engine.LUTOptions{Size: size, Overwrite: overwrite})
}

func (e *Editor) exportLUT(p project.Project, path string, options engine.LUTOptions) {
	e.startOn(p, "Exporting "+filepath.Base(path), func(ctx context.Context, eng *engine.Engine, p project.Project, report Report) (Outcome, error) {
		result, _, err := Solved(ctx, eng, p, report)
		if err != nil {
			return Outcome{}, err
		}
		files, notices, err := engine.ExportLUT(ctx, result, p, path, options)
		return Outcome{Summary: "Exported " + strings.Join(files, ", "), Notices: notices, Written: files, Insist: func() {
			e.exportLUT(p, path, engine.LUTOptions{Size: options.Size, Overwrite: true})
		}}, err
	})
}
