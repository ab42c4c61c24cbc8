package panel

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"monge/ui/control"
	"monge/ui/editor"
	"monge/ui/theme"
)

// StatusLine says what the engine is doing or has found, and shows the running exports.
func StatusLine(e *editor.Editor) Part {
	text := control.NewElasticText("", control.Caption)
	bar := control.NewProgress()
	stop := control.NewIconButton("close", "Stop solving (Escape)", e.StopPreview)
	resume := control.NewButton("Resume", control.Quiet, e.ResumePreview)
	solving := control.Row(4, bar, stop)
	notes := control.NewButton("", control.Quiet, func() {
		for _, notice := range e.Status().Result.Notices {
			e.OnMessage(editor.Message{Level: editor.Notice, Text: notice})
		}
	})
	notes.SetIcon("warning")
	jobs := List(theme.Gap, func() int { return min(1, len(e.Jobs())) }, func(int) (Part, func()) { return oldestJob(e), nil })
	line := control.Row(theme.Gap, control.Grow(text), notes, resume, solving, jobs.CanvasObject)
	return Part{control.Column(0, control.Rule(), control.Sized(0, theme.ControlHeight, control.Inset(theme.Margin, 0, line))), func() {
		status := e.Status()
		words, ink := statusWords(e, status)
		text.SetText(words)
		text.SetColor(ink)
		bar.SetFraction(status.Pace.Fraction)
		control.Show(solving, status.Solving)
		control.Show(resume, status.Stopped)
		control.Show(notes, status.Result != nil && len(status.Result.Notices) > 0)
		if notes.Visible() {
			notes.SetTitle(Count(len(status.Result.Notices), "notice"))
			notes.Hint = strings.Join(status.Result.Notices, "\n")
		}
		jobs.Sync()
	}}
}

func statusWords(e *editor.Editor, status editor.Status) (string, color.NRGBA) {
	switch p := e.Project(); {
	case e.Adding() || e.Loading():
		return "Opening…", theme.Muted
	case len(e.Troubles()) > 0:
		return "Waiting for a file that has moved or changed.", theme.Warning
	case len(p.Images) == 0:
		return "Drop an image to begin.", theme.Muted
	case !editor.Complete(p):
		return "Now drop a reference: the picture whose look you want.", theme.Muted
	case status.Err != nil:
		return "There is no result.", theme.Warning
	case status.Stopped:
		return "Stopped before the result was final.", theme.Warning
	case status.Solving || status.Result == nil:
		return withTimeLeft(capitalized(cmp.Or(status.Pace.Stage, "solving")), status.Pace), theme.Muted
	case status.Result.Summary == "":
		return "Solved in " + duration(status.Took), theme.Muted
	}
	return "Solved in " + duration(status.Took) + " · " + status.Result.Summary, theme.Muted
}

func oldestJob(e *editor.Editor) Part {
	text, bar := control.NewElasticText("", control.Caption.In(theme.Text).Aligned(fyne.TextAlignTrailing)), control.NewProgress()
	cancel := control.NewButton("Cancel", control.Quiet, func() { e.Jobs()[0].Cancel() })
	return Part{control.Row(theme.Gap, control.Sized(320, 0, text), bar, cancel), func() {
		job := e.Jobs()[0]
		title := job.Title
		if waiting := len(e.Jobs()) - 1; waiting > 0 {
			title += fmt.Sprintf(" and %d more", waiting)
		}
		text.SetText(withTimeLeft(title, job.Pace))
		bar.SetFraction(job.Pace.Fraction)
	}}
}

func withTimeLeft(text string, pace editor.Pace) string {
	switch left := pace.Left(); {
	case left >= 90*time.Second:
		return fmt.Sprintf("%s · about %.0f min left", text, left.Minutes())
	case left >= time.Second:
		return fmt.Sprintf("%s · about %.0f s left", text, left.Seconds())
	}
	return text + "…"
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", max(1, d.Milliseconds()))
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// Count is a number with its noun, such as "3 images".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// capitalized leaves alone a text that starts with a file's name.
func capitalized(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if text == "" || strings.ContainsAny(word, `./\`) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence gives an error's text a capital and a period.
func Sentence(text string) string { return strings.TrimSuffix(capitalized(text), ".") + "." }
