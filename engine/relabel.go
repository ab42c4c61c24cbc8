package engine

import (
	"slices"

	"monge/engine/label"
)

// Relabeled is a draft that gives the image's new regions the looks that their labels had, to show while they are fitted anew.
// It is nil if nothing has changed, if a region has had no look yet, or outside color mode.
func (r *Result) Relabeled(labels *label.Map) *Result {
	old, ok := r.outcome.(*colorOutcome)
	if !ok || labels == nil || old.image.labels == nil || !slices.Equal(labels.Keys, old.keys) {
		return nil
	}
	changed := false
	for plane := range labels.Rest() + 1 {
		if labels.Area(plane) > 0 && old.image.labels.Area(plane) == 0 {
			return nil
		}
		changed = changed || labels.Digest(plane) != old.image.labels.Digest(plane)
	}
	if !changed {
		return nil
	}
	outcome, draft := *old, *r
	outcome.image.labels, draft.outcome, draft.Draft = labels, &outcome, true
	return &draft
}
