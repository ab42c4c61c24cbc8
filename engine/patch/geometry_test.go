package patch

import (
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"monge/engine/raster"
)

func centers(a area) map[image.Point]bool {
	set := map[image.Point]bool{}
	for _, r := range a.runs {
		for i := range r.n {
			set[image.Pt(r.x+i, r.y)] = true
		}
	}
	return set
}

// centersWhere tries every pixel, with the number of pixels in the square around it that are inside.
func centersWhere(width, height, reach int, inside func(x, y int) bool, wanted func(count int) bool) map[image.Point]bool {
	set, length := map[image.Point]bool{}, 2*reach+1
	for i := range width * height {
		count := 0
		for k := range length * length {
			if inside(i%width+k%length-reach, i/width+k/length-reach) {
				count++
			}
		}
		if wanted(count) {
			set[image.Pt(i%width, i/width)] = true
		}
	}
	return set
}

func TestAreasMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		width, height, wrap := 1+random.IntN(25), 1+random.IntN(25), trial%2 == 0
		density := []float64{0.98, 0.05}[trial/2%2]
		weights := drawn(width, height, 1, func(_, _, _ int) float64 { return math.Floor(random.Float64() + density) })
		mask := NewMask(width, height, weights.Channel[0])
		plain := func(x, y int) bool {
			return image.Pt(x, y).In(image.Rect(0, 0, width, height)) && weights.Row(0, y)[x] > 0
		}
		inside := plain
		if wrap {
			inside = func(x, y int) bool { return plain((x+2*width)%width, (y+2*height)%height) }
		}
		eroded, err := mask.within(t.Context(), width, height, 0, edges{wrap})
		must(t, err)
		if want := centersWhere(width, height, radius, inside, func(n int) bool { return n == side*side }); !maps.Equal(centers(eroded), want) || eroded.count != len(want) {
			t.Fatalf("%d x %d, wrap %v: within finds %v, want %v", width, height, wrap, eroded, want)
		}
		grown, err := mask.near(t.Context(), width, height, 0, 2)
		must(t, err)
		if want := centersWhere(width, height, 2, plain, func(n int) bool { return n > 0 }); !maps.Equal(centers(grown), want) {
			t.Fatalf("%d x %d: near finds %v, want %v", width, height, grown, want)
		}
	}
}

func TestNoPatchOfAnyLevelSeesPastItsMask(t *testing.T) {
	const width, border = 400, 250
	pyramid, err := NewPyramid(t.Context(), drawn(width, 90, 1, func(_, x, _ int) float64 { return float64(x / border) }), 5, false)
	must(t, err)
	for level, planes := range pyramid {
		a, err := columnMask(8, 0, 5).within(t.Context(), planes.Width, planes.Height, level, edges{})
		must(t, err)
		last := a.runs[0].x + a.runs[0].n - 1 + radius
		if leak := planes.Row(0, 0)[last]; leak > 0.05 || last < border>>level-3 {
			t.Errorf("level %d: patches reach column %d, of which %.2f is from outside", level, last, leak)
		}
	}
}

func TestThinningSpreadsOverTheArea(t *testing.T) {
	a, err := (*Mask)(nil).within(t.Context(), 700, 100, 0, edges{})
	must(t, err)
	all, thinned := centers(a), a.thin(4096, rand.New(rand.NewPCG(1, 1)))
	var sum image.Point
	for p := range centers(thinned) {
		if sum = sum.Add(p); !all[p] {
			t.Fatalf("%v is not in the area", p)
		}
	}
	if mean := sum.Div(4096); thinned.count != 4096 || !mean.In(image.Rect(310, 48, 390, 52)) {
		t.Errorf("%d patches around %v", thinned.count, mean)
	}
}

func TestResizeKeepsAWaveWhereItIs(t *testing.T) {
	wave := func(width, height int) *raster.Planes {
		return drawn(width, height, 1, func(_, x, y int) float64 {
			return math.Sin(2*math.Pi*(float64(x)+0.5)/float64(width)) * math.Cos(2*math.Pi*(float64(y)+0.5)/float64(height))
		})
	}
	for _, size := range [][2]int{{45, 30}, {46, 31}, {200, 171}, {23, 90}} {
		got, want := raster.NewPlanes(size[0], size[1], 1), wave(size[0], size[1])
		must(t, NewResizer(91, 60, size[0], size[1], true).Set(t.Context(), got, wave(91, 60)))
		for i, v := range got.Channel[0] {
			if math.Abs(float64(v-want.Channel[0][i])) > 0.02 {
				t.Fatalf("%v: pixel %d is %g, want %g", size, i, v, want.Channel[0][i])
			}
		}
	}
}
