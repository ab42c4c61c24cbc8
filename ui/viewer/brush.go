package viewer

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// ring outlines the brush, in white over black so that it shows on any picture, and where its softness begins.
type ring struct {
	*fyne.Container
	shadow, outer, inner *canvas.Circle
}

func newRing() ring {
	r := ring{
		shadow: &canvas.Circle{StrokeColor: theme.Shade, StrokeWidth: 3},
		outer:  &canvas.Circle{StrokeColor: theme.White, StrokeWidth: 1.2},
		inner:  &canvas.Circle{StrokeColor: theme.Faded(theme.White, 0x70), StrokeWidth: 1},
	}
	r.Container = container.NewWithoutLayout(r.shadow, r.outer, r.inner)
	return r
}

// brushRadius is in screen pixels.
func (v *Viewer) brushRadius() float64 {
	size := v.camera.box().Size()
	return v.editor.Workspace().BrushSize / 2 * float64(max(size.X, size.Y))
}

func (v *Viewer) arrangeRing() {
	r := v.parts.ring
	shown := v.pointer != nil && (v.targetAt(*v.pointer) == onPaint || v.drag != nil && v.drag.paints)
	control.Show(r.Container, shown)
	if !shown {
		return
	}
	radius := max(2, v.units(v.brushRadius()))
	put := func(circle *canvas.Circle, radius float32) {
		control.Place(circle, v.pointer.X-radius, v.pointer.Y-radius, 2*radius, 2*radius)
	}
	put(r.shadow, radius+1)
	put(r.outer, radius)
	put(r.inner, radius*float32(1-v.editor.Workspace().BrushSoftness()))
}

// startStroke collects points until the release, which makes them one edit.
func (v *Viewer) startStroke(at fyne.Position) {
	w, subject, picture := v.editor.Workspace(), v.subject, v.editor.Picture(v.subject)
	tint := theme.Line
	if w.Tool != editor.ToolEraser {
		c := v.editor.BrushColor()
		tint = color.NRGBA{c[0], c[1], c[2], 0xff}
	}
	if region := v.inkRegion(); v.parts.ink == nil || v.parts.ink.Region != region {
		v.parts.ink = &ink{Region: region, Pixels: image.NewRGBA(image.Rectangle{Max: region.Rect.Size()})}
	}
	var points []Point
	sheet := v.parts.ink
	v.drag.paints = true
	v.drag.move = func(at fyne.Position) {
		to := v.pointAt(at)
		from := to
		if len(points) > 0 {
			if from = points[len(points)-1]; from == to {
				return
			}
		}
		points = append(points, to)
		sheet.draw(from, to, w.BrushSize/2, w.BrushSoftness(), tint)
		v.parts.marks.layers[1].Refresh()
	}
	v.drag.end = func() {
		if v.editor.Picture(subject) == picture { // a key may have brought another meanwhile
			v.editor.Paint(subject, points)
		}
		v.arrange()
	}
	v.drag.move(at)
	v.arrange()
}

// inkRegion is the part in view, coarse enough that the widest brush costs a few milliseconds a move.
func (v *Viewer) inkRegion() editor.Region {
	const longestSide, widestRadius = 1200, 100
	box := v.camera.box()
	seen := box.Intersect(image.Rectangle{Max: v.camera.port}).Sub(box.Min)
	step := int(math.Ceil(max(float64(max(seen.Dx(), seen.Dy()))/longestSide, v.brushRadius()/widestRadius)))
	up := func(p image.Point) image.Point { return p.Add(image.Pt(step-1, step-1)).Div(step) }
	return editor.Region{Size: up(box.Size()), Rect: image.Rectangle{seen.Min.Div(step), up(seen.Max)}}
}

// ink shows strokes from the press until the labels have caught up with them.
type ink editor.Patch

func (k *ink) patch() editor.Patch {
	if k == nil {
		return editor.Patch{}
	}
	return editor.Patch(*k)
}

// draw adds a line with round ends. The radius is a fraction of the picture's longer side.
func (k *ink) draw(from, to Point, radius, softness float64, tint color.NRGBA) {
	const opacity = 0.6
	radius = max(1, radius*float64(max(k.Size.X, k.Size.Y)))
	fade := max(1, radius*softness)
	x0, y0 := from[0]*float64(k.Size.X)-float64(k.Rect.Min.X), from[1]*float64(k.Size.Y)-float64(k.Rect.Min.Y)
	dx, dy := (to[0]-from[0])*float64(k.Size.X), (to[1]-from[1])*float64(k.Size.Y)
	perLength := 1 / max(dx*dx+dy*dy, 1e-9)
	bounds := image.Rect(int(x0), int(y0), int(x0+dx), int(y0+dy)).Inset(-int(radius) - 2).Intersect(k.Pixels.Rect)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			px, py := float64(x)+0.5-x0, float64(y)+0.5-y0
			along := min(max((px*dx+py*dy)*perLength, 0), 1)
			px, py = px-along*dx, py-along*dy
			if px*px+py*py >= radius*radius {
				continue
			}
			alpha := opacity * min((radius-math.Sqrt(px*px+py*py))/fade, 1)
			if pixel := k.Pixels.Pix[k.Pixels.PixOffset(x, y):][:4]; uint8(255*alpha) >= pixel[3] {
				pixel[0], pixel[1], pixel[2] = uint8(alpha*float64(tint.R)), uint8(alpha*float64(tint.G)), uint8(alpha*float64(tint.B))
				pixel[3] = uint8(255 * alpha)
			}
		}
	}
}
