package measure

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

var savedForms = map[string]string{
	"plain":            "x,y,mass\n1.5,-2,3\n0,40,0\n",
	"mass first":       "Mass,X,Y\n3,1.5,-2\n0,0,4e1",
	"Windows":          "\ufeffx,y,mass\r\n1.5,-2,3\r\n0,40,0\r\n",
	"quoted, spaced":   "\"x\", y , mass\n\"1.5\", -2, 3\n 0, 40, 0\n",
	"decimal commas":   "x;y;mass\n1,5;-2;3\n0;40,0;0\n",
	"old Mac":          "x,y,mass\r1.5,-2,3\r0,40,0\r",
	"numbered axes":    "0,1,mass\n1.5,-2,3\n0,40,0\n",
	"tabs":             "x\ty\tmass\n1.5\t-2\t3\n0\t40\t0\n",
	"empty rows":       "\n,,,\nx,y,mass,\n1.5,-2,3,\n\n0,40,0,\n,,,\n",
	"comments":         "# a 5\" swatch; measured, twice\nx,y,mass\n1.5,-2,3\n# 9,9,9\n0,40,0\n",
	"NumPy's header":   "# x,y,mass\n1.5e+00,-2,3\n0,40,0\n",
	"UTF-16 with mark": "\xff\xfe" + strings.Join(strings.Split("x\ty\tmass\n1.5\t-2\t3\n0\t40\t0\n", ""), "\x00") + "\x00",
}

func TestReadCSVTakesFilesAsPeopleSaveThem(t *testing.T) {
	want := Measure{Dim: 2, Points: []float64{1.5, -2, 0, 40}, Mass: []float64{3, 0}}
	for name, text := range savedForms {
		if got, err := ReadCSV(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got.Measure, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	got, err := ReadCSV(strings.NewReader("1,2,3\n4,5,6\n"))
	if want := (Measure{3, []float64{1, 2, 3, 4, 5, 6}, []float64{1, 1}}); err != nil || !reflect.DeepEqual(got.Measure, want) {
		t.Errorf("without a header: got %+v, %v", got, err)
	}
}

func TestReadCSVNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no points",
		"x,y\n":                            "no points",
		"x,y\n1,2\n\nNaN,3\n":              "row 4: a coordinate",
		"NaN,NaN\n1,2\n":                   "row 1: a coordinate",
		"1,2\n1e200,3\n":                   "row 2: a coordinate",
		"x,mass\n1,2\n1,-2\n":              "row 3: a mass",
		"x,mass\n1,Inf\n":                  "row 2: a mass",
		"x,mass\n1,0\n":                    "every mass is 0",
		"1,2\n1,2,3\n":                     "row 2: its number of columns is 3",
		"1,2,3\n1,,3\n":                    `row 2: column 2: "" is not a number`,
		"1,2\n#N/A,3\n":                    `row 2: column 1: "#N/A" is not a number`,
		"1x,2y\n1,2\n":                     `row 1: column 1: "1x" is not a number`,
		"1;0,5\n1.000;2\n":                 `row 2: column 1: "1.000" mixes commas and points`,
		",x,y\n0,1,2\n":                    "row 1: column 1 has no name",
		"#,x,y\n0,1,2\n":                   "row 1: column 1 has no name",
		"mass\n1\n":                        "row 1: there is no column for a coordinate",
		"x,mass,mass\n1,2,3\n":             "row 1: two columns are named mass",
		strings.Repeat("1\n", MaxPoints+1): "more than 262144 points",
	} {
		if _, err := ReadCSV(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestAlignPairsAxesByName(t *testing.T) {
	first := Table{Measure: Measure{Dim: 3}, Axes: []string{"r", "g", "b"}}
	for header, want := range map[string][]float64{"b,r,g\n": {2, 3, 1}, "l,a,b\n": {1, 2, 3}, "": {1, 2, 3}} {
		second, err := ReadCSV(strings.NewReader(header + "1,2,3\n"))
		if err != nil {
			t.Fatal(err)
		}
		if err := first.Align(&second); err != nil || !slices.Equal(second.Points, want) {
			t.Errorf("%q: got %v, %v", header, second.Points, err)
		}
	}
}

func FuzzReadCSV(f *testing.F) {
	for _, text := range savedForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := ReadCSV(strings.NewReader(text))
		if err != nil {
			return
		}
		if table.Check() != nil || table.Axes != nil && len(table.Axes) != table.Dim || table.Align(&table) != nil {
			t.Errorf("accepted %+v", table)
		}
	})
}
