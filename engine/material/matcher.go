package material

import (
	"context"
	"math/rand/v2"

	"monge/engine/kernel"
	"monge/engine/patch"
	"monge/engine/raster"
	"monge/engine/sliced"
)

// mostPoints is the size of the samples from which single texels are matched.
const mostPoints = 8192

// matcher moves a picture toward each area's samples: its patches, and then its single texels. Patches alone would leave
// too many in-between values, such as a pink that is neither rust nor steel, and cannot enter a joint that is thinner than one.
type matcher struct {
	patches *patch.Matcher
	areas   []*area
	points  [][][]points // of the samples, by level and area
	loss    sliced.Loss
	random  *rand.Rand
}

// points are some texels of a picture, with a row for each channel.
type points struct {
	kernel.Rows
	share float64 // of their area's target
}

// donor is a sample at every level.
type donor struct {
	values, weights patch.Pyramid
	share           float64
}

// newMatcher takes pictures that have the samples' channels, at the working size and below.
func (s *solver) newMatcher(ctx context.Context, areas []*area, samples [][]sample) (*matcher, error) {
	m := &matcher{areas: areas, points: make([][][]points, s.levels()), loss: s.Loss, random: rand.New(rand.NewPCG(s.Seed, 1))}
	problem := patch.Problem{Width: s.before.Width, Height: s.before.Height, Channels: len(samples[0][0].values.Channel), Wrap: true, Levels: s.levels()}
	for i, a := range areas {
		region, donors := patch.Region{Mask: maskOf(ctx, a.cover[0])}, []donor{}
		for _, e := range samples[i] {
			levels, err := patch.NewPyramid(ctx, e.values, problem.Levels, false)
			if err != nil {
				return nil, err
			}
			region.Examples = append(region.Examples, patch.Example{Pyramid: levels, Mask: maskOf(ctx, e.weights), Weight: e.share})
			donors = append(donors, donor{levels, pyramid(ctx, e.weights, problem.Levels), e.share})
		}
		for level := range m.points {
			m.points[level] = append(m.points[level], m.targets(donors, level))
		}
		problem.Regions = append(problem.Regions, region)
	}
	var err error
	m.patches, err = patch.New(ctx, problem, patch.Settings{Loss: s.Loss, Seed: s.Seed, Directions: 12 + 4*problem.Channels})
	return m, err
}

func maskOf(ctx context.Context, weights *raster.Planes) *patch.Mask {
	if mean(ctx, weights) == 1 {
		return nil
	}
	return patch.NewMask(weights.Width, weights.Height, weights.Channel[0])
}

func (m *matcher) targets(donors []donor, level int) (targets []points) {
	sum := 0.0
	for _, d := range donors {
		if drawn := m.draw(d.values[level], d.weights[level]); drawn.Width > 0 {
			targets, sum = append(targets, points{drawn, d.share}), sum+d.share
		}
	}
	for i := range targets {
		targets[i].share /= sum
	}
	return targets
}

// draw picks texels of nearly full weight, evenly over the picture. It picks none if there are too few to go by.
func (m *matcher) draw(picture, weights *raster.Planes) kernel.Rows {
	const fewest = 64
	var picked []int
	all := weights.Channel[0]
	spacing := max(1, len(all)/(4*mostPoints))
	for i := 0; i+spacing <= len(all); i += spacing {
		if at := i + m.random.IntN(spacing); all[at] > 0.9 {
			picked = append(picked, at)
		}
	}
	var rows kernel.Rows
	if len(picked) >= fewest {
		rows.Width = min(len(picked), mostPoints)
	}
	for _, values := range picture.Channel {
		rows.Starts = append(rows.Starts, len(rows.Values))
		for i := range rows.Width {
			rows.Values = append(rows.Values, values[picked[i*len(picked)/rows.Width]])
		}
	}
	return rows
}

// graft trades all but a share of a picture's finest octave for that of like places in the samples.
func (m *matcher) graft(ctx context.Context, picture *raster.Planes, level int, keep float32) error {
	if level+1 == len(m.points) { // a tile so small that it has only one level
		return nil
	}
	return m.patches.Graft(ctx, picture, level, keep)
}

// step moves a picture that has the size of a level, in place.
func (m *matcher) step(ctx context.Context, picture *raster.Planes, level int) error {
	if _, err := m.patches.Step(ctx, picture, level); err != nil {
		return err
	}
	m.matchTexels(ctx, picture, level)
	return ctx.Err()
}

// matchTexels matches each area's texels along the axes of one random rotation.
func (m *matcher) matchTexels(ctx context.Context, picture *raster.Planes, level int) {
	n := len(picture.Channel)
	for i, a := range m.areas {
		own, targets := m.draw(picture, a.cover[level]), m.points[level][i]
		if own.Width == 0 || targets == nil {
			continue
		}
		directions, there, back := make([]float64, n*n), make([]float32, n*n), make([]float32, n*n)
		sliced.Directions(m.random, n, directions)
		for k, v := range directions {
			there[k], back[k%n*n+k/n] = float32(v), float32(v)
		}
		moves := make([]sliced.Moves, n)
		for d := range moves {
			moves[d].Fit(m.loss, histogram(there[d*n:][:n], points{own, 1}), histogram(there[d*n:][:n], targets...))
		}
		eachRow(ctx, picture, func(y int) { moveRow(rowOf(picture, y), a.cover[level].Row(0, y), there, moves, back) })
	}
}

func histogram(direction []float32, all ...points) *sliced.Histogram {
	parts := make([]sliced.Part, len(all))
	for i, p := range all {
		parts[i] = sliced.Part{Values: make([]float32, p.Width), Mass: p.share}
		kernel.Multiply(parts[i].Values, 0, direction, p.Rows)
	}
	h := new(sliced.Histogram)
	h.Set(parts...)
	return h
}

// moveRow rotates a row's texels, looks up their moves, and adds those, rotated back, where the row is covered. A texel on a
// border is a mixture, which neither side may take for one of its own.
func moveRow(row [][]float32, cover, there []float32, moves []sliced.Moves, back []float32) {
	width := len(cover)
	loan := raster.Borrow(2, len(row)*width)
	defer loan.Release()
	plain, rotated, starts := loan.Row[0], loan.Row[1], make([]int, len(row))
	for c, values := range row {
		starts[c] = c * width
		copy(plain[starts[c]:], values)
	}
	kernel.Multiply(rotated, width, there, kernel.Rows{Values: plain, Starts: starts, Width: width})
	for d := range moves {
		moves[d].Apply(rotated[starts[d]:][:width])
	}
	kernel.Multiply(plain, width, back, kernel.Rows{Values: rotated, Starts: starts, Width: width})
	for c, values := range row {
		for x, move := range plain[starts[c]:][:width] {
			values[x] += clamp(5*cover[x]-4, 0, 1) * move
		}
	}
}
