package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"monge/engine"
	"monge/engine/measure"
	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/safefile"
	"monge/engine/transport"
)

type planCommand struct {
	Source                 string `arg:"" type:"path" help:"A CSV file with a point a row. Under a header, a column named mass holds weights."`
	Target                 string `arg:"" type:"path" help:"The same, for where the mass must go."`
	Out                    string `short:"o" type:"path" placeholder:"FILE" help:"Write the plan as i,j,mass rows. Points are counted from 0."`
	project.SolverSettings `embed:""`
	project.CommonSettings `embed:""`
	Write                  writeFlags `embed:""`
}

// planReport is what the command prints.
type planReport struct {
	Cost       float64 `json:"cost"`
	LowerBound float64 `json:"lower_bound"`
	MassError  float64 `json:"mass_error"`
	Converged  bool    `json:"converged"`
	Arcs       int     `json:"arcs"`
}

func (c *planCommand) Validate() error {
	if c.Auxiliary == project.AuxiliaryPixels {
		return errors.New("--auxiliary pixels draws samples from a photo, and plan has only points; use mixture")
	}
	return project.Check(&c.SolverSettings, &c.CommonSettings)
}

func (c *planCommand) Run(ctx context.Context, host Host) error {
	if c.Out != "" {
		if err := safefile.Check(c.Out, c.Write.Overwrite); err != nil {
			return err
		}
	}
	problem, err := c.read()
	if err != nil {
		return err
	}
	bar := host.newProgress()
	settings := engine.TransportSettings(c.SolverSettings, c.Seed)
	settings.Progress = func(fraction float64) { bar.show("Solving", fraction) }
	plan, err := transport.Solve(ctx, problem, settings)
	bar.close()
	if err != nil {
		return err
	}
	if c.Out != "" {
		if err := safefile.Write(c.Out, c.Write.Overwrite, func(w io.Writer) error { return writeArcs(w, plan.Arcs) }); err != nil {
			return err
		}
	}
	return c.print(host, problem, plan)
}

func (c *planCommand) read() (transport.Problem, error) {
	var tables [2]measure.Table
	var errs [2]error
	parallel.For(2, func(_, k int) { tables[k], errs[k] = readPoints([]string{c.Source, c.Target}[k]) })
	if err := cmp.Or(errs[:]...); err != nil {
		return transport.Problem{}, err
	}
	if err := tables[0].Align(&tables[1]); err != nil {
		return transport.Problem{}, fmt.Errorf("%s: %w", c.Target, err)
	}
	return transport.Problem{Source: tables[0].Measure, Target: tables[1].Measure}, nil
}

func readPoints(path string) (measure.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return measure.Table{}, err
	}
	table, err := measure.ReadCSV(file)
	if err := cmp.Or(err, file.Close()); err != nil {
		return table, fmt.Errorf("%s: %w", path, err)
	}
	return table, nil
}

func writeArcs(w io.Writer, arcs []transport.Arc) error {
	rows := [][]string{{"i", "j", "mass"}}
	for _, arc := range arcs {
		rows = append(rows, []string{strconv.Itoa(arc.I), strconv.Itoa(arc.J), strconv.FormatFloat(arc.Mass, 'g', -1, 64)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (c *planCommand) print(host Host, problem transport.Problem, plan *transport.Plan) error {
	if c.Write.JSON {
		return json.NewEncoder(host.Stdout).Encode(planReport{plan.Cost, plan.LowerBound, plan.MassError, plan.Converged, len(plan.Arcs)})
	}
	if !plan.Converged {
		host.tell("SDOT ran out of steps before it reached θ. The plan is feasible and its bound holds; a wider --sigma helps, and --exact needs no SDOT")
	}
	_, err := fmt.Fprintf(host.Stdout, "points       %d and %d, of dimension %d\ncost         %.12g\nlower bound  %.12g (within %.2g%% of optimal)\nmass error   %.3g\narcs         %d\n",
		problem.Source.Len(), problem.Target.Len(), problem.Source.Dim, plan.Cost, plan.LowerBound, 100*plan.Gap(), plan.MassError, len(plan.Arcs))
	return err
}
