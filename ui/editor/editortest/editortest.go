// Package editortest makes the project that the editor's and the window's benchmarks share.
package editortest

import (
	"context"
	"math/rand/v2"
	"path/filepath"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

// The size of the large image.
const (
	Width  = 6000
	Height = 4000
)

// LargeProject writes a 24 MP JPEG and a 6 MP reference into a folder, and scribbles three labels on each.
func LargeProject(folder string) (project.Project, error) {
	p, ctx := project.New(), context.Background()
	var strokes []project.Stroke
	for i, key := range []project.Color{example.Sky, example.Hills, example.Water} {
		y := []float64{0.1, 0.58, 0.88}[i]
		p.Labels = append(p.Labels, project.NewLabel(key, key.String()))
		strokes = append(strokes, project.Stroke{Tool: project.ToolSmart, Label: key, Radius: 0.01, Points: [][2]float64{{0.1, y}, {0.9, y}}})
	}
	var pictures []project.Picture
	for i, landscape := range []example.Landscape{example.Day, example.Sunset} {
		drawing := landscape.Picture(Width/4, Height/4)
		small, err := raster.Shrink(ctx, drawing, Width/4, Height/4)
		if err != nil {
			return p, err
		}
		path := filepath.Join(folder, []string{"image.jpg", "reference.jpg"}[i])
		if _, err := imageio.Write(ctx, path, enlarged{small, drawing.Format(), 4 >> i}, imageio.Options{}); err != nil {
			return p, err
		}
		pictures = append(pictures, project.Picture{File: project.File{Path: path}, Strokes: strokes})
	}
	p.Images, p.References = []project.Image{project.NewImage(pictures[0])}, []project.Reference{project.NewReference(pictures[1])}
	return p, nil
}

// enlarged repeats each pixel and adds a sensor's noise, so that the file takes as long to decode as a photo's.
type enlarged struct {
	small  *raster.Planes
	format raster.Format
	factor int
}

func (e enlarged) Format() raster.Format {
	e.format.Width, e.format.Height = e.factor*e.small.Width, e.factor*e.small.Height
	return e.format
}

func (e enlarged) ReadRow(x, y int, row raster.Row) {
	rng := rand.New(rand.NewPCG(uint64(x), uint64(y)))
	for i := range row[0] {
		noise := 0.04 * (rng.Float32() - 0.5)
		for c := range row {
			row[c][i] = min(max(e.small.Row(c, y/e.factor)[(x+i)/e.factor]+noise, 0), 1)
		}
	}
}
