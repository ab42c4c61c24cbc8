package label

import (
	"context"
	"slices"

	"monge/engine/project"
)

// canvas is the state of a picture's labels after its mask and some strokes.
type canvas struct {
	strokes int // how many it holds
	keys    []project.Color
	layers  [][]uint8 // for each key, in 255ths, which sum to at most 255
	pinned  []bool    // the pixels that a stroke touched directly
}

func (c *canvas) clone() *canvas {
	copied := &canvas{c.strokes, slices.Clone(c.keys), slices.Clone(c.layers), slices.Clone(c.pinned)}
	for l, layer := range c.layers {
		copied.layers[l] = slices.Clone(layer)
	}
	return copied
}

// layerOf finds or adds the layer of a key.
func (c *canvas) layerOf(key project.Color) int {
	if !slices.Contains(c.keys, key) {
		c.keys, c.layers = append(c.keys, key), append(c.layers, make([]uint8, len(c.pinned)))
	}
	return slices.Index(c.keys, key)
}

// labeled is how much of a pixel the layers hold together.
func (c *canvas) labeled(i int) int {
	total := 0
	for _, layer := range c.layers {
		total += int(layer[i])
	}
	return total
}

// steepStep is the step between neighbors above which a border counts as hard: it is under about 5 pixels wide.
const steepStep = 0.25

// newCanvas starts from a mask, if there is one, under the keys that its colors were paired with.
func newCanvas(ctx context.Context, g *guide, mask *Mask, keys []project.Color) (*canvas, error) {
	c := &canvas{pinned: make([]bool, g.width*g.height)}
	if len(keys) == 0 {
		return c, nil
	}
	drawn := mask.cover(g.width, g.height).Channel
	planes := make([][]float32, len(drawn))
	for l := range planes {
		planes[l] = slices.Clone(drawn[l])
	}
	coarseness := max(1, float32(g.width)/float32(mask.width))
	radius := min(max(g.snapRadius(), int(coarseness)), 3*g.snapRadius())
	err := snapping{guide: g, rect: g.bounds(), planes: planes, radius: radius, steep: steepStep / coarseness, feather: true}.run(ctx)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		c.layerOf(key)
	}
	for i := range c.pinned {
		total, given := float32(0), uint8(0)
		for l, layer := range c.layers {
			total += planes[l][i]
			layer[i] = toByte(total) - given
			given += layer[i]
		}
	}
	for l := range keys {
		if sum(planes[l]) < sum(drawn[l])/2 { // too small or thin to have been drawn roughly
			c.fill(g, stamp{g.bounds(), drawn[l]}, l)
		}
	}
	return c, nil
}

func sum(values []float32) float64 {
	total := 0.0
	for _, v := range values {
		total += float64(v)
	}
	return total
}

// apply paints one stroke. Only a smart stroke can fail, by being canceled.
func (c *canvas) apply(ctx context.Context, g *guide, stroke project.Stroke) error {
	if stroke.Tool == project.ToolSmart {
		stroke.Softness = 0.5 // the rim of a rough scribble may have strayed over an edge
	}
	radius := min(g.snapRadius(), int(g.radiusOf(stroke)/5))
	traced := g.trace(stroke, 3*radius)
	if traced.rect.Empty() {
		return nil
	}
	layer := -1
	if stroke.Tool != project.ToolEraser {
		layer = c.layerOf(stroke.Label)
	}
	var err error
	if stroke.Tool == project.ToolSmart {
		err = c.grow(ctx, g, traced, layer)
	} else if err = traced.snap(ctx, g, radius, false); err == nil {
		c.fill(g, traced, layer)
	}
	traced.each(g, func(i int, alpha float32) { c.pinned[i] = c.pinned[i] || alpha > 0.5 })
	return err
}

// snap moves a stamp's outline, where it is hard, onto edges within a radius.
func (s stamp) snap(ctx context.Context, g *guide, radius int, feather bool) error {
	outside := make([]float32, len(s.alpha))
	for i, v := range s.alpha {
		outside[i] = 1 - v
	}
	return snapping{guide: g, rect: s.rect, planes: [][]float32{s.alpha, outside}, radius: radius, steep: steepStep, feather: feather}.run(ctx)
}

// each visits the pixels that the stamp touches, by their index in the guide.
func (s stamp) each(g *guide, visit func(i int, alpha float32)) {
	for y := range s.rect.Dy() {
		start := (s.rect.Min.Y+y)*g.width + s.rect.Min.X
		for x, alpha := range s.alpha[y*s.rect.Dx():][:s.rect.Dx()] {
			if alpha > 0 {
				visit(start+x, alpha)
			}
		}
	}
}

// fill paints a stamp into a layer, or erases if that is -1.
// Paint takes from the unlabeled rest before it takes from other labels, so two regions that meet leave no gap.
func (c *canvas) fill(g *guide, s stamp, target int) {
	s.each(g, func(i int, alpha float32) {
		others := c.labeled(i)
		room := int(float32(others)*(1-alpha) + 0.5)
		if target >= 0 {
			own := &c.layers[target][i]
			others -= int(*own)
			*own += uint8(float32(255-*own)*alpha + 0.5)
			room = 255 - int(*own)
		}
		if others > room {
			c.rescale(i, target, others, room)
		}
	})
}

// rescale changes the total that the layers other than one hold of a pixel, and keeps their proportions.
func (c *canvas) rescale(i, except, from, to int) {
	for l, layer := range c.layers {
		if had := int(layer[i]); l != except && had > 0 {
			layer[i] = uint8(had * to / from)
			from, to = from-had, to-int(layer[i])
		}
	}
}
