package cli

import (
	"context"

	"monge/engine/project"
)

type renderCommand struct {
	Project string     `arg:"" type:"path" help:"A .monge file."`
	Out     string     `short:"o" required:"" type:"path" placeholder:"FILE" help:"The file to write; its extension sets the format."`
	LUT     lutFlags   `embed:""`
	Write   writeFlags `embed:""`
}

func (c *renderCommand) Run(ctx context.Context, host Host) error {
	p, err := project.Load(c.Project)
	if err != nil {
		return err
	}
	return job{project: p, out: c.Out, lut: c.LUT, writeFlags: c.Write}.run(ctx, host)
}
