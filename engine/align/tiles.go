package align

import (
	"math"

	"monge/engine/kernel"
	"monge/engine/parallel"
)

const (
	tile  = 10 // the side of the squares that are aligned one by one, in pixels of the largest level
	reach = 16 // how far each may lie from where the homography puts it
	// A tile is confirmed by this correlation. Contrast well below faint counts as flat, and flat matches flat.
	confirmed = 0.92
	faint     = 0.006
)

// Alignment says where the places of one picture are in another. One homography cannot follow near and far things at once,
// so each tile also has a shift of its own, or is known to be missing from the other picture.
type Alignment struct {
	homography Homography
	pixel      float64
	columns    int
	shifts     []Point // NaN where nothing was confirmed
}

// Find aligns two pictures, or gives nil if they do not show one scene.
func Find(from, to *Features) *Alignment {
	h, ok := findHomography(from, to)
	if !ok {
		return nil
	}
	here, there := from.largest, warp(from, to, h)
	a := &Alignment{homography: h, pixel: from.pixel, columns: (here.width + tile - 1) / tile}
	a.shifts = make([]Point, a.columns*((here.height+tile-1)/tile))
	squares := make([]float32, len(there.values))
	for i, v := range there.values {
		squares[i] = v * v
	}
	parallel.For(len(a.shifts), func(_, i int) {
		a.shifts[i] = shiftOf(here, there, squares, min(i%a.columns*tile, here.width-tile), min(i/a.columns*tile, here.height-tile))
	})
	return a
}

// Locate gives the place in the second picture that shows what p shows in the first. It is NaN if none is known to.
func (a *Alignment) Locate(p Point) Point {
	column, row := min(int(p.X/a.pixel)/tile, a.columns-1), min(int(p.Y/a.pixel)/tile, len(a.shifts)/a.columns-1)
	shift := a.shifts[row*a.columns+column]
	return a.homography.Apply(Point{p.X + shift.X*a.pixel, p.Y + shift.Y*a.pixel})
}

// warp shows the second picture in the frame of the first, with a border of reach. Its edges repeat outward.
func warp(from, to *Features, h Homography) level {
	l := level{width: from.largest.width + 2*reach, height: from.largest.height + 2*reach}
	inside := func(v float64, size int) float64 {
		if v = v/to.pixel - 0.5; v > 0 {
			return min(v, float64(size-1))
		}
		return 0
	}
	for i := range l.width * l.height {
		p := h.Apply(Point{(float64(i%l.width-reach) + 0.5) * from.pixel, (float64(i/l.width-reach) + 0.5) * from.pixel})
		l.values = append(l.values, to.largest.at(inside(p.X, to.largest.width), inside(p.Y, to.largest.height)))
	}
	return l
}

// shiftOf looks for one tile in the warped picture, row by row from the middle. It prefers short shifts, and takes none if that will do.
func shiftOf(here, there level, squares []float32, left, top int) Point {
	const count, shifts = tile * tile, 2*reach + 1
	var weights [2 * count]float32 // for the mean of a window, then for its covariance with the tile
	var starts [count]int
	var mean, variance float32
	for i := range starts {
		mean += here.values[(top+i/tile)*here.width+left+i%tile] / count
	}
	for i := range starts {
		v := here.values[(top+i/tile)*here.width+left+i%tile] - mean
		weights[i], weights[count+i], starts[i] = 1.0/count, v/count, i/tile*there.width+i%tile
		variance += v * v / count
	}
	best, most := Point{math.NaN(), math.NaN()}, math.Inf(-1)
	for row := range shifts {
		dy := (row + 1) / 2 * (1 - row%2*2)
		var sums [3 * shifts]float32
		corner := (top+reach+dy)*there.width + left
		kernel.Multiply(sums[:], shifts, weights[:], kernel.Rows{Values: there.values[corner:], Starts: starts[:], Width: shifts})
		kernel.Multiply(sums[2*shifts:], 0, weights[:count], kernel.Rows{Values: squares[corner:], Starts: starts[:], Width: shifts})
		correlation := func(x int) float64 {
			other := max(sums[2*shifts+x]-sums[x]*sums[x], 0)
			return float64(sums[shifts+x]+faint*faint) / math.Sqrt(float64((variance+faint*faint)*(other+faint*faint)))
		}
		if dy == 0 && correlation(reach) > (1+confirmed)/2 {
			return Point{}
		}
		for x := range shifts {
			shift := Point{float64(x - reach), float64(dy)}
			if c := correlation(x); c > confirmed && c-0.003*math.Hypot(shift.X, shift.Y) > most {
				best, most = shift, c-0.003*math.Hypot(shift.X, shift.Y)
			}
		}
	}
	return best
}
