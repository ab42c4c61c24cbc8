package material

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"monge/engine/kernel"
	"monge/engine/raster"
	"monge/engine/sliced"
)

const testSide = 96

var sunny = kernel.Lamp{X: -0.45, Y: -0.45, Z: 0.77, Sun: 1.1, Sky: 0.15}

func usual() Settings { return Settings{Layout: 0.5, Scale: 1, Relief: 1} }

func setOf(maps *raster.Planes, without ...Kind) *Set {
	var set Set
	for kind := range Kinds {
		if !slices.Contains(without, kind) {
			set[kind] = NewMap(pictureOf(maps, Storage{Kind: kind}), Storage{Kind: kind})
		}
	}
	return &set
}

// stone is bumpy and painted.
func stone(t testing.TB, seed uint64, size int, depth float32, one, other [3]float32) *raster.Planes {
	maps := bumpy(t, seed, size, depth)
	copy(maps.Channel, Color.of(speckled(t, seed+100, size, one, other).Channel))
	return maps
}

// rustyIron is gray, smooth and metal, except where it is brown, rough and not.
func rustyIron(t testing.TB, seed uint64) *raster.Planes {
	maps := speckled(t, seed, testSide, gray, rust)
	for i, g := range maps.Channel[green] {
		iron := (g - rust[1]) / (gray[1] - rust[1])
		maps.Channel[metalness][i], maps.Channel[roughness][i] = iron, 0.85-0.5*iron
	}
	return maps
}

// Samples are two materials that differ in every map, for the tests of the package from outside.
func Samples(t testing.TB) []*Set {
	return []*Set{setOf(rustyIron(t, 1)), setOf(stone(t, 2, testSide, 12, moss, [3]float32{0.3, 0.36, 0.2}))}
}

func photoOf(colors *raster.Planes) Example {
	picture := pictureOf(colors, Storage{Kind: Color})
	return Example{Photo: raster.NewPyramid(picture), Size: picture.Format().Bounds().Max, Weight: 1}
}

func photograph(t testing.TB, maps *raster.Planes) Example {
	return photoOf(render(t.Context(), maps, sunny))
}

func whole(set *Set, examples ...Example) Problem {
	return Problem{set, []Region{{Examples: examples}}}
}

// solved gives the result as its files would hold it.
func solved(t testing.TB, problem Problem, settings Settings) *raster.Planes {
	t.Helper()
	change, err := Solve(t.Context(), problem, settings)
	if err != nil {
		t.Fatal(err)
	}
	var result Set
	for kind := range Kinds {
		picture, m := problem.Set.Blank(kind), problem.Set[kind]
		if problem.Set.Has(kind) {
			picture = m.Picture.Scaled(m.Format.Width, m.Format.Height)
		}
		result[kind] = NewMap(change.Apply(picture, []Storage{{Kind: kind}}, Uniform(1)), Storage{Kind: kind})
	}
	w, h := result.Size()
	maps := result.read(t.Context(), w, h)
	if math.IsNaN(rms(t, maps)) {
		t.Fatal("the result is not a number")
	}
	return maps
}

func channel(p *raster.Planes, c int) *raster.Planes { return pick(p, c, c+1) }

func forBothModels(t *testing.T, example *raster.Planes, test func(*testing.T, Example)) {
	t.Run("photo", func(t *testing.T) { test(t, photograph(t, example)) })
	t.Run("material", func(t *testing.T) { test(t, Example{Material: setOf(example), Weight: 1}) })
}

func TestTheResultTakesTheColorsKeepsItsLayoutAndTiles(t *testing.T) {
	ctx, before, example := t.Context(), stone(t, 1, testSide, 6, gray, slate), stone(t, 2, testSide, 6, moss, rust)
	forBothModels(t, example, func(t *testing.T, e Example) {
		for _, loss := range []sliced.Loss{sliced.Wasserstein, sliced.Cramer} {
			settings := usual()
			settings.Loss = loss
			after := solved(t, whole(setOf(before), e), settings)
			for c := range 3 {
				if got, want := mean(ctx, channel(after, c)), mean(ctx, channel(example, c)); math.Abs(got-want) > 0.04 {
					t.Errorf("%s: channel %d has a mean of %.3f, not %.3f", loss, c, got, want)
				}
			}
			if kept := correlation(t, soften(ctx, Normal.in(after), 4), soften(ctx, Normal.in(before), 4)); kept < 0.8 {
				t.Errorf("%s: the large forms correlate by %.2f", loss, kept)
			}
			for c := range channels {
				if ratio := seam(channel(after, c)); ratio > 1 {
					t.Errorf("%s: channel %d changes %.2f times as much across the border as anywhere inside", loss, c, ratio)
				}
			}
		}
	})
}

