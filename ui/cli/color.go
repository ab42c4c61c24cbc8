package cli

import (
	"context"

	"monge/engine/project"
)

type colorCommand struct {
	Image    string        `arg:"" type:"path" help:"The picture to change."`
	Out      string        `short:"o" required:"" type:"path" placeholder:"FILE" help:"The file to write; its extension sets the format."`
	Transfer transferFlags `embed:""`

	Color  project.ColorSettings  `embed:"" group:"Color"`
	Solver project.SolverSettings `embed:"" group:"Solver"`
	Output project.OutputSettings `embed:"" group:"Output"`
	LUT    lutFlags               `embed:"" group:"Output"`
	Write  writeFlags             `embed:"" group:"Output"`
}

func (*colorCommand) Help() string {
	return `Examples:

    monge color photo.jpg -r sunset.jpg -o graded.jpg --strength 0.8 --lut sunset.cube
    monge color photo.jpg -r a.jpg -r b.jpg --weight 2 --weight 1 -o graded.tif
    monge color photo.jpg --labels m.png -r ref.jpg --reference-labels n.png --label ff0000=keep -o graded.png`
}

func (c *colorCommand) Run(ctx context.Context, host Host) error {
	p, err := c.Transfer.project(project.ModeColor, c.Image)
	if err != nil {
		return err
	}
	p.Color, p.Solver, p.Output = c.Color, c.Solver, c.Output
	j := c.Transfer.job(p, c.Out, c.Write)
	j.lut = c.LUT
	return j.run(ctx, host)
}
