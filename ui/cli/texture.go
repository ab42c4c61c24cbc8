package cli

import (
	"context"

	"monge/engine/project"
)

type textureCommand struct {
	Image    string        `arg:"" type:"path" help:"The picture to change."`
	Out      string        `short:"o" required:"" type:"path" placeholder:"FILE" help:"The picture to write."`
	Transfer transferFlags `embed:""`

	Texture project.TextureSettings `embed:"" group:"Texture"`
	Output  project.OutputSettings  `embed:"" group:"Output"`
	Write   writeFlags              `embed:"" group:"Output"`
}

func (*textureCommand) Help() string {
	return `Examples:

    monge texture rock.png -r moss.jpg -o mossy.png --tile
    monge texture plate.png -r rust.jpg --scale 0.5 --layout 0.8 --seed 2 -o rusty.png
    monge texture house.jpg --labels m.png -r wall.jpg --reference-labels n.png --label 0000ff=keep -o old-house.jpg`
}

func (c *textureCommand) Run(ctx context.Context, host Host) error {
	p, err := c.Transfer.project(project.ModeTexture, c.Image)
	if err != nil {
		return err
	}
	p.Texture, p.Output = c.Texture, c.Output
	return c.Transfer.job(p, c.Out, c.Write).run(ctx, host)
}
