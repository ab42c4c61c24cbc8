package engine

import (
	"math"
	"path/filepath"
	"testing"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/material"
	"monge/engine/project"
	"monge/engine/raster"
)

const wallSide = 96

// wall is a material of one color, whose left half is raised, with a stroke on each half.
func wall(t *testing.T, left, right project.Color) project.Picture {
	step := painted(wallSide, wallSide, 3, func(_, x, _ int) float32 { return 0.7 - 0.4*float32(2*x/wallSide) })
	maps := []project.Map{
		{Role: "color", File: saved(t, srgb(flat(wallSide, wallSide, 0.5, 0.5, 0.5)))},
		{Role: "height", File: saved(t, step.Source(raster.Format{Depth: 8, Gray: true}))},
	}
	stroke := func(key project.Color, x float64) project.Stroke {
		return project.Stroke{Tool: project.ToolSmart, Label: key, Radius: 0.02, Follow: "height", Points: [][2]float64{{x, 0.2}, {x, 0.8}}}
	}
	return project.Picture{File: maps[0].File, Maps: maps, Strokes: []project.Stroke{stroke(left, 0.05), stroke(right, 0.6)}}
}

// labeledPhoto is all of one color and one label.
func labeledPhoto(t *testing.T, key project.Color, rgb ...float32) project.Reference {
	all := project.Stroke{Tool: project.ToolBrush, Label: key, Radius: 0.5, Points: [][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5, 0.5}}}
	return project.NewReference(project.Picture{File: saved(t, srgb(flat(64, 64, rgb...))), Strokes: []project.Stroke{all}})
}

func TestMaterialLabelsFollowHeightAndTheirOwnPhotos(t *testing.T) {
	p, e := project.New(), New()
	p.Mode, p.Labels = project.ModeMaterial, []project.Label{project.NewLabel(example.Sky, "Left"), project.NewLabel(example.Water, "Right")}
	p.Images = []project.Image{project.NewImage(wall(t, example.Sky, example.Water))}
	p.References = []project.Reference{labeledPhoto(t, example.Sky, 0.7, 0.35, 0.3), labeledPhoto(t, example.Water, 0.35, 0.6, 0.35)}
	shown := func() *raster.Planes {
		return planesOf(solved(t, e, p).Surface(p, wallSide, wallSide).Map(material.Color))
	}
	colors := shown()
	for x, redder := range map[int]bool{4: true, wallSide/2 - 5: true, wallSide/2 + 4: false, wallSide - 5: false} {
		if lead := colors.Row(0, 50)[x] - colors.Row(1, 50)[x]; math.Abs(float64(lead)) < 0.15 || lead > 0 != redder {
			t.Errorf("at %d red leads by %v", x, lead)
		}
	}
	p.Labels[1].Action = project.ActionKeep
	colors = shown()
	for x := wallSide/2 + 4; x < wallSide; x++ {
		if v := colors.Row(1, 50)[x]; math.Abs(float64(v)-128.0/255) > 1e-4 {
			t.Fatalf("at %d the kept half is %v", x, v)
		}
	}
}

func TestAPlainPictureIsAMaterialAndThePreviewIsTheExport(t *testing.T) {
	p := projectOn(t, planesOf(example.Bricks.Color(wallSide)), planesOf(example.Cobbles.Photo(wallSide)))
	p.Mode, p.Images[0].Strength = project.ModeMaterial, 0.7
	folder, result := t.TempDir(), solved(t, New(), p)
	if _, err := Export(t.Context(), result, p, folder, ExportOptions{}); err != nil {
		t.Fatal(err)
	}
	for kind, name := range []string{"picture.png", "picture_normal.png", "picture_roughness.png"} {
		file, err := imageio.ReadData(t.Context(), filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		written, shown := planesOf(file.Image), planesOf(result.Surface(p, wallSide, wallSide).Map(material.Kind(kind)))
		for i, v := range written.Channel[1] {
			if math.Abs(float64(v-shown.Channel[1][i])) > 0.6/255 {
				t.Fatalf("%s has %v where %v was shown", name, v, shown.Channel[1][i])
			}
		}
	}
}
