package control

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"monge/resources"
	"monge/ui/theme"
)

var (
	percent = Scale{Max: 1, Default: 0.5, Percent: true}
	scales  = []Scale{percent, {Max: 10}, {Max: 9999, Whole: true}, {Min: 0.01, Max: 100, Log: true}, {Min: 16, Max: 16384, Log: true, Whole: true}}
)

func TestScalesReachBothEndsInOrderAndReadWhatTheyWrite(t *testing.T) {
	for _, s := range scales {
		if s.value(-0.1) != s.Min || s.value(0) != s.Min || s.value(1) != s.Max || s.step(s.Min, 1) <= s.Min || s.step(s.Max, -1) >= s.Max {
			t.Errorf("%+v spans %v to %v", s, s.value(0), s.value(1))
		}
		for i := range 250 {
			value := s.value(float64(i) / 250)
			read, ok := s.parse(s.format(value))
			if !ok || max(read-value, value-read) > 1e-12 || len(s.format(value)) > 5 || value > s.value(float64(i+1)/250) {
				t.Fatalf("%+v writes %v as %q and reads %v", s, value, s.format(value), read)
			}
		}
	}
}

func TestASliderReportsTheUserAndNotItsSetter(t *testing.T) {
	var calls []float64
	const settled = -1
	s := NewSlider("Amount", "", percent, func(value float64) { calls = append(calls, value) })
	s.OnSettle = func() { calls = append(calls, settled) }
	test.NewTempWindow(t, s.Container).Resize(fyne.NewSize(300, 100))
	s.SetValue(0.1)
	at := func(value float64) fyne.PointEvent {
		return fyne.PointEvent{Position: fyne.NewPos(s.track.knobAt(value), 5)}
	}
	s.track.MouseDown(&desktop.MouseEvent{PointEvent: at(0.11), Button: desktop.MouseButtonPrimary}) // on the knob, off its center
	s.track.Dragged(&fyne.DragEvent{PointEvent: at(0.31)})
	s.track.MouseUp(nil)
	s.track.DragEnd()
	for _, typed := range []struct {
		text string
		key  fyne.KeyName
	}{{"12,5", fyne.KeyReturn}, {"40", fyne.KeyEscape}, {"900", fyne.KeyReturn}, {"-.-", fyne.KeyReturn}} {
		test.Tap(s.field)
		test.Type(s.field, typed.text)
		s.field.TypedKey(&fyne.KeyEvent{Name: typed.key})
	}
	test.Tap(s.reset)
	if want := []float64{0.3, settled, 0.125, settled, 1, settled, 0.5, settled}; !slices.Equal(calls, want) {
		t.Errorf("calls %v, want %v", calls, want)
	}
}

func TestLongTextStaysWithinItsWidth(t *testing.T) {
	text := "cannot read /a/" + strings.Repeat("très-long", 20) + ".jpg: it is no picture"
	for _, width := range []float32{30, 100, 333} {
		lines := Body.wrap(text, width)
		for _, line := range append(lines, Body.shorten(text, width)) {
			if Body.measure(line).Width > width {
				t.Errorf("%q is wider than %v", line, width)
			}
		}
		if bare := strings.NewReplacer(" ", "").Replace; bare(strings.Join(lines, "")) != bare(text) {
			t.Errorf("wrapping gives %q", lines)
		}
	}
}

func TestEveryIconCoversAsMuchOnADenseScreen(t *testing.T) {
	files, _ := resources.Icons.ReadDir("icons")
	for _, file := range files {
		var cover [2]float64
		for i, pixels := range []int{18, 54} {
			icon := theme.DrawIcon(strings.TrimSuffix(file.Name(), ".svg"), theme.White, theme.IconSize, pixels)
			for at := range pixels * pixels {
				_, _, _, alpha := icon.At(at%pixels, at/pixels).RGBA()
				cover[i] += float64(alpha) / float64(0xffff*pixels*pixels)
			}
		}
		if cover[0] < 0.02 || cover[1] < 0.75*cover[0] || cover[1] > 1.25*cover[0] {
			t.Errorf("%s covers %.3f", file.Name(), cover)
		}
	}
}
