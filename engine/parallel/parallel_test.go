package parallel

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

func TestChunksCoverEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 8, 1000} {
		seen := make([]int, n)
		Chunks(n, 8, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				seen[i]++
			}
		})
		for i, count := range seen {
			if count != 1 {
				t.Fatalf("n=%d: index %d visited %d times", n, i, count)
			}
		}
	}
}

func TestTryStopsAtAnErrorOrCancellation(t *testing.T) {
	failure := errors.New("failure")
	var calls atomic.Int64
	err := Try(t.Context(), 1<<20, func(_, _ int) error { calls.Add(1); return failure })
	if !errors.Is(err, failure) || calls.Load() > int64(Workers()) {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := TryChunks(ctx, 10, 1, func(_, _, _ int) { t.Error("ran after cancellation") }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
