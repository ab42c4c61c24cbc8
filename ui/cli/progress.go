package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar with the time left. It draws only on a terminal, and vanishes when it is closed.
type progress struct{ bar *progressbar.ProgressBar }

const progressSteps = 1000

func (h Host) newProgress() progress {
	if file, ok := h.Stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return progress{}
	}
	return progress{progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(h.Stderr), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(true), progressbar.OptionSetWidth(30))}
}

// show sets the bar. A terminal that cannot be written to is no reason to stop the job.
func (p progress) show(stage string, fraction float64) {
	if p.bar != nil {
		p.bar.Describe(stage)
		_ = p.bar.Set(min(int(fraction*progressSteps), progressSteps-1))
	}
}

// clear makes room for a line of text. The bar comes back with the next show.
func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p progress) close() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
