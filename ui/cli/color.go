package cli

import (
	"context"
	"slices"

	"monge/engine/project"
)

type colorCommand struct {
	Images   []string      `arg:"" name:"image" type:"path" help:"The pictures to change, or folders of them."`
	To       shootFlags    `embed:""`
	Transfer transferFlags `embed:""`

	Color  project.ColorSettings  `embed:"" group:"Color"`
	Solver project.SolverSettings `embed:"" group:"Solver"`
	Output project.OutputSettings `embed:"" group:"Output"`
	LUT    lutFlags               `embed:"" group:"Output"`
	Write  writeFlags             `embed:"" group:"Output"`

	Shoot project.ShootSettings `embed:"" group:"Several images"`
	FitOn string                `group:"Several images" type:"path" placeholder:"IMAGE" help:"Fit one look for all on this one of the images, rather than on the first."`
}

func (*colorCommand) Help() string {
	return `Examples:

    monge color photo.jpg -r sunset.jpg -o graded.jpg --strength 0.8 --lut sunset.cube
    monge color photo.jpg -r a.jpg -r b.jpg --weight 2 --weight 1 -o graded.tif
    monge color photo.jpg --labels m.png -r ref.jpg --reference-labels n.png --label ff0000=keep -o graded.png
    monge color shoot/ -r hero.jpg -o graded/ --resume
    monge color frames/ -r still.jpg -o graded/ --fit once --lut look.cube`
}

func (c *colorCommand) Run(ctx context.Context, host Host) error {
	images, several := host.listImages(c.Images, append([]string{c.Transfer.Mask, c.LUT.Path}, c.Transfer.ReferenceMasks...)...)
	p, err := c.Transfer.project(project.ModeColor, images...)
	if err != nil {
		return err
	}
	p.Color, p.Solver, p.Output, p.Shoot = c.Color, c.Solver, c.Output, c.Shoot
	if c.FitOn != "" {
		if p.Current, p.Shoot.Fit = slices.Index(images, c.FitOn), project.FitOnce; p.Current < 0 {
			return misuse("--fit-on names %s, which is not one of the images", c.FitOn)
		}
	}
	j := c.Transfer.job(p, "", c.Write)
	j.lut = c.LUT
	return c.To.run(ctx, host, j, several)
}
