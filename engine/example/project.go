package example

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// Project writes the pictures that show off a mode into a folder of their own, and returns a project on them.
func Project(ctx context.Context, folder string, mode project.Mode) (project.Project, error) {
	const width, height, side = 1500, 1000, 512
	folder, err := filepath.Abs(folder)
	write := func(name string, src raster.Source) project.File {
		path := filepath.Join(folder, name)
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o755)); err == nil {
			_, err = imageio.Write(ctx, path, src, imageio.Options{Overwrite: true})
		}
		return project.File{Path: path}
	}
	material := func(name string, s Surface) project.Picture {
		maps := []project.Map{
			{Role: "color", File: write(name+"/"+name+"_Color.png", s.Color(side))},
			{Role: "normal-gl", File: write(name+"/"+name+"_NormalGL.png", s.Normal(side))},
			{Role: "roughness", File: write(name+"/"+name+"_Roughness.png", s.Roughness(side))},
			{Role: "height", File: write(name+"/"+name+"_Height.png", s.Height(side))},
		}
		return project.Picture{File: maps[0].File, Maps: maps}
	}

	p := project.New()
	var image, reference project.Picture
	switch p.Mode = mode; mode {
	case project.ModeTexture:
		image.File, reference.File = write("Bricks.png", Bricks.Photo(side)), write("Cobbles.png", Cobbles.Photo(side))
		p.Texture.Layout, p.Texture.Tile = 0.7, true
	case project.ModeMaterial:
		image, reference = material("Bricks", Bricks), material("Cobbles", Cobbles)
	default:
		image.File, image.Mask = write("Day.png", Day.Picture(width, height)), write("Day labels.png", Day.Mask(width, height))
		reference.File, reference.Mask = write("Sunset.png", Sunset.Picture(width, height)), write("Sunset labels.png", Sunset.Mask(width, height))
		p.Labels = []project.Label{project.NewLabel(Sky, "Sky"), project.NewLabel(Hills, "Hills"), project.NewLabel(Water, "Water")}
	}
	p.Images, p.References = []project.Image{project.NewImage(image)}, []project.Reference{project.NewReference(reference)}
	return p, err
}
