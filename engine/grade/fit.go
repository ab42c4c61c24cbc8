// Package grade gives one picture the colors of another.
//
// Fit matches weighted palettes, by a transport plan or by descent on a sliced loss, and fits a smooth Map to the match,
// within limits that keep gradients soft and detail intact. A Map is baked into a table for an RGB space, and Render
// applies tables to a picture without amplifying its noise. See docs/method-color.md.
package grade

import (
	"context"
	"errors"
	"math"
	"slices"

	"monge/engine/colorspace"
	"monge/engine/measure"
	"monge/engine/parallel"
	"monge/engine/sliced"
	"monge/engine/transport"
)

// usualStiffness weighs a map's roughness against its squared error, at a smoothness of 0.5.
const usualStiffness = 0.0003

var errUnstable = errors.New("the color map could not be fitted: its equations are singular")

// Example is a reference's colors with their weight among the references.
type Example struct {
	Colors *Colors
	Weight float64
}

// Problem is one transfer. No set of colors may be empty, and the weights are positive.
type Problem struct {
	Image      *Colors
	References []Example
	// Patch says that the colors are a small patch that stands for a whole picture, as a gray card does.
	Patch bool
	// Paired says that the user has matched these regions, which earns the map more freedom to follow the reference.
	Paired bool
}

// Settings steer a fit.
type Settings struct {
	Loss        sliced.Loss // to descend on; empty for a transport plan
	Colors      int         // in each palette
	Smoothness  float64     // from 0, the most faithful, to 1, the gentlest
	Proportions float64     // from 0 to 1: how strictly the reference's amount of each color is kept
	Pixels      bool        // whether the auxiliary measure is the image's pixels rather than a Gaussian mixture
	Solver      transport.Settings
	Draft       bool // whether to stop early, for a first look
}

// job is a fit under way.
type job struct {
	Problem
	Settings
	*fitter
	palette   *palette
	reference measure.Measure
	grain     float64
	progress  func(fraction float64, sofar func() *Map)
	report    Report
}

// Fit finds the map. It calls progress now and then, with a function that gives the map so far, or nil.
func Fit(ctx context.Context, problem Problem, settings Settings, progress func(fraction float64, sofar func() *Map)) (*Map, error) {
	bearable, err := bearableProportions(ctx, problem, settings)
	if err != nil {
		return nil, err
	}
	settings.Proportions *= bearable
	j, err := run(ctx, problem, settings, progress)
	if err != nil {
		return nil, err
	}
	j.report.Loosened = bearable < 1
	return j.result(), nil
}

func run(ctx context.Context, problem Problem, settings Settings, progress func(float64, func() *Map)) (*job, error) {
	j := &job{Problem: problem, Settings: settings, progress: progress, report: Report{SameScene: problem.Image.partners != nil}}
	if err := j.prepare(ctx); err != nil {
		return nil, err
	}
	if j.Loss == "" {
		return j, j.plan(ctx)
	}
	return j, j.descend(ctx)
}

func (j *job) prepare(ctx context.Context) error {
	var soft, fine pairs
	var centers *palette
	every := 1
	if j.Draft {
		every = 5
	}
	tasks := []func(){
		func() { j.palette = j.Image.palette(j.Colors); centers = newPalette(j.palette.Measure, colorBumps) },
		func() { j.reference = blend(j.References, j.Colors) },
		func() { soft, fine = j.Image.pairs(every) },
	}
	if err := parallel.Try(ctx, len(tasks), func(_, i int) error { tasks[i](); return nil }); err != nil {
		return err
	}
	j.reference = relax(j.reference, j.palette.Measure, j.Proportions)
	limits := newLimits(soft, j.palette.Measure, j.reference, j.Smoothness, j.Paired)
	stiffness := usualStiffness * math.Exp2(8*j.Smoothness-4)
	j.grain = max(1, math.Exp2(2-4*j.Smoothness))
	if j.report.SameScene {
		limits, stiffness, j.grain = looseLimits, stiffness/10, max(j.grain, sceneGrain)
	}
	colors, outside := j.palette.Measure, limits
	if j.Patch {
		colors, outside = withGamut(colors), looseLimits
	}
	var err error
	j.fitter, err = newFitter(newBasis(centers.Measure), colors, stiffness, limitedRows(limits, outside, soft, fine, centers.Measure)...)
	switch {
	case err != nil:
		return err
	case j.Patch:
		balance(j.targets, j.palette.Measure, j.reference)
	case j.report.SameScene:
		copy(j.targets, j.Image.partnersOf(j.palette))
	default:
		return nil
	}
	return j.settle(ctx, 10)
}

// blend joins the references' palettes.
func blend(references []Example, size int) measure.Measure {
	all, total := measure.Measure{Dim: 3}, 0.0
	for _, r := range references {
		total += r.Weight
	}
	for _, r := range references {
		p := r.Colors.palette(size)
		for i, mass := range p.Mass {
			all.Add(mass*r.Weight/total, p.Point(i)...)
		}
	}
	if all.Len() > size {
		return newPalette(all, size).Measure
	}
	return all
}

// current is the image's palette under the map so far.
func (j *job) current() measure.Measure {
	return measure.Measure{Dim: 3, Points: j.mapped().Points[:len(j.palette.Points)], Mass: j.palette.Mass}
}

// settle takes steps toward the targets.
func (j *job) settle(ctx context.Context, steps int) error {
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		j.step()
	}
	return nil
}

// result is the map so far.
func (j *job) result() *Map {
	m := &Map{Report: j.report, basis: j.basis, coefficients: slices.Clone(j.narrowed), reach: j.basis.reach(), grain: j.grain}
	if j.Patch || j.report.SameScene { // a correction holds for colors that the picture lacks, too
		m.reach = math.Inf(1)
	}
	for i, mass := range j.palette.Mass {
		m.Arrows = append(m.Arrows, Arrow{colorspace.Lab(j.palette.Point(i)), colorspace.Lab(j.targets[3*i:]), mass})
	}
	return m
}
