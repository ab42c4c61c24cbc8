package patch

import (
	"math/rand/v2"
	"sort"
)

// run is n patches side by side, the first centered on (x, y).
type run struct {
	x, y, n int
	before  int // how many patches of its area come earlier
}

// area is a set of patches of one level, as runs in reading order.
type area struct {
	runs  []run
	count int
}

// longestRun, with a patch's overhang, is a multiple of the kernel's width, and keeps a run's projections in the cache.
const longestRun = 288 - overhang

func (a *area) add(x, y, n int) {
	for end := x + n; x < end; x += longestRun {
		a.runs = append(a.runs, run{x, y, min(longestRun, end-x), a.count})
		a.count += min(longestRun, end-x)
	}
}

// between are the runs from row top to just before row bottom.
func (a *area) between(top, bottom int) []run {
	from := func(y int) int { return sort.Search(len(a.runs), func(i int) bool { return a.runs[i].y >= y }) }
	return a.runs[from(top):from(bottom)]
}

// from is the rest of a run, from the area's ith patch.
func (a *area) from(i int) run {
	r := a.runs[sort.Search(len(a.runs), func(k int) bool { return a.runs[k].before > i })-1]
	return run{r.x + i - r.before, r.y, r.n - (i - r.before), i}
}

// thin returns all the patches, or about limit of them in short runs that are spread evenly over the area.
func (a *area) thin(limit int, random *rand.Rand) area {
	const length = 32
	if a.count <= limit {
		return *a
	}
	picked := area{runs: make([]run, 0, limit/length*5/4)}
	spacing := float64(a.count) * length / float64(limit)
	for i := range limit / length {
		next := int(float64(i)*spacing + random.Float64()*(spacing-length))
		for end := min(next+length, a.count); next < end; {
			r := a.from(next)
			picked.add(r.x, r.y, min(r.n, end-next))
			next += r.n
		}
	}
	return picked
}

// has reports whether the area has the patch that is centered on (x, y).
func (a *area) has(x, y int) bool {
	after := sort.Search(len(a.runs), func(i int) bool { return a.runs[i].y > y || a.runs[i].y == y && a.runs[i].x > x })
	return after > 0 && a.runs[after-1].y == y && x < a.runs[after-1].x+a.runs[after-1].n
}
