package material

import (
	"context"
	"image"

	"monge/engine/colorspace"
	"monge/engine/project"
	"monge/engine/raster"
)

// Example is a photo or a material to follow.
type Example struct {
	Photo    *raster.Pyramid
	Size     image.Point  // of the photo
	Material *Set         // if set, it stands in for the photo
	Crop     project.Crop // only what is inside counts, and for a photo, spans the tile
	// Weights has one channel, of any size, that says how much each point of the whole picture counts. It may be nil.
	Weights *raster.Planes
	Weight  float64 // beside the region's other examples; positive
}

// whole is the picture's size.
func (e Example) whole() (w, h int) {
	if e.Material != nil {
		return e.Material.Size()
	}
	return e.Size.X, e.Size.Y
}

// side is the length, in the example's pixels, that stands for the longer side of a tile. An example too small to span the
// tile without blur spans only a part.
func (e Example) side(tile *Set) float64 {
	w, h := e.whole()
	if e.Material == nil {
		w, h = e.inside(w, h).Dx(), e.inside(w, h).Dy()
	}
	return max(float64(max(w, h)), float64(min(max(tile.Size()), leastSide))/mostEnlargement)
}

// inside is the crop of the picture at some size, and never empty.
func (e Example) inside(w, h int) image.Rectangle {
	left, top := min(int(e.Crop.Left*float64(w)+0.5), w-1), min(int(e.Crop.Top*float64(h)+0.5), h-1)
	return image.Rect(left, top, max(w-int(e.Crop.Right*float64(w)+0.5), left+1), max(h-int(e.Crop.Bottom*float64(h)+0.5), top+1))
}

// sample is an example at the working scale.
type sample struct {
	values  *raster.Planes // a photo's working colors, or all the channels of a material
	weights *raster.Planes
	share   float64 // of its area's examples; they sum to 1
}

func (s *solver) samplesOf(ctx context.Context, examples []Example) []sample {
	samples, sum := make([]sample, len(examples)), 0.0
	for _, e := range examples {
		sum += e.Weight
	}
	for i, e := range examples {
		samples[i] = s.sampleOf(ctx, e)
		samples[i].share = e.Weight / sum
	}
	return samples
}

func (s *solver) sampleOf(ctx context.Context, e Example) sample {
	wanted := min(float64(max(s.before.Width, s.before.Height))*s.Scale, 1.5*largestSide)
	factor := wanted / e.side(s.Set)
	w, h := e.whole()
	w, h = scaled(w, h, min(factor, 1))
	var out sample
	if e.Material != nil {
		out.values, out.weights = e.Material.read(ctx, w, h), weightsAt(ctx, e.Weights, w, h)
		convertColors(ctx, Color.in(out.values), e.Material.Space(), s.Set.Space())
	} else {
		out.values, out.weights = e.readPhoto(ctx, w, h, s.Set.Space())
	}
	if factor > 1 {
		w, h = scaled(out.values.Width, out.values.Height, factor)
		out.values, out.weights = resize(ctx, out.values, w, h), weightsAt(ctx, out.weights, w, h)
	}
	return out
}

// readPhoto gives the crop of the photo at some size, and its weights, in which transparency counts.
func (e Example) readPhoto(ctx context.Context, w, h int, space *colorspace.Space) (colors, weights *raster.Planes) {
	photo, crop := raster.Convert(e.Photo.Scaled(w, h), space), e.inside(w, h)
	colors, weights = raster.NewPlanes(crop.Dx(), crop.Dy(), 3), raster.NewPlanes(crop.Dx(), crop.Dy(), 1)
	eachRow(ctx, colors, func(y int) {
		pixels, weight := raster.Borrow(photo.Format().Channels(), crop.Dx()), weights.Row(0, y)
		defer pixels.Release()
		photo.ReadRow(crop.Min.X, crop.Min.Y+y, pixels.Row)
		Storage{Kind: Color}.decode(rowOf(colors, y), pixels.Row, space)
		for x := range weight {
			if weight[x] = 1; len(pixels.Row) == 4 {
				weight[x] = pixels.Row[3][x]
			}
			if given := e.Weights; given != nil {
				weight[x] *= given.Row(0, (2*(crop.Min.Y+y)+1)*given.Height/(2*h))[(2*(crop.Min.X+x)+1)*given.Width/(2*w)]
			}
		}
	})
	return colors, weights
}

func convertColors(ctx context.Context, colors *raster.Planes, from, to *colorspace.Space) {
	if from.Same(to) {
		return
	}
	conversion, storage := colorspace.NewConversion(from, to), Storage{Kind: Color}
	eachRow(ctx, colors, func(y int) {
		row := rowOf(colors, y)
		storage.encode(row, row, from)
		conversion.Apply(row[0], row[1], row[2])
		storage.decode(row, row, to)
	})
}
