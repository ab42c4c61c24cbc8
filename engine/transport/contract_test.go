package transport

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"monge/engine/measure"
)

func TestPlansDependOnTheSeedButNotOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, route := range []struct {
		Sampler
		Settings
	}{{nil, exact}, {nil, defaults}, {scene(2), defaults}} {
		p := scenes(1, 500)
		p.Auxiliary = route.Sampler
		runtime.GOMAXPROCS(1)
		one := solved(t, p, route.Settings)
		runtime.GOMAXPROCS(5)
		if !reflect.DeepEqual(one, solved(t, p, route.Settings)) {
			t.Errorf("%+v differs on five cores", route.Settings)
		}
		if route.Seed++; !route.Exact && solved(t, p, route.Settings).MassError == one.MassError {
			t.Error("another seed drew the same samples")
		}
	}
}

// countdown is a context that is canceled once it has been asked a number of times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationAtAnyPointIsAnError(t *testing.T) {
	p := scenes(1, 24)
	sampledProblem := Problem{p.Source, p.Target, scene(2)}
	for p, settings := range map[*Problem][]Settings{&p: {exact, defaults, {Sigma: 30}}, &sampledProblem: {defaults}} {
		for _, s := range settings {
			for checks := int64(0); ; checks++ {
				ctx := &countdown{Context: t.Context()}
				ctx.left.Store(checks)
				plan, err := Solve(ctx, *p, s)
				if ctx.left.Load() >= 0 && checks > 0 {
					break
				}
				if plan != nil || !errors.Is(err, context.Canceled) {
					t.Fatalf("%+v, canceled at check %d: got %v", s, checks, err)
				}
			}
		}
	}
}

func TestBadProblemsNameTheRow(t *testing.T) {
	for want, spoil := range map[string]func(*Problem, *Settings){
		"source: row 3: a coordinate":   func(p *Problem, _ *Settings) { p.Source.Point(2)[1] = math.NaN() },
		"target: row 5: a mass":         func(p *Problem, _ *Settings) { p.Target.Mass[4] = -1 },
		"target: every mass is 0":       func(p *Problem, _ *Settings) { clear(p.Target.Mass) },
		"source: there are no points":   func(p *Problem, _ *Settings) { p.Source = measure.Measure{} },
		"but row 1 of the target has 2": func(p *Problem, _ *Settings) { p.Target = gaussian(seeded(1), 5, 2) },
		"σ must be":                     func(_ *Problem, s *Settings) { s.Sigma = math.NaN() },
		"not finite":                    func(p *Problem, _ *Settings) { p.Auxiliary = func(_ *rand.Rand, x []float64) { x[0] = math.NaN() } },
	} {
		p, settings := scenes(1, 10), defaults
		spoil(&p, &settings)
		if _, err := Solve(t.Context(), p, settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
