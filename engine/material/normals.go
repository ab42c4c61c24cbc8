package material

import "monge/engine/raster"

// GreenPointsDown tells a DirectX normal map from an OpenGL one. On a real surface the slope across changes downward just as the
// slope down changes across; read by the wrong convention, the two are opposite. A map that does not tell counts as OpenGL.
func GreenPointsDown(normals raster.Source) bool {
	const mostRows = 128
	format := normals.Format()
	upper, lower := raster.NewRow(format.Channels(), format.Width), raster.NewRow(format.Channels(), format.Width)
	var agreement, energy float64
	for y := 0; y+1 < format.Height; y += 1 + format.Height/mostRows {
		normals.ReadRow(0, y, upper)
		normals.ReadRow(0, y+1, lower)
		for x := range format.Width - 1 {
			redDown := float64(lower[0][x] + lower[0][x+1] - upper[0][x] - upper[0][x+1])
			greenAcross := float64(upper[1][x+1] + lower[1][x+1] - upper[1][x] - lower[1][x])
			agreement, energy = agreement+redDown*greenAcross, energy+(redDown*redDown+greenAcross*greenAcross)/2
		}
	}
	return agreement > 0.05*energy
}

// NormalsFrom makes the OpenGL normal map of a height map, for a set that has none.
func NormalsFrom(height Map) Map {
	return NewMap(heightNormals{height.Picture.Scaled(height.Format.Width, height.Format.Height)}, Storage{Kind: Normal})
}

type heightNormals struct{ height raster.Source }

func (s heightNormals) Format() raster.Format {
	format := s.height.Format()
	return raster.Format{Width: format.Width, Height: format.Height, Depth: 16}
}

// ReadRow uses Sobel's differences, which hide the steps of an 8-bit map.
func (s heightNormals) ReadRow(x, y int, row raster.Row) {
	format := s.height.Format()
	n, depth := format.Channels(), usualDepth*float32(max(format.Width, format.Height))/8
	lines, slopes := raster.Borrow(3*n, format.Width), raster.Borrow(2, len(row[0]))
	defer lines.Release()
	defer slopes.Release()
	for i := range 3 {
		s.height.ReadRow(0, (y+i-1+format.Height)%format.Height, lines.Row[i*n:(i+1)*n])
	}
	above, middle, below := lines.Row[0], lines.Row[n], lines.Row[2*n]
	for i := range row[0] {
		left, right := beside(x+i, format.Width)
		slopes.Row[0][i] = depth * (above[right] - above[left] + 2*(middle[right]-middle[left]) + below[right] - below[left])
		slopes.Row[1][i] = depth * (below[left] - above[left] + 2*(below[x+i]-above[x+i]) + below[right] - above[right])
	}
	Storage{Kind: Normal}.encode(row, slopes.Row, nil)
}
