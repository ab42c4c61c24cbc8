package project

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"monge/engine/safefile"
)

const versionOne = "testdata/version-1.monge"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// The file never changes: every release must read it to this.
func TestVersionOneStillOpens(t *testing.T) {
	at := func(path string) File { return File{Path: filepath.Join(must(filepath.Abs("testdata")), path)} }
	sky := Color{0x2f, 0x8c, 0xff}
	want := New()
	want.Images = []Image{
		NewImage(Picture{File: at("shoot/café 1.jpg"), Mask: at("shoot/mask.png"), Strokes: []Stroke{
			{Tool: ToolSmart, Label: sky, Radius: 0.012, Points: [][2]float64{{0.1, 0.2}, {0.85, 0.125}}},
			{Tool: ToolEraser, Radius: 0.05, Softness: 0.5, Points: [][2]float64{{-0.01, 0.5}}},
		}}),
		NewImage(Picture{File: at("brick/color.png"), Maps: []Map{{File: at("brick/color.png"), Role: "color"}}}),
	}
	want.Images[0].Digest, want.Images[0].Strength, want.Current = "9f2c41d7", 0.8, 1
	want.References = []Reference{NewReference(Picture{File: File{Path: filepath.Join(must(filepath.EvalSymlinks(must(os.Getwd()))), "sunset.tif")}})}
	want.References[0].Weight, want.References[0].Crop = 2, Crop{Top: 0.05, Bottom: 0.1}
	want.Labels = []Label{NewLabel(sky, `Sky & "clouds"`)}
	want.Labels[0].Color, want.Labels[0].Action, want.Labels[0].Strength = Color{0, 255, 255}, ActionKeep, 0.5
	want.Look, want.Common.Seed = at("film.cube"), 7
	c, s, o := &want.Color, &want.Solver, &want.Output
	c.Method, c.Smoothness, c.Proportions, c.KeepBrightness, c.Colors = MethodCramer, 0.25, 0.75, 0.5, 2048
	s.Auxiliary, s.Sigma, s.K, s.Theta, s.Exact = AuxiliaryPixels, 0.2, 4, 0.3, true
	o.Quality, o.Depth, o.Profile, o.KeepLocation = 80, "16", "srgb", true
	want.Texture.Loss, want.Material.Loss = MethodCramer, MethodCramer
	same(t, must(Load(versionOne)), want)
}

func randomProject(rng *rand.Rand, root string) Project {
	names := []string{"a.jpg", "in side/ü.png", "../out.tif", `"points": [ .png`, "<b>&\n.jpg", "../../far/x.jpg"}
	picture := func() Picture {
		p := Picture{File: File{Path: filepath.Join(root, names[rng.IntN(len(names))])}}
		for range rng.IntN(4) {
			stroke := Stroke{Tool: ToolBrush, Radius: 0.01 + rng.Float64(), Softness: rng.Float64()}
			for range rng.IntN(50) {
				stroke.Points = append(stroke.Points, [2]float64{rng.NormFloat64(), rng.Float64() * 1e-9})
			}
			p.Strokes = append(p.Strokes, stroke)
		}
		return p
	}
	p := New()
	for i := range rng.IntN(4) {
		p.Images, p.References = append(p.Images, NewImage(picture())), append(p.References, NewReference(picture()))
		p.Labels = append(p.Labels, NewLabel(Color{uint8(i)}, names[rng.IntN(len(names))]))
	}
	for _, section := range sectionsOf(&p) {
		for _, s := range settingsOf(reflect.TypeOf(section).Elem()) {
			s.Set(section, s.Min+math.Round(rng.Float64()*1e3)/999*(s.Max-s.Min))
		}
	}
	return p
}

func TestRoundTripIsExact(t *testing.T) {
	rng, root := rand.New(rand.NewPCG(1, 1)), must(filepath.EvalSymlinks(t.TempDir()))
	path := filepath.Join(root, "p.monge")
	for range 50 {
		p := randomProject(rng, root)
		before := p.Edit(func(*Project) {})
		check(t, Save(path, p, true))
		same(t, p, before)
		same(t, must(Load(path)), p)
		text := string(must(os.ReadFile(path)))
		if strings.Contains(text, root) || strings.Count(text, "\n") > 400 {
			t.Fatalf("want relative paths, and one line for a stroke's points:\n%s", text)
		}
	}
}

