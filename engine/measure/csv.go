package measure

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxCSVBytes bounds the memory that a file can make ReadCSV take.
const maxCSVBytes = 256 << 20

// Table is a measure as a file gave it.
type Table struct {
	Measure
	Axes      []string // the coordinates' names, in lower case; nil without a header
	FirstLine int      // where the first point is
}

// ReadCSV reads one point a row. A first row without numbers is a header, in which "mass" names the column of masses;
// otherwise they are all 1. Cells are divided by commas, semicolons or tabs, and empty rows and rows that start
// with "# " are skipped. Errors name the row, counted as a spreadsheet would.
func ReadCSV(r io.Reader) (Table, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder())), maxCSVBytes+1))
	if err != nil {
		return Table{}, err
	}
	if len(data) > maxCSVBytes {
		return Table{}, fmt.Errorf("the file is larger than %d MB", maxCSVBytes>>20)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord, rows.LazyQuotes = separator(text), -1, true, true
	t := tableReader{massColumn: -1, allowComma: rows.Comma == ';'}
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return t.Table, t.Check()
		}
		if err != nil {
			return Table{}, err
		}
		line, _ := rows.FieldPos(0)
		if err := t.add(trimmed(cells), line); err != nil {
			return Table{}, fmt.Errorf("row %d: %w", line, err)
		}
	}
}

// separator goes by the first row that has one.
func separator(text string) rune {
	for line := range strings.Lines(text) {
		for _, mark := range ";\t," {
			if line[0] != '#' && strings.ContainsRune(strings.TrimSpace(line), mark) {
				return mark
			}
		}
	}
	return ','
}

// trimmed drops the space around cells, and empty cells at the end.
func trimmed(cells []string) []string {
	for k, cell := range cells {
		cells[k] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

type tableReader struct {
	Table
	columns, massColumn int
	allowComma          bool // as the decimal mark
	sawComma, sawPoint  bool
	point               []float64
}

func (t *tableReader) add(cells []string, line int) error {
	switch {
	case len(cells) == 0:
		return nil
	case isComment(cells[0]):
		cells[0] = strings.TrimSpace(cells[0][1:])
		if t.columns > 0 || len(cells) == 1 || cells[0] != "" && !slices.ContainsFunc(cells, isMass) {
			return nil
		}
		return t.name(cells) // NumPy writes its header as a comment
	case t.columns == 0 && (slices.ContainsFunc(cells, isMass) || !slices.ContainsFunc(cells, startsLikeNumber)):
		return t.name(cells)
	case t.columns == 0:
		t.columns, t.Dim = len(cells), len(cells)
	case len(cells) != t.columns:
		return fmt.Errorf("its number of columns is %d, but the first row's is %d", len(cells), t.columns)
	case t.Len() == MaxPoints:
		return errTooMany
	}
	mass, point := 1.0, t.point[:0]
	for k, cell := range cells {
		value, err := t.number(cell)
		switch {
		case err != nil:
			return fmt.Errorf("column %d: %.40q %w", k+1, cell, err)
		case k == t.massColumn:
			mass = value
		default:
			point = append(point, value)
		}
	}
	if t.point = point; t.Len() == 0 {
		t.FirstLine = line
	}
	t.Add(mass, point...)
	return checkPoint(point, mass)
}

// isComment wants a space after the mark, which tells a comment from a spreadsheet's #N/A.
func isComment(cell string) bool { return cell == "#" || strings.HasPrefix(cell, "# ") }

// startsLikeNumber keeps a first point with a mistake in it from being dropped as a header.
func startsLikeNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	digits := strings.TrimLeft(cell, "+-−.,")
	return err == nil || digits != "" && '0' <= digits[0] && digits[0] <= '9'
}

// isMass allows for a header that was commented out with no space.
func isMass(name string) bool { return strings.EqualFold(strings.TrimPrefix(name, "#"), "mass") }

func (t *tableReader) name(cells []string) error {
	t.columns = len(cells)
	for k, cell := range cells {
		switch name := strings.ToLower(cell); {
		case name == "":
			return fmt.Errorf("column %d has no name; if it holds row numbers, leave it out", k+1)
		case !isMass(name):
			t.Axes = append(t.Axes, name)
		case t.massColumn >= 0:
			return errors.New("two columns are named mass")
		default:
			t.massColumn = k
		}
	}
	if t.Dim = len(t.Axes); t.Dim == 0 {
		return errors.New("there is no column for a coordinate")
	}
	return nil
}

func (t *tableReader) number(cell string) (float64, error) {
	if t.allowComma {
		t.sawComma, t.sawPoint = t.sawComma || strings.Contains(cell, ","), t.sawPoint || strings.Contains(cell, ".")
		if t.sawComma && t.sawPoint {
			return 0, errors.New("mixes commas and points in the file's numbers; save them without thousands separators")
		}
		cell = strings.Replace(cell, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return 0, errors.New("is not a number")
	}
	return value, nil
}

// Align checks that two tables have one dimension. Where other has the same axes in another order, it puts them in t's.
func (t Table) Align(other *Table) error {
	if t.Dim != other.Dim {
		return fmt.Errorf("row %d: the point has dimension %d, but those of the first file have %d", other.FirstLine, other.Dim, t.Dim)
	}
	order := make([]int, len(t.Axes))
	for d, name := range t.Axes {
		if order[d] = slices.Index(other.Axes, name); order[d] < 0 || slices.Contains(order[:d], order[d]) {
			return nil
		}
	}
	for i := range other.Len() {
		point, old := other.Point(i), slices.Clone(other.Point(i))
		for d, from := range order {
			point[d] = old[from]
		}
	}
	return nil
}
