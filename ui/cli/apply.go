package cli

import (
	"context"

	"monge/engine/project"
)

type applyCommand struct {
	LUT    string     `arg:"" name:"lut" type:"path" help:"A .cube file or a Hald picture."`
	Images []string   `arg:"" name:"image" type:"path" help:"The pictures to change, or folders of them."`
	To     shootFlags `embed:""`

	project.ImageSettings `embed:""`
	Output                project.OutputSettings `embed:"" group:"Output"`
	Write                 writeFlags             `embed:"" group:"Output"`
}

func (*applyCommand) Help() string {
	return `Examples:

    monge apply sunset.cube photo.jpg -o graded.jpg
    monge apply film-hald.png photo.tif -o graded.tif --strength 0.6
    monge apply sunset.cube frames/ -o graded/`
}

func (c *applyCommand) Run(ctx context.Context, host Host) error {
	p := project.New()
	p.Look.Path, p.Output = c.LUT, c.Output
	images, several := host.listImages(c.Images, c.LUT)
	for _, path := range images {
		p.Images = append(p.Images, project.Image{Picture: project.Picture{File: project.File{Path: path}}, ImageSettings: c.ImageSettings})
	}
	return c.To.run(ctx, host, job{project: p, writeFlags: c.Write}, several)
}
