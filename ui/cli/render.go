package cli

import (
	"context"

	"github.com/alecthomas/kong"

	"monge/engine/imageio"
	"monge/engine/project"
)

type renderCommand struct {
	Project string     `arg:"" type:"path" help:"A .monge file."`
	To      shootFlags `embed:""`
	LUT     lutFlags   `embed:""`
	Write   writeFlags `embed:""`
}

func (*renderCommand) Help() string {
	return `With a file for -o, the project's current image is exported; with a folder, all of its images.

Examples:

    monge render job.monge -o graded.tif
    monge render wedding.monge -o graded/ --format jpg --resume`
}

func (c *renderCommand) Run(ctx context.Context, host Host) error {
	p, err := project.Load(c.Project)
	if err != nil {
		return err
	}
	j := job{project: p, out: kong.ExpandPath(c.To.Out), lut: c.LUT, writeFlags: c.Write}
	if p.Mode == project.ModeMaterial {
		return j.run(ctx, host)
	}
	return c.To.run(ctx, host, j, len(p.Images) > 1 && !imageio.IsImageName(c.To.Out))
}
