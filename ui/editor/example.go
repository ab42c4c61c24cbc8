package editor

import (
	"context"

	"monge/engine/example"
	"monge/engine/project"
)

// OpenExample draws the pictures of a mode's example into a folder, and replaces the project with it.
func (e *Editor) OpenExample(mode project.Mode, folder string) {
	e.queue(&e.intake, func(ctx context.Context) func() {
		p, err := example.Project(ctx, folder, mode)
		return func() {
			if err != nil {
				e.tell(Failure, err.Error())
				e.OnChange()
				return
			}
			e.Reset(p, "")
		}
	})
	e.OnChange()
}
