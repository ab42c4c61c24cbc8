package cli

import (
	"context"

	"monge/engine/project"
)

type applyCommand struct {
	LUT   string `arg:"" name:"lut" type:"path" help:"A .cube file or a Hald picture."`
	Image string `arg:"" type:"path" help:"The picture to change."`
	Out   string `short:"o" required:"" type:"path" placeholder:"FILE" help:"The file to write; its extension sets the format."`

	project.ImageSettings `embed:""`
	Output                project.OutputSettings `embed:"" group:"Output"`
	Write                 writeFlags             `embed:"" group:"Output"`
}

func (*applyCommand) Help() string {
	return `Examples:

    monge apply sunset.cube photo.jpg -o graded.jpg
    monge apply film-hald.png photo.tif -o graded.tif --strength 0.6`
}

func (c *applyCommand) Run(ctx context.Context, host Host) error {
	p := project.New()
	p.Look.Path, p.Output = c.LUT, c.Output
	p.Images = []project.Image{{Picture: project.Picture{File: project.File{Path: c.Image}}, ImageSettings: c.ImageSettings}}
	return job{project: p, out: c.Out, writeFlags: c.Write}.run(ctx, host)
}
