package control

import (
	"image/color"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"monge/ui/theme"
)

// Style is how text is set.
type Style struct {
	Size  float32
	Color color.NRGBA
	Bold  bool
	Align fyne.TextAlign
}

// The styles.
var (
	Body    = Style{Size: theme.BodyText, Color: theme.Text}
	Strong  = Style{Size: theme.BodyText, Color: theme.Text, Bold: true}
	Caption = Style{Size: theme.SmallText, Color: theme.Muted}
	Title   = Style{Size: theme.TitleText, Color: theme.Text, Bold: true}
)

// In is the style in another color.
func (s Style) In(c color.NRGBA) Style {
	s.Color = c
	return s
}

// Aligned is the style with another alignment.
func (s Style) Aligned(align fyne.TextAlign) Style {
	s.Align = align
	return s
}

func (s Style) measure(text string) fyne.Size {
	return fyne.MeasureText(text, s.Size, fyne.TextStyle{Bold: s.Bold})
}

func (s Style) draw(line *canvas.Text, text string) {
	if line.Text != text || line.Color != s.Color || line.TextSize != s.Size {
		line.Text, line.Color, line.TextSize, line.TextStyle.Bold, line.Alignment = text, s.Color, s.Size, s.Bold, s.Align
		line.Refresh()
	}
}

// shorten replaces the middle of a text that is too wide, since file names differ at their ends.
func (s Style) shorten(text string, width float32) string {
	if s.measure(text).Width <= width+0.5 {
		return text
	}
	runes := []rune(text)
	keeping := func(n int) string { return string(runes[:n-n/3]) + "…" + string(runes[len(runes)-n/3:]) }
	return keeping(sort.Search(len(runes), func(n int) bool { return s.measure(keeping(n+1)).Width > width }))
}

// wrap breaks a text at spaces, and inside a word that is wider than a line.
func (s Style) wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for s.measure(paragraph).Width > width {
			runes := []rune(paragraph)
			line := string(runes[:max(1, sort.Search(len(runes), func(n int) bool { return s.measure(string(runes[:n+1])).Width > width }))])
			if space := strings.LastIndexByte(line, ' '); space > 0 {
				line = line[:space]
			}
			lines, paragraph = append(lines, line), strings.TrimLeft(paragraph[len(line):], " ")
		}
		lines = append(lines, paragraph)
	}
	return lines
}