// seam is the mean difference across the tile's border, over the largest across any line inside.
func seam(p *raster.Planes) float64 {
	columns, rows := make([]float64, p.Width), make([]float64, p.Height)
	for y := range p.Height {
		above, row, _ := around(p, 0, y)
		for x, v := range row {
			left, _ := beside(x, p.Width)
			columns[x], rows[y] = columns[x]+math.Abs(float64(v-row[left])), rows[y]+math.Abs(float64(v-above[x]))
		}
	}
	return (columns[0] + rows[0]) / (slices.Max(columns[1:]) + slices.Max(rows[1:]) + 1e-9)
}

func TestLockedMapsStay(t *testing.T) {
	set := setOf(stone(t, 1, 48, 6, gray, rust))
	before := set.read(t.Context(), 48, 48)
	forBothModels(t, stone(t, 2, 48, 12, moss, rust), func(t *testing.T, e Example) {
		for _, locked := range [][Kinds]bool{{Color: true, Height: true}, {Normal: true, Roughness: true}, {Occlusion: true}, {true, true, true, true}} {
			settings := usual()
			settings.Locked = locked
			after := solved(t, whole(set, e), settings)
			for _, kind := range []Kind{Color, Normal, Height, Occlusion} {
				want := locked[kind] || kind >= Height && locked[Normal]
				if stays := reflect.DeepEqual(kind.in(after), kind.in(before)); stays != want {
					t.Errorf("with %v locked, %v stays: %v", locked, kind, stays)
				}
			}
		}
	})
}

func TestReliefFollowsThePhoto(t *testing.T) {
	flat, rough := stone(t, 1, testSide, 1, gray, rust), stone(t, 2, testSide, 10, slate, slate)
	steepness := func(maps *raster.Planes) float64 { return rms(t, Normal.in(maps)) }
	if got := steepness(solved(t, whole(setOf(flat), photograph(t, rough)), usual())); got < 0.6*steepness(rough) || got > 1.4*steepness(rough) {
		t.Errorf("a flat material got slopes of %.3f from a photo of %.3f", got, steepness(rough))
	}
	loose := usual()
	loose.Layout = 0.1
	if got := steepness(solved(t, whole(setOf(rough), photograph(t, flat)), loose)); got > 0.5*steepness(rough) {
		t.Errorf("slopes of %.3f are %.3f after a photo of flat paint", steepness(rough), got)
	}
}

func TestRustIsAtOnceBrownRoughAndNoMetal(t *testing.T) {
	plain := setOf(stone(t, 1, testSide, 3, gray, [3]float32{0.5, 0.5, 0.5}), Metalness)
	after := solved(t, whole(plain, Example{Material: setOf(rustyIron(t, 2)), Weight: 1}), usual())
	metal := channel(after, metalness)
	if grayer, rougher := correlation(t, metal, channel(after, blue)), correlation(t, metal, channel(after, roughness)); grayer < 0.9 || rougher > -0.9 {
		t.Errorf("metalness correlates with blue by %.2f and with roughness by %.2f", grayer, rougher)
	}
	if share := mean(t.Context(), metal); math.Abs(share-0.5) > 0.1 {
		t.Errorf("%.2f of it is metal", share)
	}
}

func TestMossIsNoMetalAndBlackIsNotBlacker(t *testing.T) {
	set := setOf(rustyIron(t, 1))
	if metal := slices.Max(solved(t, whole(set, photograph(t, stone(t, 2, testSide, 6, moss, rust))), usual()).Channel[metalness]); metal > 0.05 {
		t.Errorf("metalness reaches %v", metal)
	}
	after := solved(t, whole(set, photoOf(raster.NewPlanes(40, 30, 3))), usual())
	if least := slices.Min(lightnessOf(t.Context(), after).Channel[0]); least < darkest-0.002 {
		t.Errorf("lightness falls to %v", least)
	}
}

func TestUnevenLightIsNotBakedIn(t *testing.T) {
	ctx, set := t.Context(), setOf(stone(t, 1, testSide, 6, gray, rust))
	even := render(ctx, stone(t, 2, testSide, 6, moss, rust), sunny)
	uneven := clone(ctx, even)
	for _, values := range uneven.Channel {
		for i := range values {
			values[i] *= float32(math.Exp2(float64(i%testSide)/testSide - 0.5)) // two stops from side to side
		}
	}
	spread := func(photo *raster.Planes) float64 {
		low := soften(ctx, lightnessOf(ctx, solved(t, whole(set, photoOf(photo)), usual())), 4)
		return rms(t, difference(ctx, low, soften(ctx, low, testSide)))
	}
	if got, want := spread(uneven), spread(even); got > 1.25*want {
		t.Errorf("the color's lightness varies by %.4f, against %.4f from an even photo", got, want)
	}
}

