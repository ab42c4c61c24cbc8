package engine

import (
	"context"

	"monge/engine/grade"
	"monge/engine/project"
	"monge/engine/sliced"
	"monge/engine/transport"
)

// draftColors is the size of a draft's palettes.
const draftColors = 128

// fitSettings are the settings that a color map depends on, and no others, so that they can be a cache key.
type fitSettings struct {
	Color  project.ColorSettings
	Solver project.SolverSettings
	Seed   int
	Draft  bool
}

func fitSettingsOf(p project.Project) fitSettings {
	s := fitSettings{Color: p.Color, Seed: p.Common.Seed}
	s.Color.KeepBrightness = 0 // it only changes the table
	if p.Color.Method == project.MethodTransport {
		s.Solver = p.Solver
	}
	return s
}

// draft settings are quick whatever the solver's are.
func (s fitSettings) draft() fitSettings {
	s.Draft, s.Color.Colors, s.Solver = true, min(s.Color.Colors, draftColors), project.SolverSettings{Exact: true}
	return s
}

// TransportSettings translates a project's settings for the solver.
func TransportSettings(s project.SolverSettings, seed int) transport.Settings {
	return transport.Settings{Sigma: s.Sigma, K: s.K, Theta: s.Theta, Exact: s.Exact, Seed: uint64(seed)}
}

type fitKey struct {
	fitSettings
	image         partKey
	examples      uint64
	patch, paired bool
}

func (s fitSettings) key(r region) fitKey {
	var examples []any
	for _, example := range r.examples {
		key := example.key()
		examples = append(examples, key.picture, key.crop, key.planes, example.weight)
	}
	return fitKey{s, r.measured.key(), digestOf(examples), r.everywhere != nil, r.paired}
}

// fit gives a region's map, or nil if the image has no visible pixel there.
func (s fitSettings) fit(ctx context.Context, r region, progress func(float64, func() *grade.Map)) (*grade.Map, error) {
	return remember(ctx, r.measured.cache, s.key(r), func() (*grade.Map, int, error) {
		problem, err := problemOf(ctx, r)
		if err != nil || problem.Image.Empty() {
			return nil, 0, err
		}
		settings := grade.Settings{
			Colors: s.Color.Colors, Smoothness: s.Color.Smoothness, Proportions: s.Color.Proportions, Draft: s.Draft,
			Pixels: s.Solver.Auxiliary == project.AuxiliaryPixels, Solver: TransportSettings(s.Solver, s.Seed),
		}
		if s.Color.Method != project.MethodTransport {
			settings.Loss = sliced.Loss(s.Color.Method)
		}
		m, err := grade.Fit(ctx, problem, settings, progress)
		return m, 64 * (s.Color.Colors + 64), err
	})
}

func problemOf(ctx context.Context, r region) (problem grade.Problem, err error) {
	problem.Patch, problem.Paired = r.everywhere != nil, r.paired
	if scene, err := sharedScene(ctx, r); scene.Image != nil || err != nil {
		return scene, err
	}
	for _, example := range r.examples {
		colors, err := example.colors(ctx)
		if err != nil {
			return problem, err
		}
		problem.References = append(problem.References, grade.Example{Colors: colors, Weight: example.weight})
	}
	problem.Image, err = r.measured.colors(ctx)
	return problem, err
}

// sharedScene is the problem of two unlabeled shots of one scene, or else the zero value.
func sharedScene(ctx context.Context, r region) (grade.Problem, error) {
	if len(r.examples) > 1 || r.measured.planes != nil || r.examples[0].planes != nil {
		return grade.Problem{}, nil
	}
	return remember(ctx, r.measured.cache, [2]partKey{r.measured.key(), r.examples[0].key()}, func() (grade.Problem, int, error) {
		here, there := grade.Scene(r.measured.region(), r.examples[0].region())
		return grade.Problem{Image: here, References: []grade.Example{{Colors: there, Weight: 1}}}, 8 * workingPixels, nil
	})
}
