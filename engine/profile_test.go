package engine

import (
	"testing"

	"monge/engine/colorspace"
	"monge/engine/raster"
	"monge/engine/score"
)

// deepIn is a picture converted to a space, at 16 bits.
func deepIn(space *colorspace.Space, p *raster.Planes) raster.Source {
	return planesOf(raster.Convert(srgb(p), space)).Source(raster.Format{Depth: 16, Space: space})
}

func TestTheLookIsTheSameInEveryProfile(t *testing.T) {
	straight := colorspace.NewCurve(func(v float64) float64 { return v })
	linear, err := colorspace.New("Linear", colorspace.SRGB().XYZFromRGB, [3]*colorspace.Curve{straight, straight, straight})
	if err != nil {
		t.Fatal(err)
	}
	p := projectOn(t, dayPhoto(), sunsetPhoto())
	want := labOf(graded(t, p))
	for _, space := range []*colorspace.Space{colorspace.DisplayP3(), colorspace.AdobeRGB(), linear} {
		p.Images[0].File, p.References[0].File = saved(t, deepIn(space, dayPhoto())), saved(t, deepIn(space, sunsetPhoto()))
		out := raster.Convert(solved(t, New(), p).Picture(p, photoWidth, photoHeight), colorspace.SRGB())
		if got := score.DeltaE(score.Lab(out), want); got > 0.8 {
			t.Errorf("%s: ΔE %.2f", space.Name, got)
		}
	}
}

func TestAWideGamutColorSurvives(t *testing.T) {
	vivid := flat(8, 8, 0.1, 0.9, 0.1).Source(raster.Format{Depth: 8, Space: colorspace.DisplayP3()})
	p := projectOn(t, dayPhoto(), dayPhoto())
	p.Images[0].File, p.References[0].File = saved(t, deepIn(colorspace.DisplayP3(), flat(8, 8, 0.3, 0.6, 0.3))), saved(t, vivid)
	if got := score.DeltaE(score.Lab(solved(t, New(), p).Picture(p, 8, 8)), score.Lab(vivid)); got > 1 {
		t.Errorf("ΔE %.2f", got)
	}
}
