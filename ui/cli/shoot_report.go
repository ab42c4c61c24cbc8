package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"monge/engine/safefile"
	"monge/engine/shoot"
)

// shootReport is what a shoot prints for --json, even if it was interrupted.
type shootReport struct {
	Folder  string        `json:"folder"`
	Images  []imageReport `json:"images"`
	Written int           `json:"written"`
	Skipped int           `json:"skipped"`
	Failed  int           `json:"failed"`
	LUTs    []string      `json:"luts,omitempty"`
	Notices []string      `json:"notices,omitempty"`
	Seconds float64       `json:"seconds"`
}

type imageReport struct {
	shoot.Item
	Status  shoot.Status `json:"status"`
	Error   string       `json:"error,omitempty"`
	Notices []string     `json:"notices,omitempty"`
}

// tellOutcome prints as the shoot goes on, so that a script can start on each file that is done.
func (h Host) tellOutcome(o shoot.Outcome) {
	for _, notice := range o.Notices {
		h.tell(filepath.Base(o.Image) + ": " + notice)
	}
	if o.Err != nil {
		h.tell(o.Err.Error())
	} else {
		_, _ = fmt.Fprintln(h.Stdout, o.Output) // a reader that has gone is no reason to stop the shoot
	}
}

func (r *shootReport) count(outcomes []shoot.Outcome) {
	counts := map[shoot.Status]int{}
	for _, o := range outcomes {
		image := imageReport{Item: o.Item, Status: o.Status, Notices: o.Notices}
		if o.Err != nil {
			image.Error = o.Err.Error()
		}
		r.Images = append(r.Images, image)
		counts[o.Status]++
	}
	r.Written, r.Skipped, r.Failed = counts[shoot.Written], counts[shoot.Skipped], counts[shoot.Failed]
}

func (r *shootReport) print(host Host, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(host.Stdout).Encode(r)
	}
	if r.Skipped > 0 {
		host.tell(fmt.Sprintf("%d of %d results were up to date", r.Skipped, len(r.Images)))
	}
	for _, path := range r.LUTs {
		if _, err := fmt.Fprintln(host.Stdout, path); err != nil {
			return err
		}
	}
	return nil
}

// failure is nil if no image failed.
func (r *shootReport) failure(outcomes []shoot.Outcome) error {
	switch {
	case r.Failed == 0:
		return nil
	case slices.ContainsFunc(outcomes, func(o shoot.Outcome) bool { return errors.Is(o.Err, safefile.ErrExists) }):
		return fmt.Errorf("%d of %d images failed; --resume skips the results that are up to date, and --overwrite replaces the others", r.Failed, len(outcomes))
	}
	return fmt.Errorf("%d of %d images failed", r.Failed, len(outcomes))
}
