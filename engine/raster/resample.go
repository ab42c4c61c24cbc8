package raster

import "monge/engine/kernel"

// resampled is a picture at another size. Each pixel is the mean of the area that it covers, weighted by alpha.
type resampled struct {
	src     Source
	from    Format
	format  Format
	columns kernel.Taps
}

// footprint is the source pixels under one pixel. Three suffice, as a picture is never reduced by more than half.
type footprint struct {
	first, count int
	share        [3]float32
}

func resample(src Source, width, height int) *resampled {
	r := &resampled{src: src, from: src.Format(), format: src.Format()}
	r.format.Width, r.format.Height = width, height
	r.columns = kernel.Taps{First: make([]int32, width), Weights: [3][]float32(NewRow(3, width))}
	for x := range width {
		f := footprintOf(x, width, r.from.Width)
		r.columns.First[x] = int32(f.first)
		for i, share := range f.share {
			r.columns.Weights[i][x] = share
		}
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
	if len(row[0]) == 0 {
		return
	}
	left, last := int(r.columns.First[x]), footprintOf(x+len(row[0])-1, r.format.Width, r.from.Width)
	width := last.first + last.count - left
	line, sum := Borrow(len(row), width), Borrow(len(row), width+kernel.TapsOverreach)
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
		kernel.ResampleRow(values, sum.Row[c], &r.columns, x)
	}
	unweight(row)
}
