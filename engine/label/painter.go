package label

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"monge/engine/project"
	"monge/engine/raster"
)

// A Painter keeps a canvas after every few strokes, so that an undo repaints only those few.
const (
	checkpointEvery = 8
	checkpoints     = 4
)

// Painter builds the label maps of one picture with one mask. It remembers its work, so a map costs only the strokes
// that are new since the last; the result is the same as a fresh Painter's. It is safe for concurrent use.
type Painter struct {
	guide  *guide
	others map[string]*guide
	mask   *Mask

	mu       sync.Mutex
	maskKeys []project.Color // what the mask's colors were paired with
	strokes  []project.Stroke
	canvases []*canvas // immutable, each after more of the strokes; the first has none
}

// NewPainter takes the picture's working copy, in encoded RGB and of at most about half a megapixel, and its mask, or nil.
// Others, which may be nil, has the pictures of the same size that a stroke's Follow can name.
func NewPainter(picture *raster.Planes, mask *Mask, others map[string]*raster.Planes) *Painter {
	p := &Painter{guide: newGuide(picture), others: map[string]*guide{}, mask: mask}
	for name, other := range others {
		if other.Width == picture.Width && other.Height == picture.Height {
			p.others[name] = newGuide(other)
		}
	}
	return p
}

// Build is Painter.Build for a single use.
func Build(ctx context.Context, picture *raster.Planes, mask *Mask, strokes []project.Stroke, keys []project.Color) (*Map, error) {
	return NewPainter(picture, mask, nil).Build(ctx, strokes, keys)
}

// Build paints strokes over the mask and gives a plane for each key.
// A color of the mask that pairs with no key is unlabeled, and a stroke of no key is skipped.
func (p *Painter) Build(ctx context.Context, strokes []project.Stroke, keys []project.Color) (*Map, error) {
	if len(keys) > project.MaxLabels {
		return nil, fmt.Errorf("there are %d labels, and the limit is %d", len(keys), project.MaxLabels)
	}
	strokes = slices.DeleteFunc(slices.Clone(strokes), func(s project.Stroke) bool {
		return len(s.Points) == 0 || s.Tool != project.ToolEraser && !slices.Contains(keys, s.Label)
	})
	c, err := p.paint(ctx, strokes, keys)
	if err != nil {
		return nil, err
	}
	return newMap(ctx, p.guide, c, keys)
}

func (p *Painter) paint(ctx context.Context, strokes []project.Stroke, keys []project.Color) (*canvas, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.start(ctx, keys); err != nil {
		return nil, err
	}
	shared := 0
	for shared < min(len(strokes), len(p.strokes)) && sameStroke(strokes[shared], p.strokes[shared]) {
		shared++
	}
	p.strokes = strokes
	p.canvases = slices.DeleteFunc(p.canvases, func(c *canvas) bool { return c.strokes > shared })
	c := p.canvases[len(p.canvases)-1]
	for c.strokes < len(strokes) {
		c = c.clone()
		for more := true; more; more = c.strokes < len(strokes) && c.strokes%checkpointEvery != 0 {
			stroke := strokes[c.strokes]
			g := p.guide
			if other := p.others[stroke.Follow]; other != nil {
				g = other
			}
			if err := c.apply(ctx, g, stroke); err != nil {
				return nil, err
			}
			c.strokes++
		}
		p.keep(c)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// start makes the first canvas, unless the one at hand pairs the mask's colors the same way.
func (p *Painter) start(ctx context.Context, keys []project.Color) error {
	var maskKeys []project.Color
	if p.mask != nil {
		if err := p.mask.Fits(p.guide.width, p.guide.height); err != nil {
			return err
		}
		maskKeys = pair(keys, p.mask.keys)
	}
	if p.canvases != nil && slices.Equal(maskKeys, p.maskKeys) {
		return nil
	}
	first, err := newCanvas(ctx, p.guide, p.mask, maskKeys)
	if err == nil {
		p.maskKeys, p.strokes, p.canvases = maskKeys, nil, []*canvas{first}
	}
	return err
}

// keep adds the newest canvas. Beside it stay the first, the one before it and the latest checkpoints.
func (p *Painter) keep(newest *canvas) {
	p.canvases = slices.DeleteFunc(p.canvases, func(c *canvas) bool {
		age := newest.strokes - c.strokes
		return c.strokes > 0 && age > 1 && (c.strokes%checkpointEvery != 0 || age > checkpoints*checkpointEvery)
	})
	p.canvases = append(p.canvases, newest)
}

func sameStroke(a, b project.Stroke) bool {
	return a.Tool == b.Tool && a.Label == b.Label && a.Radius == b.Radius && a.Softness == b.Softness && a.Follow == b.Follow &&
		len(a.Points) == len(b.Points) && (&a.Points[0] == &b.Points[0] || slices.Equal(a.Points, b.Points))
}