func TestRegionsFollowTheirOwnExamples(t *testing.T) {
	ctx, before := t.Context(), stone(t, 1, testSide, 6, gray, gray)
	thirds := raster.NewPlanes(30, 30, 3)
	for i := range 900 {
		thirds.Channel[i%30/10][i] = 1
	}
	after := solved(t, Problem{setOf(before), []Region{
		{Cover: channel(thirds, 0), Examples: []Example{photograph(t, stone(t, 2, testSide, 6, moss, moss))}},
		{Cover: channel(thirds, 1), Examples: []Example{{Material: setOf(stone(t, 3, testSide, 6, rust, rust)), Weight: 1}}},
	}}, usual())
	for third, want := range [][3]float32{moss, rust, gray} {
		for c, v := range want {
			column := resize(ctx, channel(after, c), testSide/4, 1).Channel[0][third*8+4]
			if math.Abs(float64(column-v)) > 0.05 {
				t.Errorf("third %d, channel %d: %.3f, not %.3f", third, c, column, v)
			}
		}
	}
}

func TestOddSizesAndMissingMaps(t *testing.T) {
	ctx, maps := t.Context(), stone(t, 1, 64, 6, gray, rust)
	for _, size := range [][2]int{{1, 1}, {3, 2}, {70, 9}, {33, 61}} {
		set := setOf(resize(ctx, maps, size[0], size[1]), Normal, Metalness)
		set[Roughness] = setOf(resize(ctx, maps, 2, 2))[Roughness]
		for _, side := range []int{1, 4, 64} {
			forBothModels(t, resize(ctx, stone(t, 2, 64, 6, moss, moss), side, side), func(t *testing.T, e Example) {
				if after := solved(t, whole(set, e), usual()); mean(ctx, channel(after, green)) < mean(ctx, channel(after, red))+0.05 {
					t.Errorf("a set of %v is not green after an example of side %d", size, side)
				}
			})
		}
	}
}

func TestALargeSetKeepsItsFineDetail(t *testing.T) {
	ctx, before := t.Context(), stone(t, 1, 128, 6, gray, rust)
	s := newSolver(ctx, whole(setOf(before), photograph(t, before)), usual(), 64)
	s.Progress = func(float64, *Change) {}
	change, err := s.solve(ctx)
	if err != nil {
		t.Fatal(err)
	}
	after := Set{Color: NewMap(change.Apply(pictureOf(before, Storage{}), []Storage{{}}, Uniform(1)), Storage{})}
	fine := func(p *raster.Planes) *raster.Planes { return without(ctx, Color.in(p), halve(ctx, Color.in(p))) }
	if ratio := rms(t, fine(after.read(ctx, 128, 128))) / rms(t, fine(before)); ratio < 0.8 || ratio > 1.25 {
		t.Errorf("the finest octave grew by %.2f", ratio)
	}
}

func TestNeitherCoresNorDraftsChangeTheResult(t *testing.T) {
	set := setOf(resize(t.Context(), rustyIron(t, 1), 2*draftSide+2, 24))
	forBothModels(t, stone(t, 2, testSide, 6, moss, rust), func(t *testing.T, e Example) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		one, settings, drafts, reached := solved(t, whole(set, e), usual()), usual(), 0, 0.0
		runtime.GOMAXPROCS(3)
		settings.Drafts, settings.Progress = true, func(fraction float64, draft *Change) {
			if fraction < reached || fraction > 1 {
				t.Errorf("progress went from %v to %v", reached, fraction)
			}
			if reached = fraction; draft != nil {
				drafts++
			}
		}
		if !reflect.DeepEqual(one, solved(t, whole(set, e), settings)) || drafts < 2 {
			t.Errorf("the results differ, or %d drafts are too few", drafts)
		}
	})
}

func TestCancellation(t *testing.T) {
	forBothModels(t, rustyIron(t, 2), func(t *testing.T, e Example) {
		for _, early := range []bool{true, false} {
			ctx, cancel := context.WithCancel(t.Context())
			settings := usual()
			if settings.Progress = func(float64, *Change) { cancel() }; early {
				cancel()
			}
			if _, err := Solve(ctx, whole(setOf(rustyIron(t, 1)), e), settings); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			cancel()
		}
	})
}

// With little damping and free colors, a small move of the rendering is explained in full.
func TestExplainInvertsTheRenderer(t *testing.T) {
	ctx, maps := t.Context(), stone(t, 1, 32, 3, [3]float32{0.6, 0.6, 0.6}, rust)
	copy(maps.Channel[metalness], channel(maps, blue).Channel[0])
	move := like(maps, 3)
	for c := range 3 {
		addScaled(ctx, channel(move, c), 0.002, waves(uint64(c), 32, 32, 8))
	}
	wanted := render(ctx, maps, sunny)
	addScaled(ctx, wanted, 1, move)
	addScaled(ctx, Normal.in(maps), 1, explain(ctx, maps, wanted, sunny, freedom{100, 100, 100, 600, 600, 800, 400}, 1))
	if miss := rms(t, difference(ctx, render(ctx, maps, sunny), wanted)); miss > 0.03*rms(t, move) {
		t.Errorf("%v of a move of %v is left", miss, rms(t, move))
	}
}
