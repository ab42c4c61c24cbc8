package simplex

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// problem is a random transportation problem on all arcs, with a feasible start.
type problem struct {
	supply, demand []int64
	arcs           []Arc // by source, then target
	start          []Flow
}

// newProblem draws costs and amounts below the given bounds. Small bounds give ties and degenerate pivots.
func newProblem(random *rand.Rand, sources, targets int, costs, amounts int64) problem {
	p := problem{supply: make([]int64, sources), demand: make([]int64, targets)}
	for k := range sources * targets {
		p.arcs = append(p.arcs, Arc{int32(k / targets), int32(k % targets), random.Int64N(2*costs) - costs})
	}
	for i, j := 0, 0; ; { // a staircase, in which a diagonal step starts a new tree
		amount := 1 + random.Int64N(amounts)
		p.start = append(p.start, Flow{p.arcs[i*targets+j], amount})
		p.supply[i] += amount
		p.demand[j] += amount
		if i == sources-1 && j == targets-1 {
			return p
		}
		for step := [2]int{i, j}; step == [2]int{i, j}; {
			i, j = min(i+random.IntN(2), sources-1), min(j+random.IntN(2), targets-1)
		}
	}
}

func (p problem) solver() *Solver { return New(len(p.supply), len(p.demand), p.start) }

// certify checks the three conditions that prove a flow optimal on some arcs.
func (p problem) certify(t *testing.T, s *Solver, offered []Arc) {
	t.Helper()
	u, v := s.Duals()
	sent, taken := make([]int64, len(u)), make([]int64, len(v))
	for _, f := range s.Flows() {
		sent[f.Source] += f.Amount
		taken[f.Target] += f.Amount
		if f.Arc != p.arcs[int(f.Source)*len(v)+int(f.Target)] || u[f.Source]+v[f.Target] != f.Cost {
			t.Fatalf("flow %+v is not on a tight arc", f)
		}
	}
	if !slices.Equal(sent, p.supply) || !slices.Equal(taken, p.demand) {
		t.Fatal("the flow is not feasible")
	}
	for _, a := range offered {
		if u[a.Source]+v[a.Target] > a.Cost {
			t.Fatalf("the duals violate %+v", a)
		}
	}
	for k, n := range s.nodes[:s.root()] {
		if n.flow == 0 && int32(k) >= s.sources {
			t.Fatalf("an empty arc points down to node %d, so pivots could cycle", k)
		}
	}
}

func TestSolveIsOptimalAfterEachOfferOfArcs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		size := []int{3, 12, 120}[trial/100]
		sources, targets := 1+random.IntN(size), 1+random.IntN(size)
		costs := []int64{1, 5, 1000, MaxCost(sources, targets)}[random.IntN(4)]
		p := newProblem(random, sources, targets, costs, []int64{1, 3, 1 << 50}[random.IntN(3)])
		s, arcs := p.solver(), slices.Clone(p.arcs)
		random.Shuffle(len(arcs), func(a, b int) { arcs[a], arcs[b] = arcs[b], arcs[a] })
		offered := 0
		for _, end := range []int{0, len(arcs) / 8, len(arcs)} {
			if err := s.Solve(t.Context(), arcs[offered:end]); err != nil {
				t.Fatal(err)
			}
			offered = end
			p.certify(t, s, arcs[:offered])
		}
	}
}

func TestSolveResumesAfterCancellation(t *testing.T) {
	p := newProblem(rand.New(rand.NewPCG(3, 4)), 50, 60, 1000, 10)
	s := p.solver()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.Solve(ctx, p.arcs); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if err := s.Solve(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	p.certify(t, s, p.arcs)
}
