package label

import (
	"context"
	"image"

	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/raster"
)

// The opacities of an overlay. The tint is light, so that the result can be judged through it.
const tintOpacity, outlineOpacity = 0.22, 0.9

// Overlay shows the labels as a layer to put over a rectangle of their picture, which may be at any size: each is
// tinted and outlined in its color, one for each key. The layer is premultiplied and starts at the origin.
func (m *Map) Overlay(ctx context.Context, picture raster.Source, rect image.Rectangle, colors []project.Color) (*image.RGBA, error) {
	format := picture.Format()
	inks := make([]ink, m.Rest()+1)
	for l := range m.Keys {
		inks[l] = inkOf(colors[l])
	}
	// A pixel of margin keeps the outline the same wherever the rectangle lies.
	padded := rect.Inset(-1).Intersect(format.Bounds())
	width := padded.Dx()
	layer, owners := image.NewRGBA(padded.Sub(rect.Min)), make([]uint8, width*padded.Dy())
	err := parallel.TryChunks(ctx, padded.Dy(), 32, func(_, lo, hi int) {
		sampler := m.Sampler(format.Width, format.Height)
		for y := lo; y < hi; y++ {
			for _, run := range sampler.read(picture, padded.Min.X, padded.Min.Y+y, width) {
				tint(layer.Pix[y*layer.Stride:], owners[y*width:], run, inks)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	out := image.NewRGBA(image.Rectangle{Max: rect.Size()})
	inside := layer.Rect.Intersect(out.Rect)
	parallel.Chunks(inside.Dy(), 32, func(_, lo, hi int) {
		for y := inside.Min.Y + lo; y < inside.Min.Y+hi; y++ {
			v := y - layer.Rect.Min.Y
			above, row, below := owners[max(v-1, 0)*width:], owners[v*width:][:width], owners[min(v+1, padded.Dy()-1)*width:]
			for x, owner := range row {
				if (above[x] != owner || below[x] != owner || row[max(x-1, 0)] != owner || row[min(x+1, width-1)] != owner) && int(owner) != m.Rest() {
					*(*[4]uint8)(layer.Pix[v*layer.Stride+4*x:]) = inks[owner].bytes(outlineOpacity)
				}
			}
			copy(out.Pix[out.PixOffset(inside.Min.X, y):][:4*inside.Dx()], layer.Pix[layer.PixOffset(inside.Min.X, y):])
		}
	})
	return out, nil
}

// tint draws a run, and notes which plane has most of each pixel.
func tint(pixels, owners []uint8, run Run, inks []ink) {
	owner := run.Labels[0]
	color := inks[owner].bytes(tintOpacity)
	for x := run.Lo; x < run.Hi; x++ {
		if run.Weights != nil {
			var mixed ink
			most := float32(0)
			for k, l := range run.Labels {
				w := run.Weights[k][x-run.Lo]
				mixed = ink{mixed[0] + w*inks[l][0], mixed[1] + w*inks[l][1], mixed[2] + w*inks[l][2], mixed[3] + w*inks[l][3]}
				if w > most {
					most, owner = w, l
				}
			}
			color = mixed.bytes(tintOpacity)
		}
		*(*[4]uint8)(pixels[4*x:]), owners[x] = color, uint8(owner)
	}
}

func (k ink) bytes(opacity float32) [4]uint8 {
	return [4]uint8{toByte(k[0] * opacity), toByte(k[1] * opacity), toByte(k[2] * opacity), toByte(k[3] * opacity)}
}
