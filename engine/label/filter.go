package label

// boxBlur averages a plane over squares, repeating its edges.
func boxBlur(plane []float32, width, radius int) []float32 {
	height := len(plane) / width
	row := func(y int) []float32 { return plane[min(max(y, 0), height-1)*width:][:width] }
	out, columns := make([]float32, len(plane)), make([]float64, width+2*radius+1)
	sums := columns[radius:][:width]
	for y := -radius; y < radius; y++ {
		for x, v := range row(y) {
			sums[x] += float64(v)
		}
	}
	scale := 1 / float64((2*radius+1)*(2*radius+1))
	for y := range height {
		for x, v := range row(y + radius) {
			sums[x] += float64(v)
		}
		for k := range radius {
			columns[k], columns[radius+width+k] = sums[0], sums[width-1]
		}
		total := 0.0
		for _, v := range columns[:2*radius] {
			total += v
		}
		for x := range width {
			total += columns[x+2*radius]
			out[y*width+x] = float32(total * scale)
			total -= columns[x]
		}
		for x, v := range row(y - radius) {
			sums[x] -= float64(v)
		}
	}
	return out
}

// dilate lists, for each row, the columns that have a marked pixel within a radius both ways.
func dilate(marked []bool, width, radius int) [][]int {
	height := len(marked) / width
	rows := make([][]int, height)
	until := make([]int, width) // the first row that a column's marks so far don't reach
	for y := -radius; y < height; y++ {
		if ahead := y + radius; ahead < height {
			for x, is := range marked[ahead*width:][:width] {
				if is {
					until[x] = ahead + radius + 1
				}
			}
		}
		next := 0
		for x := 0; x < width && y >= 0; x++ {
			if until[x] > y {
				for next = max(next, x-radius); next < min(width, x+radius+1); next++ {
					rows[y] = append(rows[y], next)
				}
			}
		}
	}
	return rows
}

// erode gives each pixel the least value within a radius both ways.
func erode(plane []float32, width, radius int) []float32 {
	height := len(plane) / width
	out, lowest := make([]float32, len(plane)), make([]float32, width)
	for y := range height {
		copy(lowest, plane[y*width:])
		for v := max(0, y-radius); v < min(height, y+radius+1); v++ {
			lower(lowest, plane[v*width:])
		}
		row := out[y*width:][:width]
		copy(row, lowest)
		for shift := 1; shift <= radius && shift < width; shift++ {
			lower(row[shift:], lowest)
			lower(row[:width-shift], lowest[shift:])
		}
	}
	return out
}

func lower(values, limits []float32) {
	for i, limit := range limits[:len(values)] {
		if limit < values[i] {
			values[i] = limit
		}
	}
}
