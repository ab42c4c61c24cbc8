package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSamplesSurviveEveryLayout(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.NewChaCha8([32]byte{})
		for layout := range 8 {
			channels, size := 1+layout/2, 1+layout%2
			for n := 1; n < 50; n++ {
				pix := make([]byte, n*channels*size)
				_, _ = random.Read(pix)
				planes := make([][]float32, channels)
				for c := range planes {
					planes[c] = make([]float32, n)
					UnpackSamples(planes[c], pix, Sample{Step: channels * size, High: c * size, Low: c*size + size - 1})
				}
				if want := float32(pix[0]) / 255; size == 1 && planes[0][0] != want {
					t.Fatalf("byte %d became %v, want %v", pix[0], planes[0][0], want)
				}
				again := make([]byte, len(pix)+overreach)
				PackSamples(again, planes, channels, size)
				if !bytes.Equal(again, append(pix, make([]byte, overreach)...)) {
					t.Fatalf("%d pixels of %d x %d bytes: got %v, want %v and nothing beyond", n, channels, size, again, pix)
				}
			}
		}
	})
}

func TestPackSamplesClipsAndPads(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		const n = 24
		planes := [][]float32{slices.Repeat([]float32{-1}, n), slices.Repeat([]float32{2}, n), slices.Repeat([]float32{float32(math.NaN())}, n)}
		got := make([]byte, 4*n)
		PackSamples(got, planes, 4, 1)
		if !bytes.Equal(got, bytes.Repeat([]byte{0, 255, 0, 255}, n)) {
			t.Errorf("got %v", got)
		}
	})
}

func TestPaethResidualsFollowThePNGStandard(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for step := 1; step <= 8; step++ {
			row, above := make([]byte, 301*step), make([]byte, 301*step) // the first pixel stands for the zeros left of the picture
			for i := step; i < len(row); i++ {
				row[i], above[i] = byte(random.IntN(6)*51), byte(random.IntN(6)*51) // few levels, many ties
			}
			got := make([]byte, 300*step)
			PaethResiduals(got, row[step:], above[step:], step)
			for i := range got {
				around := []int{int(row[i]), int(above[i+step]), int(above[i])}
				estimate := around[0] + around[1] - around[2]
				nearest := slices.MinFunc(around, func(a, b int) int { return max(a-estimate, estimate-a) - max(b-estimate, estimate-b) })
				if want := row[i+step] - byte(nearest); got[i] != want {
					t.Fatalf("step %d, byte %d: got %d, want %d", step, i, got[i], want)
				}
			}
		}
	})
}
