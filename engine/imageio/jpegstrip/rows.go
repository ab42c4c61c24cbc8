package jpegstrip

import (
	"context"
	"image"
	"sync"

	"monge/engine/imageio/mosaic"
	"monge/engine/parallel"
)

// stripPixels is about how much is decoded at a time: a few milliseconds' work, which stays in the cache.
const stripPixels = 1 << 18

// decodeByRows decodes a sequential file of one scan in strips.
func (f *File) decodeByRows(ctx context.Context) (image.Image, error) {
	unit, grid := f.units()
	rows := 1 + stripPixels/(f.Width*unit.Y) // of units
	cut := f.cutAtRestarts
	if interval := f.scans[0].interval; interval > 0 {
		for rows*grid.X%interval != 0 {
			rows++
		}
	} else {
		cut = newWalker(f).cut
	}

	var (
		mu    sync.Mutex
		taken int
		whole image.Image
	)
	err := parallel.Try(ctx, (grid.Y+rows-1)/rows, func(_, _ int) error {
		mu.Lock()
		top := taken
		taken = min(top+rows, grid.Y)
		piece := *f
		piece.Height = min(taken*unit.Y, f.Height) - top*unit.Y
		finish, ok := cut(top*grid.X, taken*grid.X)
		mu.Unlock()
		if !ok {
			return errMalformed
		}
		piece.scans = []scan{finish()}
		strip, err := decode(ctx, piece.assemble())
		if err != nil {
			return err
		}
		mu.Lock()
		if whole == nil {
			whole = mosaic.Like(strip, f.Width, f.Height)
		}
		mu.Unlock()
		return mosaic.Paste(whole, strip, image.Pt(0, top*unit.Y))
	})
	return whole, err
}

// cutAtRestarts gives the scan for a range of units that starts at a restart.
func (f *File) cutAtRestarts(from, to int) (finish func() scan, ok bool) {
	s := f.scans[0]
	first, end := from/s.interval, (to+s.interval-1)/s.interval
	return func() scan {
		s.intervals = s.intervals[first:end]
		return s
	}, end <= len(s.intervals)
}

// walker finds where strips start in a scan without restarts, by passing over its codes, which takes a fraction
// of the time of decoding them. DC coefficients are coded as differences, so it also adds those up.
type walker struct {
	scan   scan // with completed DC tables
	stream stream
	blocks []block // of one unit
	dc     [4]int  // by member
	failed bool
}

type block struct {
	member int
	dc, ac *huffman
	codes  *dcCodes
}

func newWalker(f *File) *walker {
	original := &f.scans[0]
	w := &walker{scan: *original}
	w.stream.load(original.intervals[0])
	for i, m := range original.members {
		b := block{i, newHuffman(original.tables[m.dc]), newHuffman(original.tables[4+m.ac]), completed(original.tables[m.dc])}
		if b.codes == nil {
			w.failed = true
			break
		}
		w.scan.tables[m.dc] = b.codes.table
		for range f.components[m.component].h * f.components[m.component].v {
			w.blocks = append(w.blocks, b)
		}
	}
	return w
}

// cut walks the next range of units. The rest of the work of making its scan is left to finish, which needs no lock.
func (w *walker) cut(from, to int) (finish func() scan, ok bool) {
	// A strip's decoder starts each component from zero, so its first unit is written anew.
	var out writer
	var written [4]int
	for _, b := range w.blocks {
		acStart := w.pass(&b)
		if w.failed = w.failed || !out.putDifference(w.dc[b.member]-written[b.member], b.codes); w.failed {
			return nil, false
		}
		written[b.member] = w.dc[b.member]
		out.copy(&w.stream, acStart, w.stream.at)
	}
	start := w.stream.at
	for unit := from + 1; unit < to && !w.failed; unit++ {
		for i := range w.blocks {
			w.pass(&w.blocks[i])
		}
	}
	end := w.stream.at
	return func() scan {
		out.copy(&w.stream, start, end)
		s := w.scan
		s.intervals = [][]byte{out.finish()}
		return s
	}, !w.failed
}

// pass moves over one block, and returns where its AC coefficients start.
func (w *walker) pass(b *block) int {
	if w.failed {
		return 0
	}
	difference, ok := w.stream.difference(b.dc)
	w.dc[b.member] += difference
	acStart := w.stream.at
	w.failed = !ok || !w.stream.skipAC(b.ac) || w.stream.overrun()
	return acStart
}
