package grade

import (
	"math"
	"slices"
	"sync"

	"monge/engine/kernel"
	"monge/engine/label"
	"monge/engine/raster"
)

// Layer is the change that one label gets.
type Layer struct {
	Table    *kernel.Table // from Map.Table; nil leaves the label unchanged
	Strength float64
}

// Changes reports whether the layer does anything.
func (l Layer) Changes() bool { return l.Table != nil && l.Strength > 0 }

// Rendering says how to change a picture.
type Rendering struct {
	Layers []Layer    // one for each of Labels.Cover's planes, or just one
	Labels *label.Map // may be nil
	// Clean is the picture's working copy, by which noise is told from detail. Without it, the tables apply as plain LUTs.
	Clean  *Picture
	Dither bool // whether the result will be rounded to 8 bits
}

// Render gives the changed picture. Src shows the whole picture, at any size, in the space of the tables.
func Render(src raster.Source, r Rendering) raster.Source {
	g := &graded{Source: src, Rendering: r, format: src.Format()}
	g.format.Gray = false
	if r.Clean != nil {
		g.base = r.Clean.base()
		g.columns = make([]float32, g.format.Width+kernel.Lanes)
		for x := range g.columns {
			g.columns[x] = basePosition(x, g.format.Width, g.base.Width)
		}
	}
	g.brushes.New = func() any { return g.newBrush() }
	return g
}

type graded struct {
	raster.Source
	Rendering
	format  raster.Format
	base    *raster.Planes
	columns []float32 // where each column lies in the base
	brushes sync.Pool
}

func basePosition(i, size, baseSize int) float32 {
	return float32(min(max((float64(i)+0.5)*float64(baseSize)/float64(size)-0.5, 0), float64(baseSize-1)))
}

// span is the number of pixels that are graded at once: all their planes fit the first-level cache.
const span = 256

// brush is one goroutine's scratch memory.
type brush struct {
	labels                *label.Sampler
	between               raster.Row // a row of the base, at the height of the current one
	pixels, clean, result [3][]float32
	change                [4][]float32
	energy, weight, ones  []float32
}

func (g *graded) newBrush() *brush {
	planes := raster.NewRow(16, span+kernel.Lanes)
	b := &brush{
		pixels: [3][]float32(planes[0:]), clean: [3][]float32(planes[3:]), result: [3][]float32(planes[6:]),
		change: [4][]float32(planes[9:]), energy: planes[13], weight: planes[14], ones: planes[15],
	}
	for x := range b.ones {
		b.ones[x] = 1
	}
	if g.base != nil {
		b.between = raster.NewRow(4, g.base.Width+kernel.Lanes+1)
	}
	if g.Labels != nil {
		b.labels = g.Labels.Sampler(g.format.Width, g.format.Height)
	}
	return b
}

func (g *graded) Format() raster.Format { return g.format }

var firstLayer = []int{0}

func (g *graded) ReadRow(x, y int, row raster.Row) {
	g.Source.ReadRow(x, y, row)
	b := g.brushes.Get().(*brush)
	defer g.brushes.Put(b)
	if g.base != nil {
		g.interpolateBase(b, x, y, len(row[0]))
	}
	runs := []label.Run{{Hi: len(row[0]), Labels: firstLayer}}
	if b.labels != nil {
		runs = b.labels.Row(x, y, row)
	}
	for _, run := range runs {
		for lo := run.Lo; lo < run.Hi; lo += span {
			g.paint(b, row, x, y, run, lo, min(lo+span, run.Hi))
		}
	}
}

func (g *graded) interpolateBase(b *brush, x, y, width int) {
	position := basePosition(y, g.format.Height, g.base.Height)
	top := int(position)
	part := position - float32(top)
	lo, hi := int(g.columns[x]), min(int(g.columns[x+width-1])+2, g.base.Width)
	weights, starts := [2]float32{1 - part, part}, [2]int{top*g.base.Width + lo, min(top+1, g.base.Height-1)*g.base.Width + lo}
	for c, plane := range g.base.Channel {
		kernel.Multiply(b.between[c][lo:], 0, weights[:], kernel.Rows{Values: plane, Starts: starts[:], Width: hi - lo})
	}
}

// paint grades the pixels of a run from lo to hi. Each layer's change is looked up at the color without its noise.
func (g *graded) paint(b *brush, row raster.Row, x, y int, run label.Run, lo, hi int) {
	if !slices.ContainsFunc(run.Labels, func(index int) bool { return g.Layers[index].Changes() }) {
		return
	}
	n := kernel.Padded(hi - lo)
	cut := func(planes [3][]float32) [3][]float32 {
		return [3][]float32{planes[0][:n], planes[1][:n], planes[2][:n]}
	}
	pixels, clean, result, energy := cut(b.pixels), cut(b.clean), cut(b.result), b.energy[:n]
	for c := range pixels {
		copy(pixels[c], row[c][lo:hi])
		copy(result[c], pixels[c])
	}
	if g.base == nil {
		clean = pixels
	} else {
		for c, plane := range [...][]float32{clean[0], clean[1], clean[2], calmChannel: energy} {
			kernel.Stretch(plane, b.between[c], g.columns[x+lo:])
		}
		kernel.SeparateNoise(pixels, clean, energy, noiseLimit)
	}
	for i, index := range run.Labels {
		layer, weight := g.Layers[index], b.ones
		if !layer.Changes() {
			continue
		}
		if run.Weights != nil {
			weight = b.weight
			copy(weight, run.Weights[i][lo-run.Lo:hi-run.Lo])
		}
		layer.Table.LookUp(b.change, clean)
		for c := range result {
			kernel.AddChange(result[c], pixels[c], clean[c], b.change[c], b.change[3], weight, float32(layer.Strength))
		}
	}
	wake := float32(0)
	if g.Dither && g.base != nil {
		wake = ditherWake
	}
	kernel.FinishChange(result, energy, ditherTile()[y%ditherSide][(x+lo)%ditherSide:], wake, ditherFade)
	for c := range result {
		copy(row[c][lo:hi], result[c])
	}
}

// These compare with the squared distance of a pixel from its local mean.
const (
	noiseLimit = 20 * 20 * level * level // where half of it counts as detail
	ditherWake = 400 / (level * level)   // dither needs a twentieth of a level, so that flat stays flat
	ditherFade = 1.3 / (level * level)   // and fades where the picture's own noise hides the steps
)

const ditherSide = 256

// ditherTile holds offsets of less than half an 8-bit step, spread evenly by the R2 sequence, which leaves no clumps.
// Each row repeats, so that a span can start anywhere in it.
var ditherTile = sync.OnceValue(func() raster.Row {
	const plastic = 1.324717957244746
	tile := raster.NewRow(ditherSide, ditherSide+span)
	for y, row := range tile {
		for x := range row {
			_, part := math.Modf(float64(x%ditherSide)/plastic + float64(y)/(plastic*plastic))
			row[x] = float32((part - 0.5) * 0.98 * level)
		}
	}
	return tile
})
