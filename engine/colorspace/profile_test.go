package colorspace

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func proPhoto(t testing.TB) *Space {
	primaries := Primaries{{0.7347, 0.2653}, {0.1596, 0.8404}, {0.0366, 0.0001}, {0.3457, 0.3585}}
	space, err := FromPrimaries("ProPhoto", primaries, Formula{1.8, 1, 0, 1.0 / 16, 1.0 / 32}.Curve())
	if err != nil {
		t.Fatal(err)
	}
	return space
}

// tableProfile describes a device by a 16-bit table of Lab, as printers' and scanners' profiles do.
func tableProfile(model string, channels int, lab func(color []float64) Lab) []byte {
	const nodes = 9
	table := appendFixed(append(tagStart("mft2"), byte(channels), 3, nodes, 0), 1, 0, 0, 0, 1, 0, 0, 0, 1)
	line := []byte{0, 0, 0xff, 0xff}
	table = append(append(table, 0, 2, 0, 2), bytes.Repeat(line, channels)...)
	for i := range int(math.Pow(nodes, float64(channels))) {
		color := make([]float64, channels)
		for c := channels - 1; c >= 0; c, i = c-1, i/nodes {
			color[c] = float64(i%nodes) / (nodes - 1)
		}
		v := lab(color)
		for _, code := range []float64{v[0] * 652.8, (v[1] + 128) * 256, (v[2] + 128) * 256} {
			table = binary.BigEndian.AppendUint16(table, uint16(code+0.5))
		}
	}
	table = append(table, bytes.Repeat(line, 3)...)
	header := slices.Clone(SRGB().ICC()[:128])
	copy(header[8:], "\x02\x10\x00\x00scnr"+model+"Lab ")
	profile := append(appendWords(append(appendWords(header, 1), "A2B0"...), 144, len(table)), table...)
	binary.BigEndian.PutUint32(profile, uint32(len(profile)))
	return profile
}

func pressProfile() []byte {
	return tableProfile("CMYK", 4, func(ink []float64) Lab {
		paper := 1 - ink[3]
		return Lab{100 * paper * (1 - 0.3*ink[0]) * (1 - 0.4*ink[1]), 40 * paper * (ink[1] - ink[0]), 40 * paper * (ink[2] - ink[0])}
	})
}

// throughLittleCMS converts colors in [0, 1] between two profiles, with relative intent and black point compensation.
func throughLittleCMS(t *testing.T, from, to []byte, colors [][]float32) [][3]float32 {
	if _, err := exec.LookPath("transicc"); err != nil {
		t.Skip("transicc, of Little CMS, is not installed")
	}
	in, out := filepath.Join(t.TempDir(), "in.icc"), filepath.Join(t.TempDir(), "out.icc")
	if os.WriteFile(in, from, 0o666) != nil || os.WriteFile(out, to, 0o666) != nil {
		t.Fatal("cannot write the profiles")
	}
	var input strings.Builder
	for _, color := range colors {
		for _, v := range color {
			fmt.Fprint(&input, v*map[int]float32{3: 255, 4: 100}[len(color)], " ")
		}
		input.WriteString("\n")
	}
	command := exec.Command("transicc", "-n", "-t1", "-b", "-i"+in, "-o"+out)
	command.Stdin = strings.NewReader(input.String())
	output, err := command.Output()
	results, reader := make([][3]float32, len(colors)), bytes.NewReader(output)
	for i := 0; i < 3*len(results) && err == nil; i++ {
		v := &results[i/3][i%3]
		_, err = fmt.Fscan(reader, v)
		*v = min(max(*v/255, 0), 1)
	}
	if err != nil {
		t.Fatalf("transicc: %v: %s", err, output)
	}
	return results
}

func TestProfilesAgreeWithLittleCMS(t *testing.T) {
	scanner := tableProfile("RGB ", 3, func(v []float64) Lab {
		return Lab{100 * (0.3*v[0] + 0.6*v[1] + 0.1*v[2]), 50 * (v[0] - v[1]), 50 * (v[1] - v[2])}
	})
	for name, data := range map[string][]byte{
		"Display P3": DisplayP3().ICC(), "Adobe RGB": AdobeRGB().ICC(), "ProPhoto": proPhoto(t).ICC(), "press": pressProfile(), "scanner": scanner,
	} {
		profile, err := ParseProfile(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		colors, planes := make([][]float32, 300), make([][]float32, profile.Channels)
		for i := range colors {
			for c := range planes {
				colors[i] = append(colors[i], random.Float32())
				planes[c] = append(planes[c], colors[i][c])
			}
		}
		target := SRGB()
		if profile.Table != nil {
			target = profile.Table.Space
			profile.Table.Apply(planes)
		} else {
			NewConversion(profile.Space, target).Apply(planes[0], planes[1], planes[2])
		}
		for i, want := range throughLittleCMS(t, data, target.ICC(), colors) {
			if got := [3]float32{planes[0][i], planes[1][i], planes[2][i]}; DeltaE2000(target.LabFromRGB(got), target.LabFromRGB(want)) > 0.3 {
				t.Fatalf("%s %v: got %v, want %v", name, colors[i], got, want)
			}
		}
	}
}

func TestASpaceSurvivesItsProfile(t *testing.T) {
	for _, space := range []*Space{SRGB(), DisplayP3(), AdobeRGB()} {
		if profile, err := ParseProfile(space.ICC()); err != nil || profile.Name != space.Name || !profile.Space.Same(space) {
			t.Errorf("%s came back as %+v, %v", space.Name, profile, err)
		}
	}
	tabulated := *proPhoto(t)
	tabulated.Curves[1] = NewCurve(func(v float64) float64 { return v * (1 + v) / 2 })
	profile, err := ParseProfile(tabulated.ICC())
	if err != nil {
		t.Fatal(err)
	}
	for _, rgb := range [][3]float32{{1, 1, 1}, {0.2, 0.9, 0.1}, {0.02, 0.03, 0.01}, {0.5, 0.1, 0.8}} {
		if difference := DeltaE2000(profile.Space.LabFromRGB(rgb), tabulated.LabFromRGB(rgb)); difference > 0.05 {
			t.Errorf("%v moved by %.3f", rgb, difference)
		}
	}
}

func FuzzParseProfile(f *testing.F) {
	f.Add(proPhoto(f).ICC())
	f.Add(SRGB().ICC()[:200])
	f.Add(bytes.Replace(SRGB().ICC(), []byte("rTRC"), []byte("kTRC"), 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		if profile, err := ParseProfile(data); err == nil && (profile.Space == nil) == (profile.Table == nil) {
			t.Errorf("want either a space or a table: %+v", profile)
		}
	})
}
