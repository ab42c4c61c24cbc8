package kernel

//go:generate go run ./gen scores

// ScoreLanes is the number of points or boxes that are scored at once. A block holds them as rows of that many values.
const ScoreLanes = 16

// PointScores sets out to b - x·y for each lane of a block whose rows are b and then y along each axis.
// It returns a bit for each score below the limit, and the first lane with the least score. No score may be NaN.
func PointScores(out *[ScoreLanes]float64, block, x []float64, limit float64) (below uint32, least int) {
	_ = block[(1+len(x))*ScoreLanes-1]
	if useAVX2 {
		return pointScoresAVX2(out, &block[0], &x[0], len(x), limit)
	}
	*out = [ScoreLanes]float64(block)
	for d, v := range x {
		for lane, y := range (*[ScoreLanes]float64)(block[(1+d)*ScoreLanes:]) {
			out[lane] -= v * y
		}
	}
	return screen(out, limit)
}

// BoxScores is PointScores for boxes: out is the least of b + (g - x)·y over all y in the box.
// The rows are b and then, for each axis, g and the box's low and high ends.
func BoxScores(out *[ScoreLanes]float64, block, x []float64, limit float64) (below uint32, least int) {
	_ = block[(1+3*len(x))*ScoreLanes-1]
	if useAVX2 {
		return boxScoresAVX2(out, &block[0], &x[0], len(x), limit)
	}
	*out = [ScoreLanes]float64(block)
	for d, v := range x {
		rows := (*[3 * ScoreLanes]float64)(block[(1+3*d)*ScoreLanes:])
		for lane := range ScoreLanes {
			slope := rows[lane] - v
			out[lane] += min(slope*rows[ScoreLanes+lane], slope*rows[2*ScoreLanes+lane])
		}
	}
	return screen(out, limit)
}

// ScoresBelow returns a bit for each score below the limit.
func ScoresBelow(scores *[ScoreLanes]float64, limit float64) uint32 {
	if useAVX2 {
		return scoresBelowAVX2(scores, limit)
	}
	below, _ := screen(scores, limit)
	return below
}

func screen(scores *[ScoreLanes]float64, limit float64) (below uint32, least int) {
	for lane, score := range scores {
		if score < limit {
			below |= 1 << lane
		}
		if score < scores[least] {
			least = lane
		}
	}
	return below, least
}
