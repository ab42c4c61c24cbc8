package material

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"monge/engine/raster"
)

const (
	lightCells = 20   // along each side of the grid on which a photo's lighting is measured
	lightReach = 0.15 // of the photo's side: what changes more slowly than this is taken for lighting
	// blackLevel keeps the logarithm of the darkest pixels, which are mostly noise, within bounds.
	blackLevel = 0.005
)

func luminance(r, g, b float32) float32 { return 0.2126*r*r + 0.7152*g*g + 0.0722*b*b }

// log2 is good to 0.005, which is enough for statistics.
func log2(v float32) float32 {
	bits := math.Float32bits(v)
	m := math.Float32frombits(bits&0x7fffff | 0x3f800000)
	return float32(int32(bits>>23)-128) + (2.02466578-0.34484843*m)*m - 0.67487759
}

// evenOut divides a photo, in place, by its slowly changing brightness: a flash's falloff, a vignette or a soft shadow. Only
// pixels with weight are measured, and their mean exposure stays. Hues stay too, as a green half is more likely moss than light.
func evenOut(ctx context.Context, photo *raster.Planes, weights []float32) {
	w, h := photo.Width, photo.Height
	var cells [lightCells][lightCells]lightCell
	eachRow(ctx, &raster.Planes{Width: w * h, Height: lightCells}, func(row int) {
		for y := row * h / lightCells; y < (row+1)*h/lightCells; y++ {
			r, g, b := photo.Row(red, y), photo.Row(green, y), photo.Row(blue, y)
			for x, weight := range weights[y*w:][:w] {
				cell := &cells[row][x*lightCells/w]
				cell.weight += float64(weight)
				cell.stops += float64(weight * log2(luminance(r[x], g[x], b[x])+blackLevel))
			}
		}
	})
	gains := gainsThatEven(&cells)
	eachRow(ctx, photo, func(y int) {
		row, down := math.Modf((float64(y) + 0.5) * lightCells / float64(h))
		var line [lightCells + 1]float32
		for i, above := range gains[int(row)] {
			line[i] = above + float32(down)*(gains[int(row)+1][i]-above)
		}
		r, g, b := photo.Row(red, y), photo.Row(green, y), photo.Row(blue, y)
		for x := range r {
			at := (float32(x) + 0.5) * lightCells / float32(w)
			i := min(int(at), lightCells-1)
			gain := line[i] + (at-float32(i))*(line[i+1]-line[i])
			gain = min(gain, 1/max(r[x], g[x], b[x], 0.01))
			r[x], g[x], b[x] = r[x]*gain, g[x]*gain, b[x]*gain
		}
	})
}

// lightCell sums a part of a photo: its weight, and its weighted brightness in stops.
type lightCell struct{ weight, stops float64 }

// gainsThatEven gives the factor for working colors at each corner of a cell.
func gainsThatEven(cells *[lightCells][lightCells]lightCell) (gains [lightCells + 1][lightCells + 1]float32) {
	var all lightCell
	for y := range cells {
		for _, cell := range cells[y] {
			all.weight, all.stops = all.weight+cell.weight, all.stops+cell.stops
		}
	}
	var nearness [2 * lightCells]float64 // by a cell's offset from a corner, plus lightCells
	for i := range nearness {
		nearness[i] = math.Exp(-math.Pow((float64(i-lightCells)+0.5)/(lightReach*lightCells), 2) / 2)
	}
	for y := range gains {
		for x := range gains[y] {
			stops := brightnessAt(cells, x, y, nearness[lightCells-x:], nearness[lightCells-y:], all)
			gains[y][x] = float32(math.Exp2(-min(max(stops, -3), 3) / 2))
		}
	}
	return gains
}

// brightnessAt fits a paraboloid to the cells near a corner, and returns its value there, in stops above the mean. Unlike a
// blur, it follows a hot spot to its top and a gradient to the photo's edge.
func brightnessAt(cells *[lightCells][lightCells]lightCell, x, y int, across, down []float64, all lightCell) float64 {
	const terms = 5
	var gram [terms * terms]float64
	var moments [terms]float64
	mean := all.stops / max(all.weight, 1e-9)
	for row := range cells {
		for column, cell := range cells[row] {
			near := across[column] * down[row] / max(all.weight, 1e-9)
			if near*cell.weight < 1e-6 {
				continue
			}
			u, v := (float64(column-x)+0.5)/(lightReach*lightCells), (float64(row-y)+0.5)/(lightReach*lightCells)
			basis := [terms]float64{1, u, v, u * u, v * v}
			for i, a := range basis {
				moments[i] += near * a * (cell.stops - mean*cell.weight)
				for j, b := range basis[i:] {
					gram[i*terms+i+j] += near * cell.weight * a * b
				}
			}
		}
	}
	// Where the cells lie to one side, the ridge keeps the paraboloid from running wild.
	for i, ridge := range [terms]float64{0, 0.003, 0.003, 0.1, 0.1} {
		gram[i*terms+i] += ridge*gram[0] + 1e-6
	}
	var factors mat.Cholesky
	var fit mat.VecDense
	if !factors.Factorize(mat.NewSymDense(terms, gram[:])) || factors.SolveVecTo(&fit, mat.NewVecDense(terms, moments[:])) != nil {
		return 0
	}
	return fit.AtVec(0)
}