func TestPathsSurviveMovesAndLinks(t *testing.T) {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	at := func(path string) string { return filepath.Join(root, path) }
	check(t, os.MkdirAll(at("disk/jobs/one"), 0o755))
	if err := os.Symlink(at("disk/jobs/one"), at("link")); err != nil {
		t.Skip(err)
	}
	p := New()
	p.Images = []Image{NewImage(Picture{File: File{Path: at("link/a.jpg")}, Mask: File{Path: at("disk/mask.png")}})}
	check(t, Save(at("link/p.monge"), p, false))
	same(t, must(Load(at("link/p.monge"))), p)
	check(t, os.Rename(at("disk"), at("moved")))
	image := must(Load(at("moved/jobs/one/p.monge"))).Images[0]
	same(t, []string{image.Path, image.Mask.Path}, []string{at("moved/jobs/one/a.jpg"), at("moved/mask.png")})
}

func TestSaveKeepsWhatIsThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.monge")
	check(t, Save(path, New(), false))
	if err := Save(path, New(), false); !errors.Is(err, safefile.ErrExists) {
		t.Errorf("saving over a file: %v", err)
	}
	for _, spoil := range []func(*Project){
		func(p *Project) { p.Color.Smoothness = math.NaN() },
		func(p *Project) { p.Look.Path = "/caf\xe9.cube" },
	} {
		if Save(path, New().Edit(spoil), true) == nil {
			t.Error("saved a project that would not open again")
		}
	}
	same(t, must(Load(path)), New())
	if _, err := Load(path + "x"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("opening a missing file: %v", err)
	}
}

func TestMissingSettingsTakeDefaults(t *testing.T) {
	want := New()
	want.Color.Colors = 64
	want.Images, want.References = []Image{NewImage(Picture{File: File{Path: "a"}})}, []Reference{NewReference(Picture{File: File{Path: "b"}})}
	want.Labels = []Label{NewLabel(Color{255}, "")}
	same(t, must(decode([]byte(`{"monge_project": 1, "color": {"colors": 64},
		"images": [{"path": "a"}], "references": [{"path": "b"}], "labels": [{"key": "#ff0000"}]}`))), want)
}

func TestFilesFromOtherEditors(t *testing.T) {
	text := string(must(os.ReadFile(versionOne)))
	for _, variant := range []string{
		"\ufeff" + text,
		strings.ReplaceAll(text, "\n", "\r\n"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
	} {
		same(t, must(decode([]byte(variant))), must(decode([]byte(text))))
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	text := string(must(os.ReadFile(versionOne)))
	with := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for want, bad := range map[string]string{
		"empty":                            " \n",
		"not a Monge project":              "\x89PNG\r\n",
		"damaged at line 14":               text[:strings.Index(text, "#2f8cff")],
		"damaged at line 3":                with(`"color",`, `color,`),
		"a newer Monge saved it, in forma": `{"monge_project": 2, "images": 3}`,
		"must be a version number":         with(": 1,", `: "one",`),
		"not UTF-8":                        with("é", "\xe9"),
		`"smothness" is unknown`:           with("smoothness", "smothness"),
		`reference 1: "wait" is unknown`:   with("weight", "wait"),
		"k must be a whole number":         with(`"k": 4`, `"k": 4.5`),
		"label 1: key must be text":        with(`"key": "#2f8cff"`, `"key": 3`),
		"label 1: it has no key":           with(`"key": "#2f8cff",`, ""),
		`"blue" is not a color`:            with("#00ffff", "blue"),
		"image 1: strength must be from 0": with("0.8\n", "80\n"),
		"method must be one of":            with("cramer", "magic"),
		"mode must be":                     with(`"color",`, `"audio",`),
		"image 1: stroke 2: the tool":      with("eraser", "pencil"),
		"image 1: stroke 1: the radius":    with("0.012", "0"),
		"image 1: stroke 1: a point":       with("0.85", "1e99"),
		"reference 1: the crop":            with(`"top": 0.05`, `"top": 0.95`),
		"reference 1: it has no path":      with("../sunset.tif", ""),
		"current image":                    with(`"current": 1`, `"current": 2`),
		"two labels":                       with(`"labels": [`, `"labels": [{"key": "#2f8cff"},`),
	} {
		if _, err := decode([]byte(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(must(os.ReadFile(versionOne)))
	f.Add([]byte(`{"monge_project":1,"images":[{"path":"a","strokes":[{"tool":"brush","radius":1,"points":[]}]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, err := decode(text); err == nil {
			saved := must(encode(p))
			same(t, string(must(encode(must(decode(saved))))), string(saved))
		}
	})
}
