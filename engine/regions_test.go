package engine

import (
	"math"
	"strings"
	"testing"

	"monge/engine/colorspace"
	"monge/engine/project"
	"monge/engine/raster"
)

const stripe = 60 // pixels wide

// stripes is a picture of upright stripes, which is also a mask. A fourth value is alpha.
func stripes(colors ...[]float32) *raster.Planes {
	return painted(stripe*len(colors), 40, len(colors[0]), func(c, x, _ int) float32 { return colors[x/stripe][c] })
}

func stripeOf(p *raster.Planes, i int) *raster.Planes {
	return cutOut(p, i*stripe+20, 0, stripe-40, p.Height)
}

var (
	inRed, inBlue, inGreen, unlabeled = []float32{1, 0, 0, 1}, []float32{0, 0, 1, 1}, []float32{0, 1, 0, 1}, []float32{0, 0, 0, 0}
	redKey                            = project.Color{255, 0, 0}
)

// stripedProject has the same two labels on both sides, in opposite order, and an unlabeled rest.
func stripedProject(t *testing.T) (p project.Project, image, reference *raster.Planes) {
	image = stripes([]float32{0.2, 0.2, 0.2}, []float32{0.5, 0.5, 0.5}, []float32{0.8, 0.8, 0.8})
	reference = stripes([]float32{0.2, 0.3, 0.6}, []float32{0.8, 0.6, 0.3}, []float32{0.3, 0.5, 0.3})
	p = projectOn(t, image, reference)
	p.Images[0].Mask = saved(t, srgb(stripes(inRed, inBlue, unlabeled)))
	p.References[0].Mask = saved(t, srgb(stripes(inBlue, inRed, unlabeled)))
	p.Labels = []project.Label{project.NewLabel(redKey, "Skin")}
	return p, image, reference
}

func wantStripes(t *testing.T, out *raster.Planes, want ...*raster.Planes) {
	t.Helper()
	for i, w := range want {
		if got := deltaE(stripeOf(out, i), w); got > 1 {
			t.Errorf("stripe %d is off by ΔE %.1f", i, got)
		}
	}
}

func TestLabelsPairByColorAndTheRestFollowsTheRest(t *testing.T) {
	p, _, reference := stripedProject(t)
	wantStripes(t, graded(t, p), stripeOf(reference, 1), stripeOf(reference, 0), stripeOf(reference, 2))
}

func TestAKeptLabelAndOneWithoutStrengthStayExact(t *testing.T) {
	for _, settings := range []project.LabelSettings{{Action: project.ActionKeep, Strength: 1}, {Action: project.ActionMatch}} {
		p, image, reference := stripedProject(t)
		p.Labels[0].LabelSettings = settings
		out := graded(t, p)
		if !samePixels(stripeOf(out, 0), stripeOf(image, 0)) {
			t.Errorf("%+v changed the label", settings)
		}
		wantStripes(t, out, stripeOf(image, 0), stripeOf(reference, 0))
	}
}

func TestALabelWithoutPartnerCountsAsUnlabeled(t *testing.T) {
	p, _, _ := stripedProject(t)
	p.Images[0].Mask = saved(t, srgb(stripes(inRed, inGreen, inGreen)))
	result := solved(t, New(), p)
	if len(result.Notices) != 1 || !strings.Contains(result.Notices[0], "no partner") {
		t.Errorf("notices: %q", result.Notices)
	}
	if got := meanLab(stripeOf(pixelsOf(t, result, p), 2)); got[1] > -15 {
		t.Errorf("%.1f is not the green of the reference's rest", got)
	}
}

func TestWithNoRestLeftTheWholeReferenceIsFollowed(t *testing.T) {
	p, _, reference := stripedProject(t)
	p.References[0].Mask = saved(t, srgb(stripes(inBlue, inRed, inRed)))
	if got, want := meanLab(stripeOf(graded(t, p), 2)), meanLab(reference); colorspace.DeltaE2000(got, want) > 1.5 {
		t.Errorf("got %.1f, want %.1f", got, want)
	}
}

func TestAPatchCorrectsTheWholeFrame(t *testing.T) {
	truth, curve := stripes([]float32{0.75, 0.55, 0.45}, []float32{0.1, 0.15, 0.3}, []float32{0.3, 0.6, 0.4}), colorspace.SRGB().Curves[0]
	tinted := painted(truth.Width, truth.Height, 3, func(c, x, y int) float32 {
		return curve.Encoded(curve.Linear(truth.Row(c, y)[x]) * [3]float32{0.6, 0.75, 0.95}[c])
	})
	p := projectOn(t, tinted, stripes([]float32{0.75, 0.55, 0.45}, []float32{1, 0, 1}, []float32{1, 0, 1}))
	p.Images[0].Mask = saved(t, srgb(stripes(inRed, unlabeled, unlabeled)))
	p.References[0].Mask = p.Images[0].Mask
	p, err := New().AdoptMasks(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	p.Labels[0].Action = project.ActionEverywhere
	out := graded(t, p)
	for i := range 3 {
		if got := deltaE(stripeOf(out, i), stripeOf(truth, i)); got > 2 {
			t.Errorf("stripe %d is off by ΔE %.1f", i, got)
		}
	}
}

func TestALabelOfThreePixelsIsSafe(t *testing.T) {
	p := projectOn(t, dayPhoto(), sunsetPhoto())
	dot := []project.Stroke{{Tool: project.ToolBrush, Label: redKey, Radius: 1.0 / photoWidth, Points: [][2]float64{{0.5, 0.5}}}}
	p.Labels, p.Images[0].Strokes, p.References[0].Strokes = []project.Label{project.NewLabel(redKey, "Dot")}, dot, dot
	if got, want := meanLab(graded(t, p))[0], meanLab(sunsetPhoto())[0]; math.Abs(got-want) > 2 {
		t.Errorf("lightness is %.1f, want %.1f", got, want)
	}
}

func TestAMaskOfAnotherShapeIsRefusedByName(t *testing.T) {
	p, _, _ := stripedProject(t)
	p.Images[0].Mask = saved(t, srgb(stripes(inRed, inBlue)))
	if _, err := New().Finish(t.Context(), p, nil); err == nil || !strings.Contains(err.Error(), p.Images[0].Mask.Path) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheLabelsThatChangedAreSolvedAgain(t *testing.T) {
	p, _, _ := stripedProject(t)
	e := New()
	before := solved(t, e, p).outcome.(*colorOutcome).looks
	p.References[0].Strokes = []project.Stroke{{Tool: project.ToolBrush, Label: redKey, Radius: 0.03, Points: [][2]float64{{0.9, 0.5}}}}
	after := solved(t, e, p).outcome.(*colorOutcome).looks
	if after[0] == before[0] || after[1] != before[1] {
		t.Error("want a new look for the painted label, and the old one for the other")
	}
}
