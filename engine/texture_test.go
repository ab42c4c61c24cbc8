package engine

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/project"
	"monge/engine/raster"
)

func textureProject(t testing.TB, image *raster.Planes, references ...*raster.Planes) project.Project {
	p := projectOn(t, image, references...)
	p.Mode = project.ModeTexture
	return p
}

// ridges are gray waves that vary along a direction, with a little noise.
func ridges(across, down float64) *raster.Planes {
	random := rand.New(rand.NewPCG(1, 1))
	return painted(96, 48, 3, func(_, x, y int) float32 {
		return float32(0.5 + 0.2*math.Sin(across*float64(x)+down*float64(y)) + 0.01*random.NormFloat64())
	})
}

// uprightness compares the steps between columns with those between rows, within some columns.
func uprightness(p *raster.Planes, left, right int) float64 {
	var across, down float64
	for y := 1; y < p.Height; y++ {
		for x := left + 1; x < right; x++ {
			across += math.Abs(float64(p.Row(1, y)[x] - p.Row(1, y)[x-1]))
			down += math.Abs(float64(p.Row(1, y)[x] - p.Row(1, y-1)[x]))
		}
	}
	return across / down
}

// upright is a mask of equal upright bands: red, green, then blue.
func upright(t testing.TB, width, height, bands int) project.File {
	return saved(t, srgb(painted(width, height, 3, func(c, x, _ int) float32 {
		if x*bands/width == c {
			return 1
		}
		return 0
	})))
}

// bandedProject wants upright ridges on the left, level ones in the middle, and nothing on the right.
func bandedProject(t testing.TB) (project.Project, *raster.Planes) {
	image, left, right := cutOut(dayPhoto(), 0, 0, 150, 48), ridges(0.8, 0), ridges(0, 0.8)
	p := textureProject(t, image, painted(96, 48, 3, func(c, x, y int) float32 { return []*raster.Planes{left, right}[x/48].Row(c, y)[x] }))
	p.Images[0].Mask, p.References[0].Mask = upright(t, 150, 48, 3), upright(t, 96, 48, 2)
	for _, key := range []project.Color{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}} {
		p.Labels = append(p.Labels, project.NewLabel(key, key.String()))
	}
	p.Labels[2].Action = project.ActionKeep
	return p, image
}

func TestEachLabelTakesItsOwnTexture(t *testing.T) {
	p, image := bandedProject(t)
	e := New()
	result := solved(t, e, p)
	out := pixelsOf(t, result, p)
	if left, middle := uprightness(out, 0, 48), uprightness(out, 52, 98); left < 3 || middle > 1.0/3 {
		t.Errorf("the bands' uprightness is %.2f and %.2f", left, middle)
	}
	if !samePixels(cutOut(out, 103, 0, 47, 48), cutOut(image, 103, 0, 47, 48)) {
		t.Error("the label to leave unchanged changed")
	}

	weaker := pixelsOf(t, result, p.Edit(func(p *project.Project) { p.Labels[0].Strength, p.Images[0].Strength = 0, 0.5 }))
	if !samePixels(cutOut(weaker, 0, 0, 47, 48), cutOut(image, 0, 0, 47, 48)) {
		t.Error("a label of no strength changed")
	}
	for x := 55; x < 95; x++ {
		if got, want := weaker.Row(0, 9)[x], (image.Row(0, 9)[x]+out.Row(0, 9)[x])/2; math.Abs(float64(got-want)) > 1.0/255 {
			t.Fatalf("at half strength a pixel is %g, want %g", got, want)
		}
	}

	edited := p.Edit(func(p *project.Project) { p.Labels[0].Action = project.ActionKeep })
	again := solved(t, e, edited)
	if again.outcome.(*textureOutcome).layers[0] != result.outcome.(*textureOutcome).layers[1] {
		t.Error("editing one label solved another again")
	}
	if !samePixels(pixelsOf(t, again, edited), graded(t, edited)) {
		t.Error("the result depends on what was solved before")
	}
}

