package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"monge/engine/grade"
	"monge/engine/project"
)

// leastRest is the part of a reference that must be unlabeled for that rest to stand as an example.
// Less is what a mask's author missed.
const leastRest = 0.005

// region is one transfer: from parts of the references to some planes of the image's labels. Every mode pairs them this way.
type region struct {
	paired   bool   // whether it is a label that singles out a part of the image
	planes   []int  // the planes that get the transfer; the one after the last label's is the unlabeled rest
	measured part   // where the image is measured
	examples []part // at least one
	// Everywhere is set for labels that are measured in one place and applied everywhere, whose strengths then count for all.
	everywhere []project.Color
}

// regions pairs the image's labels with the references'. A plane that is in no region stays unchanged.
func (in *inputs) regions(ctx context.Context) (regions []region, notices []string, err error) {
	p, rest := in.project, len(in.project.Labels)
	var following, everywhere []int // the planes that have no transfer of their own, and those that give them one
	for plane, l := range p.Labels {
		if in.image.area(plane, p) == 0 || l.Action == project.ActionKeep {
			continue
		}
		examples, err := in.examples(ctx, plane)
		switch {
		case err != nil:
			return nil, nil, err
		case examples == nil:
			following = append(following, plane)
			notices = append(notices, fmt.Sprintf("The label %q has no partner in a reference, so it is treated as unlabeled.", l.Name))
		case l.Action == project.ActionEverywhere:
			everywhere = append(everywhere, plane)
		default:
			regions = append(regions, region{paired: in.image.area(plane, p) < 0.95, planes: []int{plane}, measured: in.image.part(plane), examples: examples})
		}
	}
	if in.image.area(rest, p) > 0 {
		following = append(following, rest)
	}
	if following == nil && everywhere == nil {
		return regions, notices, nil
	}
	last := region{planes: slices.Concat(everywhere, following), measured: in.image.part(following...)}
	if everywhere == nil {
		last.examples, err = in.restExamples(ctx)
	} else {
		last.measured = in.image.part(everywhere...)
		last.examples, err = in.examples(ctx, everywhere...)
		for _, plane := range everywhere {
			last.everywhere = append(last.everywhere, p.Labels[plane].Key)
		}
	}
	return append(regions, last), notices, err
}

// areaOf is the part of the image that a region covers.
func (in *inputs) areaOf(r region) (area float64) {
	for _, plane := range r.planes {
		area += in.image.area(plane, in.project)
	}
	return area
}

// part is some planes of the picture's labels, or all of a picture that has none.
func (in input) part(planes ...int) part {
	if in.labels == nil {
		return part{input: in}
	}
	return part{in, planes}
}

// examples are the references' visible parts in some labels' planes.
func (in *inputs) examples(ctx context.Context, planes ...int) ([]part, error) {
	var parts []part
	for _, reference := range in.references {
		if slices.ContainsFunc(planes, func(plane int) bool { return reference.area(plane, in.project) > 0 }) {
			parts = append(parts, reference.part(planes...))
		}
	}
	return visible(ctx, parts)
}

// restExamples are what is unlabeled in the references, or all of them if that is nothing.
func (in *inputs) restExamples(ctx context.Context) ([]part, error) {
	var rests, wholes []part
	for _, reference := range in.references {
		if rest := len(in.project.Labels); reference.area(rest, in.project) > leastRest {
			rests = append(rests, reference.part(rest))
		}
		wholes = append(wholes, part{input: reference})
	}
	for _, parts := range [][]part{rests, wholes} {
		if parts, err := visible(ctx, parts); parts != nil || err != nil {
			return parts, err
		}
	}
	if wholes == nil {
		return nil, errors.New("every reference has a weight of 0")
	}
	return nil, fmt.Errorf("%s has no visible pixels to follow", wholes[0].Path)
}

// visible leaves out the parts that are transparent or cropped away.
func visible(ctx context.Context, parts []part) ([]part, error) {
	var kept []part
	for _, p := range parts {
		colors, err := p.colors(ctx)
		if err != nil {
			return nil, err
		}
		if !colors.Empty() {
			kept = append(kept, p)
		}
	}
	return kept, nil
}

func (p part) region() grade.Region { return grade.Region{Picture: p.Working, Weight: p.weights()} }

func (p part) colors(ctx context.Context) (*grade.Colors, error) {
	return remember(ctx, p.cache, p.key(), func() (*grade.Colors, int, error) {
		return grade.Sample(p.region()), 8 * workingPixels, nil
	})
}

// strength is how much of a region's transfer one of its planes gets.
func (r region) strength(plane int, keys []project.Color, v view) float64 {
	strength := v.strength()
	if plane < len(keys) && !slices.Contains(r.everywhere, keys[plane]) {
		strength *= v.labelStrength(keys[plane])
	}
	if r.everywhere == nil {
		return strength
	}
	sum := 0.0
	for _, key := range r.everywhere {
		sum += v.labelStrength(key)
	}
	return strength * sum / float64(len(r.everywhere))
}

// planeStrengths has one for each label, and a last one for the rest.
func planeStrengths(regions []region, keys []project.Color, v view) []float32 {
	strengths := make([]float32, len(keys)+1)
	for _, r := range regions {
		for _, plane := range r.planes {
			strengths[plane] = float32(r.strength(plane, keys, v))
		}
	}
	return strengths
}
