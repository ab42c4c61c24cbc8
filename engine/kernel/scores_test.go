package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// wholeNumbers are small, so that sums are exact on both paths and ties are common.
func wholeNumbers(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(random.IntN(9) - 4)
	}
	return values
}

func TestScoresFollowTheirDefinitions(t *testing.T) {
	onBothPaths(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 300 {
			dim, limit := 1+trial%5, float64(random.IntN(21)-15)
			x, block := wholeNumbers(random, dim), wholeNumbers(random, (1+3*dim)*ScoreLanes)
			block[random.IntN(ScoreLanes)] = math.Inf(1)
			var points, boxes [ScoreLanes]float64
			for lane := range ScoreLanes {
				row := func(r int) float64 { return block[r*ScoreLanes+lane] }
				points[lane], boxes[lane] = row(0), row(0)
				for d, v := range x {
					points[lane] -= v * row(1+d)
					boxes[lane] += min((row(1+3*d)-v)*row(2+3*d), (row(1+3*d)-v)*row(3+3*d))
				}
			}
			check := func(score func(*[ScoreLanes]float64, []float64, []float64, float64) (uint32, int), want [ScoreLanes]float64) {
				var got [ScoreLanes]float64
				below, least := score(&got, block, x, limit)
				if got != want || least != slices.Index(want[:], slices.Min(want[:])) || below != ScoresBelow(&got, limit) {
					t.Fatalf("scores %v with the least at %d, want %v", got, least, want)
				}
				for lane, v := range want {
					if (below>>lane&1 == 1) != (v < limit) {
						t.Fatalf("mask %016b for %v below %g", below, want, limit)
					}
				}
			}
			check(PointScores, points)
			check(BoxScores, boxes)
		}
	})
}
