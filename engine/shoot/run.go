package shoot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"monge/engine"
	"monge/engine/imageio"
	"monge/engine/parallel"
	"monge/engine/project"
	"monge/engine/safefile"
)

// Options are the choices of a run that are no part of the project.
type Options struct {
	Overwrite bool
	Resume    bool // whether to skip the outputs that an earlier run made from the same inputs and settings
	// Progress and Finished may be nil. They are called one at a time.
	Progress func(finished int, fraction float64)
	Finished func(Outcome)
}

// Status is what became of an image.
type Status string

// The statuses. An image is pending if the run was canceled before it was finished.
const (
	Pending Status = "pending"
	Written Status = "written"
	Skipped Status = "skipped"
	Failed  Status = "failed"
)

// Outcome is the end of one item.
type Outcome struct {
	Item
	Status  Status
	Notices []string
	Err     error // if it failed
}

// mostAtOnce bounds the images in memory. Each uses every core for most of its time, so more would gain little.
const mostAtOnce = 6

type run struct {
	*Plan
	Options
	engine  *engine.Engine
	digests map[string]string // of the files that all images share
	// fitted are the looks of the one image, if all get those: with its labels, and without for images that have none.
	fitted map[bool]func() (*engine.Result, error)

	mutex     sync.Mutex
	fractions []float64
	sum       float64
	finished  int
}

// Run makes the outputs, and returns an outcome for each item. An image that fails does not stop the others.
// The error is a cancellation, or a fault that concerns them all, in which case there are no outcomes.
func (plan *Plan) Run(ctx context.Context, e *engine.Engine, options Options) ([]Outcome, error) {
	r := &run{Plan: plan, Options: options, engine: e, fractions: make([]float64, len(plan.Items))}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(plan.Items))
	var group errgroup.Group
	group.SetLimit(min(parallel.Workers(), mostAtOnce))
	for i, item := range plan.Items {
		outcomes[i] = Outcome{Item: item, Status: Pending}
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			status, notices, err := r.make(ctx, item, func(fraction float64) { r.advance(i, fraction, nil) })
			if err != nil && ctx.Err() != nil {
				return ctx.Err()
			}
			outcomes[i] = Outcome{item, status, notices, err}
			r.advance(i, 1, &outcomes[i])
			return nil
		})
	}
	return outcomes, group.Wait()
}

// prepare does once what all the images need, so that a fault there is reported once.
func (r *run) prepare(ctx context.Context) error {
	if err := r.engine.CheckReferences(ctx, r.project); err != nil {
		return err
	}
	shared := r.project
	shared.Images = nil
	if r.project.FitsOnce() {
		key, unlabeled := r.project.ForLook(true), r.project.ForLook(false)
		e := r.engine.ForOneImage()
		r.fitted = map[bool]func() (*engine.Result, error){
			true:  sync.OnceValues(func() (*engine.Result, error) { return e.Finish(ctx, key, nil) }),
			false: sync.OnceValues(func() (*engine.Result, error) { return e.Finish(ctx, unlabeled, nil) }),
		}
		if _, err := r.fitted[key.Images[0].Labeled()](); err != nil {
			return err
		}
		shared.Images = key.Images
	}
	r.digests = map[string]string{}
	for _, file := range shared.Files() {
		r.digests[file.Path], _ = imageio.Digest(file.Path) // one that cannot be read is not in use
	}
	if err := os.MkdirAll(r.folder, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", r.folder, errors.Unwrap(err))
	}
	return safefile.Check(filepath.Join(r.folder, journalName), true)
}

// alone is the project of one image.
func (r *run) alone(index int) project.Project {
	p := r.project
	p.Images, p.Current = p.Images[index:index+1:index+1], 0
	return p
}

func (r *run) make(ctx context.Context, item Item, progress func(float64)) (Status, []string, error) {
	if item.refusal != nil {
		return Failed, nil, item.refusal
	}
	p, name := r.alone(item.index), filepath.Base(item.Output)
	recipe, err := r.recipe(p)
	if err != nil {
		return Failed, nil, err
	}
	if r.Resume && r.journal.madeFrom(name, recipe) {
		return Skipped, nil, nil
	}
	if err := imageio.Check(item.Output, r.Overwrite); err != nil {
		return Failed, nil, err
	}
	const solving = 0.5 // of the time
	result, err := r.solve(ctx, p, func(at engine.Progress) { progress(solving * at.Fraction) })
	if err != nil {
		return Failed, nil, err
	}
	notices, err := engine.Export(ctx, result, p, item.Output, engine.ExportOptions{
		Overwrite: r.Overwrite, Progress: func(fraction float64) { progress(solving + (1-solving)*fraction) },
	})
	if err != nil {
		return Failed, nil, err
	}
	if err := r.journal.record(name, recipe); err != nil {
		notices = append(notices, fmt.Sprintf("A later run cannot skip this image: %v.", err))
	}
	return Written, slices.Concat(result.Notices, notices), nil
}

func (r *run) recipe(p project.Project) (string, error) {
	if r.project.FitsOnce() {
		p.Images = append(p.Images, r.project.Images[r.project.LookImage()])
	}
	return recipeOf(p, func(path string) (string, error) {
		if digest, ok := r.digests[path]; ok {
			return digest, nil
		}
		return imageio.Digest(path)
	})
}

func (r *run) solve(ctx context.Context, p project.Project, report func(engine.Progress)) (*engine.Result, error) {
	e := r.engine.ForOneImage()
	if !r.project.FitsOnce() {
		return e.Finish(ctx, p, report)
	}
	fitted, err := r.fitted[p.Images[0].Labeled()]()
	if err != nil {
		return nil, err
	}
	return e.Carry(ctx, fitted, p)
}

// advance reports an item's progress and, with an outcome, its end.
func (r *run) advance(i int, fraction float64, outcome *Outcome) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.sum, r.fractions[i] = r.sum+fraction-r.fractions[i], fraction
	if outcome != nil {
		if r.finished++; r.Finished != nil {
			r.Finished(*outcome)
		}
	}
	if r.Progress != nil {
		r.Progress(r.finished, r.sum/float64(len(r.Items)))
	}
}
