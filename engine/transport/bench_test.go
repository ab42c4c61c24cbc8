package transport

import (
	"fmt"
	"testing"
)

func BenchmarkPlan(b *testing.B) {
	for _, n := range []int{256, 1024, 4096, 16384, 65536} {
		p := scenes(1, n)
		for _, settings := range []Settings{defaults, exact} {
			b.Run(fmt.Sprintf("points=%d/exact=%t", n, settings.Exact), func(b *testing.B) {
				for b.Loop() {
					if _, err := Solve(b.Context(), p, settings); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkPlanSettings changes one setting at a time, and reports means over eight pairs of 1,024 points.
func BenchmarkPlanSettings(b *testing.B) {
	const pairs = 8
	var problems [pairs]Problem
	var optima [pairs]float64
	for k := range problems {
		problems[k] = scenes(uint64(k), 1024)
		optima[k] = solved(b, problems[k], exact).Cost
	}
	run := func(name string, settings Settings, pixels bool) {
		b.Run(name, func(b *testing.B) {
			var excess, gap, massError float64
			for b.Loop() {
				excess, gap, massError = 0, 0, 0
				for k, p := range problems {
					if pixels {
						p.Auxiliary = scene(2 * uint64(k))
					}
					plan, err := Solve(b.Context(), p, settings)
					if err != nil {
						b.Fatal(err)
					}
					excess, gap, massError = excess+plan.Cost/optima[k]-1, gap+plan.Gap(), massError+plan.MassError
				}
			}
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N)/pairs, "ms/plan")
			b.ReportMetric(1e6*excess/pairs, "ppm-excess")
			b.ReportMetric(1e6*gap/pairs, "ppm-gap")
			b.ReportMetric(massError/pairs, "mass-error")
		})
	}
	run("defaults", defaults, false)
	run("pixels", defaults, true)
	run("exact", exact, false)
	for _, sigma := range []float64{0.01, 0.1, 5, 100} {
		run(fmt.Sprintf("sigma=%g", sigma), Settings{Sigma: sigma, K: defaults.K, Seed: 1}, false)
	}
	for _, k := range []int{0, 2, 4, 16} {
		run(fmt.Sprintf("k=%d", k), Settings{Sigma: defaults.Sigma, K: k, Seed: 1}, false)
	}
	for _, theta := range []float64{2, 0.3, 0.1} {
		run(fmt.Sprintf("theta=%g", theta), Settings{Sigma: defaults.Sigma, K: defaults.K, Theta: theta, Seed: 1}, false)
	}
}
