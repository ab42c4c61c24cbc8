// Package parallel spreads loops over every core.
//
// Callers choose the pieces, so results never depend on the number of cores: a worker's number only selects scratch memory.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers bounds the worker numbers that loop bodies receive.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls body for each i in [0, n), starting them in order, and waits for all.
func For(n int, body func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			body(worker, i)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(Workers(), n); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}

// Chunks covers [0, n) with ranges of the given size and calls body for each.
func Chunks(n, size int, body func(worker, lo, hi int)) {
	For((n+size-1)/size, func(worker, i int) { body(worker, i*size, min(n, (i+1)*size)) })
}

// Try is For with a way out: it starts nothing more after an error or a cancellation, and returns the first.
func Try(ctx context.Context, n int, body func(worker, i int) error) error {
	var first atomic.Pointer[error]
	For(n, func(worker, i int) {
		if first.Load() != nil {
			return
		}
		err := ctx.Err()
		if err == nil {
			err = body(worker, i)
		}
		if err != nil {
			first.CompareAndSwap(nil, &err)
		}
	})
	if err := first.Load(); err != nil {
		return *err
	}
	return nil
}

// TryChunks is Chunks that stops when ctx is canceled.
func TryChunks(ctx context.Context, n, size int, body func(worker, lo, hi int)) error {
	return Try(ctx, (n+size-1)/size, func(worker, i int) error {
		body(worker, i*size, min(n, (i+1)*size))
		return nil
	})
}
