// Package jpegstrip puts every core to work on one JPEG file, with the standard library as the codec.
//
// To decode, it cuts a file into smaller JPEG files, by rows or by components, which give exactly the pixels of the whole.
// To encode, it joins separately encoded strips with restart markers. The terms are those of ITU-T T.81.
package jpegstrip

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// The markers that matter here.
const (
	baselineFrame    = 0xc0
	extendedFrame    = 0xc1
	progressiveFrame = 0xc2
	huffmanTables    = 0xc4
	firstRestart     = 0xd0
	startOfImage     = 0xd8
	endOfImage       = 0xd9
	startOfScan      = 0xda
	quantization     = 0xdb
	restartInterval  = 0xdd
	App0             = 0xe0
	adobe            = 0xee
)

// MaxBody is the most that one segment holds.
const MaxBody = 0xffff - 2

var errMalformed = errors.New("malformed JPEG structure")

// Segment is a marker and what follows its length.
type Segment struct {
	Marker byte
	Body   []byte
}

// Append adds the segment to a file.
func (s Segment) Append(file []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(file, 0xff, s.Marker), uint16(len(s.Body)+2)), s.Body...)
}

// File is the structure of a JPEG file. It holds slices of the file's bytes.
type File struct {
	Width, Height int
	Applications  []Segment // where profiles and metadata are

	data       []byte
	process    byte // the frame's marker
	precision  byte
	components []component
	shared     []byte // the segments that every piece needs: quantization tables, and marks of the color model
	scans      []scan
	ended      bool
}

type component struct {
	id, h, v, quantizer byte
}

// scan is entropy-coded data with all that is in force for it.
type scan struct {
	members   []member
	band      [3]byte   // first and last coefficient, and the bits of successive approximation
	tables    [8][]byte // four DC, then four AC: sixteen counts, then the symbols
	interval  int       // units between restarts, or 0
	intervals [][]byte  // the data between restart markers
}

type member struct {
	component int
	dc, ac    byte
}

// Parse reads the structure of a file, as far as it goes. It fails only if there is no frame and scan to be found.
func Parse(data []byte) (*File, error) {
	f := &File{data: data}
	var state scan
	for rest := data; !f.ended; {
		marker, after := nextMarker(rest)
		if f.ended = marker == endOfImage; f.ended || len(after) < 2 {
			break
		}
		if rest = after; marker == startOfImage || isRestart(marker) {
			continue
		}
		length := int(binary.BigEndian.Uint16(rest))
		if length < 2 || length > len(rest) {
			break
		}
		segment := Segment{marker, rest[2:length]}
		if rest = rest[length:]; !f.take(segment, &state) {
			return nil, errMalformed
		}
		if marker == startOfScan {
			state.intervals, rest = cutIntervals(rest)
			f.scans = append(f.scans, state)
		}
	}
	if len(f.scans) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	return f, nil
}

func isRestart(marker byte) bool { return marker&^7 == firstRestart }

// nextMarker skips anything that is not a marker. At the end of data, it gives 0.
func nextMarker(data []byte) (marker byte, after []byte) {
	for {
		i := bytes.IndexByte(data, 0xff)
		if i < 0 || i+1 == len(data) {
			return 0, nil
		}
		if data = data[i+1:]; data[0] != 0 && data[0] != 0xff {
			return data[0], data[1:]
		}
	}
}

// cutIntervals ends a scan at a restart marker that is out of turn, as data has been lost there.
func cutIntervals(data []byte) (intervals [][]byte, rest []byte) {
	for {
		marker, after := nextMarker(data)
		if marker == 0 {
			return append(intervals, data), nil
		}
		end := len(data) - len(after) - 2
		for end > 0 && data[end-1] == 0xff { // fill before the marker
			end--
		}
		intervals = append(intervals, data[:end])
		if marker != firstRestart+byte(len(intervals)-1)%8 {
			return intervals, data[end:]
		}
		data = after
	}
}

// take notes one segment, and reports whether it is well formed.
func (f *File) take(s Segment, state *scan) bool {
	switch {
	case s.Marker == huffmanTables:
		return state.takeTables(s.Body)
	case s.Marker&0xf0 == baselineFrame && s.Marker != 0xcc: // which is a table for arithmetic coding
		return f.takeFrame(s)
	case s.Marker == startOfScan:
		return state.takeHeader(s.Body, f.components)
	case s.Marker == restartInterval && len(s.Body) == 2:
		state.interval = int(binary.BigEndian.Uint16(s.Body))
	case s.Marker == quantization:
		f.shared = s.Append(f.shared)
	case s.Marker&0xf0 == App0:
		f.Applications = append(f.Applications, s)
		if s.Marker == App0 || s.Marker == adobe {
			f.shared = Segment{s.Marker, s.Body[:min(len(s.Body), 14)]}.Append(f.shared)
		}
	}
	return true
}

func (f *File) takeFrame(s Segment) bool {
	if f.components != nil || len(s.Body) < 9 || len(s.Body) != 6+3*int(s.Body[5]) {
		return false
	}
	f.process, f.precision = s.Marker, s.Body[0]
	f.Height, f.Width = int(binary.BigEndian.Uint16(s.Body[1:])), int(binary.BigEndian.Uint16(s.Body[3:]))
	for c := range slices.Chunk(s.Body[6:], 3) {
		h, v := c[1]>>4, c[1]&15
		if h < 1 || h > 4 || v < 1 || v > 4 {
			return false
		}
		if s.Body[5] == 1 {
			h, v = 1, 1
		}
		f.components = append(f.components, component{c[0], h, v, c[2]})
	}
	return true
}

func (s *scan) takeTables(body []byte) bool {
	for len(body) > 16 && body[0]&^0x13 == 0 {
		end := 17
		for _, count := range body[1:17] {
			end += int(count)
		}
		if end > len(body) {
			return false
		}
		s.tables[body[0]>>2|body[0]&3], body = body[1:end], body[end:]
	}
	return len(body) == 0
}

func (s *scan) takeHeader(body []byte, components []component) bool {
	if len(body) < 6 || body[0] > 4 || len(body) != 4+2*int(body[0]) {
		return false
	}
	s.members, s.band = nil, [3]byte(body[len(body)-3:])
	for m := range slices.Chunk(body[1:len(body)-3], 2) {
		index := slices.IndexFunc(components, func(c component) bool { return c.id == m[0] })
		if index < 0 || m[1]&^0x33 != 0 {
			return false
		}
		s.members = append(s.members, member{index, m[1] >> 4, m[1] & 3})
	}
	return true
}

// Variant names the kind of JPEG that the file is, if it is one that the standard library cannot decode.
func (f *File) Variant() string {
	switch {
	case f.process&3 == 3:
		return "lossless JPEG"
	case f.process&8 != 0:
		return "arithmetic-coded JPEG"
	case f.process > progressiveFrame:
		return "hierarchical JPEG"
	case f.precision != 8:
		return "12-bit JPEG"
	}
	return ""
}
