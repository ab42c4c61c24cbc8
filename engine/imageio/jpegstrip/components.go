package jpegstrip

import (
	"context"
	"image"
	"runtime/debug"

	"monge/engine/parallel"
)

var ratios = map[[2]byte]image.YCbCrSubsampleRatio{
	{1, 1}: image.YCbCrSubsampleRatio444, {2, 1}: image.YCbCrSubsampleRatio422, {2, 2}: image.YCbCrSubsampleRatio420,
	{1, 2}: image.YCbCrSubsampleRatio440, {4, 1}: image.YCbCrSubsampleRatio411, {4, 2}: image.YCbCrSubsampleRatio410,
}

// decodeByComponents decodes each component of a YCbCr file of several scans as a gray file.
// That also reads subsampled files with restarts, which the standard library miscounts.
func (f *File) decodeByComponents(ctx context.Context) (image.Image, error) {
	var planes [3]*image.Gray
	err := parallel.Try(ctx, len(planes), func(_, c int) error {
		piece, ok := f.only(c)
		if !ok {
			return errMalformed
		}
		plane, err := decode(ctx, piece.assemble())
		planes[c], _ = plane.(*image.Gray)
		if piece.Width*piece.Height > 8<<20 {
			debug.FreeOSMemory() // the decoder's coefficients, four bytes a pixel, would set the peak of the whole job
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	luma, chroma := f.components[0], f.components[1]
	return &image.YCbCr{
		Y: planes[0].Pix, Cb: planes[1].Pix, Cr: planes[2].Pix, YStride: planes[0].Stride, CStride: planes[1].Stride,
		SubsampleRatio: ratios[[2]byte{luma.h / chroma.h, luma.v / chroma.v}], Rect: planes[0].Rect,
	}, nil
}

// only is the gray file of one component.
func (f *File) only(c int) (*File, bool) {
	unit, _ := f.units()
	own, piece := f.components[c], *f
	piece.Width, piece.Height = divideUp(f.Width*8*int(own.h), unit.X), divideUp(f.Height*8*int(own.v), unit.Y)
	piece.components, piece.scans = []component{{own.id, 1, 1, own.quantizer}}, nil
	for _, s := range f.scans {
		for _, m := range s.members {
			if m.component != c {
				continue
			}
			single := s
			if len(s.members) > 1 {
				var ok bool
				_, blocks := piece.units()
				if single, ok = f.separateDC(&s, c, blocks); !ok {
					return nil, false
				}
			}
			single.members = []member{{0, m.dc, m.ac}}
			piece.scans = append(piece.scans, single)
		}
	}
	return &piece, true
}

// separateDC takes one component, of so many blocks, out of a progressive scan of the DC coefficients of several.
func (f *File) separateDC(s *scan, c int, blocks image.Point) (scan, bool) {
	values, stride, ok := f.readDC(s, c)
	if !ok {
		return scan{}, false
	}
	codes := completed([]byte{3: 12, 16: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
	var out writer
	before := 0
	for y := range blocks.Y {
		for _, v := range values[y*stride:][:blocks.X] {
			if s.refines() {
				out.put(uint64(v), 1)
			} else if !out.putDifference(int(v)-before, codes) {
				return scan{}, false
			}
			before = int(v)
		}
	}
	table := codes.table
	return scan{band: s.band, tables: [8][]byte{table, table, table, table}, intervals: [][]byte{out.finish()}}, true
}

// refines reports whether a scan adds one bit to what earlier scans gave.
func (s *scan) refines() bool { return s.band[2]>>4 != 0 }

// readDC gives what an interleaved DC scan holds for each block of one component, by rows.
func (f *File) readDC(s *scan, c int) (values []int16, stride int, ok bool) {
	_, grid := f.units()
	interval := s.interval
	if interval == 0 {
		interval = grid.X * grid.Y
	}
	if f.process != progressiveFrame || s.band[1] != 0 || len(s.intervals) < divideUp(grid.X*grid.Y, interval) {
		return nil, 0, false
	}
	var tables [4]*huffman
	for i, m := range s.members {
		tables[i] = newHuffman(s.tables[m.dc])
	}
	stride = grid.X * int(f.components[c].h)
	values = make([]int16, stride*grid.Y*int(f.components[c].v))
	var in stream
	var last [4]int
	for unit := range grid.X * grid.Y {
		if unit%interval == 0 {
			in.load(s.intervals[unit/interval])
			last = [4]int{}
		}
		for i, m := range s.members {
			h, v := int(f.components[m.component].h), int(f.components[m.component].v)
			for block := range h * v {
				if s.refines() {
					last[i], in.at = int(in.peek(in.at)>>63), in.at+1
				} else if difference, ok := in.difference(tables[i]); ok {
					last[i] += difference
				} else {
					return nil, 0, false
				}
				if in.overrun() {
					return nil, 0, false
				}
				if m.component == c {
					values[(unit/grid.X*v+block/h)*stride+unit%grid.X*h+block%h] = int16(last[i])
				}
			}
		}
	}
	return values, stride, true
}
