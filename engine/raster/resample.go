package raster

// resampled is a picture at another size. Each pixel is the mean of the area that it covers, weighted by alpha.
type resampled struct {
	src     Source
	from    Format
	format  Format
	columns []footprint
}

// footprint is the source pixels under one pixel. Three suffice, as a picture is never reduced by more than half.
type footprint struct {
	first, count int
	share        [3]float32
}

func resample(src Source, width, height int) *resampled {
	r := &resampled{src: src, from: src.Format(), format: src.Format(), columns: make([]footprint, width)}
	r.format.Width, r.format.Height = width, height
	for x := range r.columns {
		r.columns[x] = footprintOf(x, width, r.from.Width)
	}
	return r
}

// footprintOf measures in steps that divide both kinds of pixel, so that it is exact.
func footprintOf(i, size, sourceSize int) footprint {
	lo, hi := i*sourceSize, (i+1)*sourceSize
	f := footprint{first: lo / size}
	for at := f.first * size; at < hi; at += size {
		f.share[f.count] = float32(min(at+size, hi)-max(at, lo)) / float32(sourceSize)
		f.count++
	}
	return f
}

func (r *resampled) Format() Format { return r.format }

func (r *resampled) ReadRow(x, y int, row Row) {
	columns := r.columns[x : x+len(row[0])]
	if len(columns) == 0 {
		return
	}
	left, last := columns[0].first, columns[len(columns)-1]
	width := last.first + last.count - left
	line, sum := Borrow(len(row), width), Borrow(len(row), width+2) // a short footprint reads on into zeros
	defer line.Release()
	defer sum.Release()
	for _, values := range sum.Row {
		clear(values)
	}
	rows := footprintOf(y, r.format.Height, r.from.Height)
	for i, share := range rows.share[:rows.count] {
		r.src.ReadRow(left, rows.first+i, line.Row)
		accumulate(sum.Row, line.Row, share)
	}
	for c, values := range row {
		for i := range columns {
			f := &columns[i]
			under := (*[3]float32)(sum.Row[c][f.first-left:])
			values[i] = f.share[0]*under[0] + f.share[1]*under[1] + f.share[2]*under[2]
		}
	}
	unweight(row)
}
