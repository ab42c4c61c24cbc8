package kernel

import (
	"math/rand/v2"
	"testing"
)

// onBothPaths runs a test on the twins and, where the processor has it, on the vector code.
func onBothPaths(t *testing.T, test func(t *testing.T)) {
	vector := useAVX2
	defer func() { useAVX2 = vector }()
	if vector {
		t.Run("avx2", test)
	}
	useAVX2 = false
	t.Run("go", test)
}

// uniformFloats are n values in [-1, 1).
func uniformFloats(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = 2*random.Float32() - 1
	}
	return values
}
