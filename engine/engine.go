// Package engine turns a project into a result, and a result into pictures and files.
//
// Solving is slow and cached; rendering is quick. The window and the commands both go through here, so they agree.
package engine

import (
	"context"
	"errors"
	"fmt"

	"monge/engine/project"
)

// The errors of a project that is not ready to be solved.
var (
	ErrNoImage     = errors.New("there is no image to change")
	ErrNoReference = errors.New("there is no reference to follow")
)

// Engine solves projects and remembers the pieces, so that an edit costs only what it changed. It is safe for concurrent use.
type Engine struct {
	images, references *cache // what is derived from each side; one cache, but for ForOneImage
}

// New makes an engine that remembers nothing yet.
func New() *Engine {
	c := new(cache)
	return &Engine{images: c, references: c}
}

// ForOneImage is an engine that shares e's references, while what it learns of an image goes away with it.
// One for each image of a shoot keeps memory bounded.
func (e *Engine) ForOneImage() *Engine { return &Engine{images: new(cache), references: e.references} }

// Progress is news from a running solve.
type Progress struct {
	Stage    string  // what is going on, such as "Matching colors"
	Fraction float64 // of the whole solve
	Draft    *Result // a rough answer to show meanwhile, or nil
}

// listener receives a solve's progress, one call at a time.
type listener struct {
	report func(Progress)
	drafts bool // whether drafts are worth making
}

// Solve finds the result for the project's current image, and streams drafts on the way, coarse first.
// The result depends on the project alone, not on what was solved before.
func (e *Engine) Solve(ctx context.Context, p project.Project, report func(Progress)) (*Result, error) {
	result, err := e.solve(ctx, p, report, true)
	if err == nil { // one that was canceled may not have come to all that it wants
		e.images.nextRound()
	}
	return result, err
}

// Finish is Solve without the drafts, for when nobody is looking.
func (e *Engine) Finish(ctx context.Context, p project.Project, report func(Progress)) (*Result, error) {
	return e.solve(ctx, p, report, false)
}

func (e *Engine) solve(ctx context.Context, p project.Project, report func(Progress), drafts bool) (*Result, error) {
	if p.Current >= len(p.Images) {
		return nil, ErrNoImage
	}
	l := listener{report, drafts}
	if report == nil {
		l = listener{report: func(Progress) {}}
	}
	switch p.Mode {
	case project.ModeColor:
		if p.UsesLook() {
			return e.solveLook(ctx, p)
		}
		if p.FitsOnce() && len(p.Images) > 1 {
			return e.solveShared(ctx, p, l)
		}
		return e.solveColor(ctx, p, l)
	case project.ModeTexture:
		return e.solveTexture(ctx, p, l)
	case project.ModeMaterial:
		return e.solveMaterial(ctx, p, l)
	default:
		return nil, fmt.Errorf("there is no mode %q", p.Mode)
	}
}