func TestTextureStreamsDraftsAndExportsItsLastPreview(t *testing.T) {
	p, _ := bandedProject(t)
	var drafts []*Result
	var fractions []float64
	result, err := New().Solve(t.Context(), p, func(news Progress) {
		if fractions = append(fractions, news.Fraction); news.Draft != nil {
			drafts = append(drafts, news.Draft)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(drafts) < 5 || result.Draft || !slices.IsSorted(fractions) || fractions[len(fractions)-1] < 0.999 {
		t.Errorf("%d drafts, with progress %v", len(drafts), fractions)
	}
	for _, draft := range drafts {
		if pixelsOf(t, draft, p); !draft.Draft || planesOf(draft.Picture(p, 37, 12)).Width != 37 {
			t.Error("a draft is not marked, or has the wrong size")
		}
	}
	path := filepath.Join(t.TempDir(), "out.png")
	if _, err := Export(t.Context(), solved(t, New(), p), p, path, ExportOptions{}); err != nil {
		t.Fatal(err)
	}
	file, err := imageio.Read(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	exported := planesOf(file.Image)
	if !samePixels(cutOut(exported, 0, 0, exported.Width, exported.Height), pixelsOf(t, result, p)) {
		t.Error("the export differs from the preview")
	}
}

func TestTextureStopsWhenCanceled(t *testing.T) {
	p, _ := bandedProject(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	late := 0
	_, err := New().Finish(ctx, p, func(news Progress) {
		if ctx.Err() != nil {
			late++
		} else if news.Fraction > 0.1 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || late > 0 {
		t.Errorf("error %v, after %d more steps", err, late)
	}
}

func TestTextureIsSafeOnAwkwardPictures(t *testing.T) {
	photo := cutOut(dayPhoto(), 100, 100, 40, 30)
	pictures := []*raster.Planes{flat(1, 1, 0.2, 0.4, 0.6), cutOut(photo, 0, 0, 3, 2), cutOut(dayPhoto(), 0, 0, 1, 200), flat(40, 30, 1, 1, 1)}
	for i, awkward := range pictures {
		for _, p := range []project.Project{textureProject(t, awkward, photo), textureProject(t, photo, awkward)} {
			p.Texture.Tile = i%2 == 0
			graded(t, p)
		}
	}
	for c, values := range graded(t, textureProject(t, photo, flat(64, 64, 0.2, 0.4, 0.6))).Channel {
		if lo, hi, want := slices.Min(values), slices.Max(values), 0.2*float32(c+1); lo < want-0.01 || hi > want+0.01 {
			t.Errorf("a flat reference left channel %d from %g to %g", c, lo, hi)
		}
	}
}

func TestTextureKeepsAlphaAndIgnoresWhatIsTransparent(t *testing.T) {
	wanted, hidden := ridges(0.8, 0), ridges(0, 0.8)
	half := func(shown *raster.Planes) *raster.Planes {
		return painted(96, 48, 4, func(c, x, y int) float32 {
			if c == 3 {
				return float32(1 - x/48)
			}
			return []*raster.Planes{shown, hidden}[x/48].Row(c, y)[x]
		})
	}
	image := half(dayPhoto())
	out := graded(t, textureProject(t, image, half(wanted)))
	if !slices.Equal(out.Channel[3], image.Channel[3]) || uprightness(out, 0, 48) < 3 {
		t.Errorf("alpha changed, or the uprightness is only %.2f", uprightness(out, 0, 48))
	}
}

// BenchmarkTexture times a whole solve, and its first draft that has texture.
func BenchmarkTexture(b *testing.B) {
	for _, c := range []struct {
		name, loss string
		size       int
	}{{"512", "wasserstein", 512}, {"512-cramer", "cramer", 512}, {"2048", "wasserstein", 2048}} {
		b.Run(c.name, func(b *testing.B) {
			p := textureProject(b, planesOf(example.Bricks.Color(c.size)), planesOf(example.Cobbles.Photo(c.size)))
			p.Texture.Loss = c.loss
			for b.Loop() {
				start, first := time.Now(), time.Duration(0)
				_, err := New().Solve(b.Context(), p, func(news Progress) {
					if first == 0 && news.Draft != nil && news.Fraction > 0 {
						first = time.Since(start)
					}
				})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(first.Milliseconds()), "ms/first-texture")
			}
		})
	}
}

func TestTrimmingKeepsTheLatestLayersAndAllElse(t *testing.T) {
	c, keys := new(cache), []any{"other", textureKey{region: partKey{picture: "old"}}, textureKey{}}
	for _, key := range keys {
		if _, err := remember(t.Context(), c, key, func() (int, int, error) { return 0, 10, nil }); err != nil {
			t.Fatal(err)
		}
	}
	if trim[textureKey](c, 15); !c.has(keys[0]) || c.has(keys[1]) || !c.has(keys[2]) {
		t.Errorf("the cache holds %v", c.entries)
	}
}
