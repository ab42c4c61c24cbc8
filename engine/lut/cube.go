package lut

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"monge/engine/kernel"
)

// The largest tables that are read.
const maxCubeSize, maxCurveSize = 256, 65536

const spaceComment = "# Color space: "

// cubeFile is a .cube file as it is being read.
type cubeFile struct {
	LUT
	curveSize, cubeSize int
	declared            domain    // by DOMAIN_MIN and DOMAIN_MAX, for the first table
	rows                []float32 // four values each, as in a kernel.Table
}

func readCube(ctx context.Context, r io.Reader) (*LUT, error) {
	f := cubeFile{LUT: LUT{curveDomain: unitDomain, cubeDomain: unitDomain}, declared: unitDomain}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	lines.Split(scanLines)
	for number := 1; lines.Scan(); number++ {
		if err := f.readLine(lines.Text()); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if number%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, errNotCube
	}
	if lines.Err() != nil {
		return nil, lines.Err()
	}
	return f.finish()
}

// scanLines ends a line at LF, CR or both.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

var errNotCube = errors.New("it is not a .cube LUT: it has no line LUT_3D_SIZE or LUT_1D_SIZE")

func (f *cubeFile) wanted() int { return f.curveSize + f.cubeSize*f.cubeSize*f.cubeSize }

func (f *cubeFile) readLine(line string) error {
	if name, ok := strings.CutPrefix(strings.TrimSpace(line), spaceComment); ok {
		f.SpaceName = oneLine(name)
	}
	line, _, _ = strings.Cut(line, "#")
	line = strings.TrimSpace(line)
	switch {
	case line == "":
		return nil
	case !strings.ContainsRune("0123456789+-.", rune(line[0])):
		keyword := strings.Fields(line)[0]
		return f.readKeyword(keyword, line[len(keyword):])
	case f.wanted() == 0:
		return errors.New("numbers come before any line LUT_3D_SIZE or LUT_1D_SIZE")
	case len(f.rows) >= 4*f.wanted():
		return fmt.Errorf("there are more than the %d rows that its size calls for", f.wanted())
	}
	f.rows = append(f.rows, 0, 0, 0, 0)
	return parseNumbers(line, f.rows[len(f.rows)-4:][:3])
}

func (f *cubeFile) readKeyword(keyword, rest string) (err error) {
	switch strings.ToUpper(keyword) {
	case "TITLE":
	case "LUT_1D_SIZE":
		err = parseSize(rest, maxCurveSize, &f.curveSize)
	case "LUT_3D_SIZE":
		err = parseSize(rest, maxCubeSize, &f.cubeSize)
	case "DOMAIN_MIN":
		err = parseNumbers(rest, f.declared.low[:])
	case "DOMAIN_MAX":
		err = parseNumbers(rest, f.declared.high[:])
	case "LUT_1D_INPUT_RANGE":
		err = parseRange(rest, &f.curveDomain)
	case "LUT_3D_INPUT_RANGE":
		err = parseRange(rest, &f.cubeDomain)
	default:
		return fmt.Errorf("%.40q is neither a number nor a keyword of .cube files", keyword)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", keyword, err)
	}
	return nil
}

func parseSize(text string, most int, size *int) error {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case err != nil || n < 2 || n > most:
		return fmt.Errorf("it must be from 2 to %d, not %.40q", most, strings.TrimSpace(text))
	case *size != 0 && *size != n:
		return errors.New("it is given twice")
	}
	*size = n
	return nil
}

func parseRange(text string, d *domain) error {
	var ends [2]float32
	err := parseNumbers(text, ends[:])
	*d = domain{[3]float32{ends[0], ends[0], ends[0]}, [3]float32{ends[1], ends[1], ends[1]}}
	return err
}

func parseNumbers(text string, numbers []float32) error {
	n := 0
	for field := range strings.FieldsSeq(text) {
		v, err := strconv.ParseFloat(field, 32)
		if err != nil || !(math.Abs(v) < 1e30) {
			return fmt.Errorf("%.40q is not a number such as 0.25; numbers have a decimal point, and spaces between them", field)
		}
		if n < len(numbers) {
			numbers[n] = float32(v)
		}
		n++
	}
	if n != len(numbers) {
		return fmt.Errorf("it has %d numbers instead of %d", n, len(numbers))
	}
	return nil
}

func (f *cubeFile) finish() (*LUT, error) {
	switch {
	case f.wanted() == 0:
		return nil, errNotCube
	case len(f.rows) != 4*f.wanted():
		return nil, fmt.Errorf("it is cut short: it has %d of the %d rows that its size calls for", len(f.rows)/4, f.wanted())
	case slices.Max(f.rows) >= 255 && !slices.ContainsFunc(f.rows, func(v float32) bool { return v != float32(int64(v)) }):
		return nil, fmt.Errorf("its values are whole numbers up to %g, but in a .cube file white is 1", slices.Max(f.rows))
	}
	if f.declared != unitDomain && f.curveSize > 0 {
		f.curveDomain = f.declared
	} else if f.declared != unitDomain {
		f.cubeDomain = f.declared
	}
	for c := range f.curves {
		if f.curveDomain.low[c] >= f.curveDomain.high[c] || f.cubeDomain.low[c] >= f.cubeDomain.high[c] {
			return nil, errors.New("its input range must run from low to high")
		}
		for i := range f.curveSize {
			f.curves[c] = append(f.curves[c], f.rows[4*i+c])
		}
	}
	if f.cubeSize > 0 {
		f.cube = &kernel.Table{Size: f.cubeSize, Nodes: f.rows[4*f.curveSize:]}
	}
	for _, standard := range standards() {
		if standard.Name == f.SpaceName {
			f.Space = standard
		}
	}
	return &f.LUT, nil
}
