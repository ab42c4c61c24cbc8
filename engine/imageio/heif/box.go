package heif

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// box is the unit of ISO base media files: a four-letter kind and a body, which may hold more boxes.
type box struct {
	kind string
	body []byte
}

// boxes stops at the first box that is not whole.
func boxes(data []byte) iter.Seq[box] {
	return func(yield func(box) bool) {
		for len(data) >= 8 {
			f := fields{data: data}
			size, kind := f.number(4), f.text(4)
			switch size {
			case 0:
				size = len(data)
			case 1:
				size = f.number(8)
			}
			header := len(data) - len(f.data)
			if f.short || size < header || size > len(data) || !yield(box{kind, data[header:size]}) {
				return
			}
			data = data[size:]
		}
	}
}

// find is the body of the first box of a kind, or nil.
func find(data []byte, kind string) []byte {
	for b := range boxes(data) {
		if b.kind == kind {
			return b.body
		}
	}
	return nil
}

func pack(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(word(8+len(body)), []byte(kind), body)
}

func word(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }

// fields reads a box's body from its start. Past the end it gives zeros, and notes that it ran short.
type fields struct {
	data  []byte
	short bool
}

func (f *fields) take(n int) []byte {
	if n > len(f.data) {
		f.data, f.short = nil, true
		return nil
	}
	taken := f.data[:n]
	f.data = f.data[n:]
	return taken
}

// number caps its result, so that the sum of a few cannot overflow.
func (f *fields) number(size int) int {
	v := 0
	for _, b := range f.take(size) {
		v = min(v<<8|int(b), 1<<48)
	}
	return v
}

func (f *fields) text(n int) string { return string(f.take(n)) }

func (f *fields) terminated() string {
	text, rest, _ := bytes.Cut(f.data, []byte{0})
	f.data = rest
	return string(text)
}

// full starts on a body that begins with a version and flags.
func full(body []byte) (f *fields, version, flags int) {
	f = &fields{data: body}
	return f, f.number(1), f.number(3)
}

// wideFrom is the size of a number that grew from two bytes to four in some version.
func wideFrom(version, first int) int {
	if version >= first {
		return 4
	}
	return 2
}
