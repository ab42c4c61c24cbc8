package imageio

import (
	"context"
	"io"
	"sync"

	"monge/engine/parallel"
	"monge/engine/raster"
)

// stripEncoder renders and compresses the rows from top to bottom. It keeps its memory between calls, but not its result.
type stripEncoder func(top, bottom int) ([]byte, error)

// stripRows is the height of a strip: enough to compress well, and few enough to stay in the cache.
func (o *output) stripRows(multiple int) int {
	const pixels = 1 << 17
	return min(pixels/o.format.Width, o.format.Height)/multiple*multiple + multiple
}

// inStrips runs an encoder on each core, and hands the results to emit in order.
func (o *output) inStrips(ctx context.Context, rows int, newEncoder func() stripEncoder, emit func([]byte) error) error {
	count := (o.format.Height + rows - 1) / rows
	encoders := make([]stripEncoder, parallel.Workers())
	var (
		mu      sync.Mutex // held while emitting, so that a slow disk slows the encoders rather than filling memory
		waiting = map[int][]byte{}
		emitted int
	)
	return parallel.Try(ctx, count, func(worker, i int) error {
		if encoders[worker] == nil {
			encoders[worker] = newEncoder()
		}
		strip, err := encoders[worker](i*rows, min((i+1)*rows, o.format.Height))
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for waiting[i] = strip; waiting[emitted] != nil; emitted++ {
			strip := waiting[emitted]
			delete(waiting, emitted)
			if err := emit(strip); err != nil {
				return err
			}
			o.report(float64(emitted+1) / float64(count))
		}
		return nil
	})
}

func (o *output) report(fraction float64) {
	if o.progress != nil {
		o.progress(fraction)
	}
}

// pack renders rows into the top of pixels.
func (o *output) pack(pixels *raster.Pixels, top, bottom int) {
	room := raster.Borrow(o.format.Channels(), o.format.Width)
	defer room.Release()
	for y := top; y < bottom; y++ {
		o.src.ReadRow(0, y, room.Row)
		pixels.Pack(pixels.At(0, y-top), room.Row)
	}
}

func emitTo(w io.Writer) func([]byte) error {
	return func(strip []byte) error {
		_, err := w.Write(strip)
		return err
	}
}
