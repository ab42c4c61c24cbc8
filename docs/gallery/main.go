// Command gallery draws the README's strips of image, reference and result. It takes the folder of scikit-image's photos
// and the folder to write to.
package main

import (
	"context"
	"image"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/image/draw"

	"monge/engine"
	"monge/engine/colorspace"
	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gallery PHOTOS OUT")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, photos, out string) error {
	drawn, err := os.MkdirTemp("", "monge-gallery")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(drawn) }()
	photo := func(name string) project.Picture {
		return project.Picture{File: project.File{Path: filepath.Join(photos, name)}}
	}
	color := project.New()
	color.Images = []project.Image{project.NewImage(photo("rocket.jpg"))}
	color.References = []project.Reference{project.NewReference(photo("coffee.png"))}
	projects := map[string]project.Project{"color": color}
	for name, mode := range map[string]project.Mode{"labels": project.ModeColor, "texture": project.ModeTexture, "material": project.ModeMaterial} {
		if projects[name], err = example.Project(ctx, drawn, mode); err != nil {
			return err
		}
	}
	for name, p := range projects {
		pictures, err := picturesOf(ctx, p)
		if err != nil {
			return err
		}
		if err := writeStrip(ctx, filepath.Join(out, name+".jpg"), pictures); err != nil {
			return err
		}
	}
	return nil
}

// picturesOf gives the image, the reference and the result. Materials are shown lit.
func picturesOf(ctx context.Context, p project.Project) ([]raster.Source, error) {
	e := engine.New()
	result, err := e.Finish(ctx, p, nil)
	if err != nil {
		return nil, err
	}
	var pictures []raster.Source
	for _, picture := range p.Pictures() {
		file, err := e.Open(ctx, picture.Path)
		if err != nil {
			return nil, err
		}
		src, size := raster.Source(file.Image), file.Image.Format()
		if picture.Maps != nil {
			files, err := e.OpenMaterial(ctx, picture.Maps)
			if err != nil {
				return nil, err
			}
			src = material.NewSurface(&files.Set, nil, nil, size.Width, size.Height).Lit(material.DefaultLamp)
		}
		pictures = append(pictures, src)
	}
	size := pictures[0].Format()
	return append(pictures, result.Picture(p, size.Width, size.Height)), nil
}

func writeStrip(ctx context.Context, path string, pictures []raster.Source) error {
	const width, height, gap = 420, 280, 6
	strip := image.NewRGBA(image.Rect(0, 0, len(pictures)*(width+gap)-gap, height))
	draw.Draw(strip, strip.Rect, image.White, image.Point{}, draw.Src)
	for i, src := range pictures {
		size := src.Format()
		shown := min(size.Height, size.Width*height/width)
		frame, err := raster.Display(ctx, src, image.Rect(0, (size.Height-shown)/2, size.Width, (size.Height+shown)/2))
		if err != nil {
			return err
		}
		draw.CatmullRom.Scale(strip, image.Rect(0, 0, width, height).Add(image.Pt(i*(width+gap), 0)), frame, frame.Rect, draw.Src, nil)
	}
	_, err := imageio.Write(ctx, path, raster.FromImage(strip, colorspace.SRGB()), imageio.Options{Quality: 90, Overwrite: true})
	return err
}
