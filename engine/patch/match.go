package patch

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"monge/engine/parallel"
	"monge/engine/raster"
	"monge/engine/sliced"
)

// sampleSize is the most patches on each side that a step measures. All of them move.
const sampleSize = 1 << 14

// match takes one step at one level, and returns the mean loss of its patches.
func (m *Matcher) match(ctx context.Context, l *level, picture *raster.Planes) (float64, error) {
	total, patches := 0.0, 0
	for _, r := range l.regions {
		filters, brushes := r.basis.draw(m.random, m.settings.Directions)
		loss, err := m.fit(ctx, r, picture, filters)
		if err != nil {
			return 0, err
		}
		total, patches = total+loss*float64(r.measured.count), patches+r.measured.count
		err = eachRun(ctx, &r.moved, picture.Height, func(worker int, at run) {
			m.scratch[worker].move(l.change, picture, at, filters, m.moves, brushes)
		})
		if err != nil {
			return 0, err
		}
	}
	return total / float64(max(patches, 1)), l.settle(ctx, picture)
}

// fit sets the moves along each filter from samples of both sides, and returns their mean loss.
func (m *Matcher) fit(ctx context.Context, r *region, picture *raster.Planes, filters []float32) (float64, error) {
	sides := []sample{{picture, r.measured.thin(sampleSize, m.random), 1}}
	for _, e := range r.examples {
		sides = append(sides, sample{e.planes, e.area.thin(max(sampleSize/8, int(float64(sampleSize)*e.share)), m.random), e.share})
	}
	stride, err := m.project(ctx, sides, filters)
	if err != nil {
		return 0, err
	}
	losses := make([]float64, len(m.moves))
	err = parallel.Try(ctx, len(m.moves), func(_, d int) error {
		parts, row := make([]sliced.Part, len(sides)), m.samples[d*stride:]
		for i, s := range sides {
			parts[i], row = sliced.Part{Values: row[:s.area.count], Mass: s.share}, row[s.area.count:]
		}
		var source, target sliced.Histogram
		source.Set(parts[0])
		target.Set(parts[1:]...)
		losses[d] = m.moves[d].Fit(m.settings.Loss, &source, &target)
		return nil
	})
	return floats.Sum(losses) / float64(len(losses)), err
}

// project fills m.samples with a row for each filter, of its responses to the patches of each side in turn.
// It returns the distance between rows.
func (m *Matcher) project(ctx context.Context, sides []sample, filters []float32) (int, error) {
	type task struct {
		planes *raster.Planes
		runs   []run
		column int
	}
	var tasks []task
	columns := 0
	for _, s := range sides {
		for runs := range slices.Chunk(s.area.runs, max(1, 1024*len(s.area.runs)/s.area.count)) {
			tasks = append(tasks, task{s.planes, runs, columns})
			for _, r := range runs {
				columns += r.n
			}
		}
	}
	stride := columns | 16 // rows a power of two apart would share their places in the cache
	size := stride * len(filters) / (side * side * m.problem.Channels)
	m.samples = slices.Grow(m.samples[:0], size)[:size]
	return stride, parallel.Try(ctx, len(tasks), func(worker, i int) error {
		t := tasks[i]
		for _, r := range t.runs {
			m.scratch[worker].project(m.samples[t.column:], stride, t.planes, r, filters)
			t.column += r.n
		}
		return nil
	})
}
