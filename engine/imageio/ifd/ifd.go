// Package ifd reads and writes image file directories, the tagged structure that TIFF files and EXIF blocks share.
//
// Reading is tolerant: an entry that is broken is left out, and the rest are kept.
package ifd

import (
	"bytes"
	"errors"
	"slices"
)

// Tag names an entry.
type Tag uint16

const (
	typeByte      = 1
	typeText      = 2
	typeShort     = 3
	typeLong      = 4
	typeRational  = 5
	typeUndefined = 7
	typeSigned    = 10 // a rational
	typeOffset    = 13
)

// sizes are the bytes in one value of each type. Those from 16 up are BigTIFF's.
var sizes = [...]int{1: 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 16: 8, 8, 8}

// Entry is the values under one tag.
type Entry struct {
	kind     uint16
	Data     []byte // as stored
	lowFirst bool
	Child    Directory // for writing, in place of values
}

// Directory is a set of entries.
type Directory map[Tag]Entry

// File is a TIFF file or an EXIF block.
type File struct {
	LowFirst bool // whether numbers have their low byte first
	First    int  // the offset of the first directory
	data     []byte
	word     int // bytes in an offset: 4, or 8 in BigTIFF
}

// Open reads the header. Directories keep slices of data.
func Open(data []byte) (*File, error) {
	if len(data) >= 16 {
		f := &File{data: data, LowFirst: data[0] == 'I', word: 4}
		switch string(data[:4]) {
		case "II+\x00", "MM\x00+":
			f.word = 8
			fallthrough
		case "II*\x00", "MM\x00*":
			f.First = f.number(f.word, f.word)
			return f, nil
		}
	}
	return nil, errors.New("no TIFF header")
}

// Slice is a part of the file, or nil if it is not all there.
func (f *File) Slice(offset, length int) []byte {
	if offset < 0 || length < 0 || offset > len(f.data) || length > len(f.data)-offset {
		return nil
	}
	return f.data[offset : offset+length]
}

func (f *File) number(offset, size int) int { return number(f.Slice(offset, size), f.LowFirst) }

// number caps its result, so that the sum of a few cannot overflow.
func number(data []byte, lowFirst bool) int {
	var v uint64
	for i, b := range data {
		if lowFirst {
			v |= uint64(b) << (8 * i)
		} else {
			v = v<<8 | uint64(b)
		}
	}
	return int(min(v, 1<<48))
}

// Directory reads the directory at an offset, and gives the offset of the next. Zero is the offset of none.
func (f *File) Directory(offset int) (d Directory, next int) {
	d = Directory{}
	if offset == 0 {
		return d, 0
	}
	countSize, entrySize := 2, 4+2*f.word
	if f.word == 8 {
		countSize = 8
	}
	at := offset + countSize
	for range f.number(offset, countSize) {
		if f.Slice(at, entrySize) == nil {
			return d, 0
		}
		tag, kind, count, start := Tag(f.number(at, 2)), f.number(at+2, 2), f.number(at+4, f.word), at+4+f.word
		at += entrySize
		if kind >= len(sizes) {
			continue
		}
		length := count * sizes[kind]
		if length > f.word {
			start = f.number(start, f.word)
		}
		if data := f.Slice(start, length); len(data) > 0 {
			d[tag] = Entry{kind: uint16(kind), Data: data, lowFirst: f.LowFirst}
		}
	}
	return d, f.number(at, f.word)
}

// Child is the directory that an entry of d points to. It is empty if there is none.
func (f *File) Child(d Directory, tag Tag) Directory {
	child, _ := f.Directory(d.Int(tag, 0))
	return child
}

// Has reports whether there is an entry.
func (d Directory) Has(tag Tag) bool { return d[tag].Data != nil }

// Ints are the values of an entry as unsigned numbers. A rational gives two.
func (d Directory) Ints(tag Tag) []int {
	e := d[tag]
	var values []int
	for part := range slices.Chunk(e.Data, e.partSize()) {
		values = append(values, number(part, e.lowFirst))
	}
	return values
}

// Int is the first of Ints, or the fallback if there is no entry.
func (d Directory) Int(tag Tag, fallback int) int {
	if e := d[tag]; e.Data != nil {
		return number(e.Data[:e.partSize()], e.lowFirst)
	}
	return fallback
}

// Text is an entry's text, up to its end mark.
func (d Directory) Text(tag Tag) string {
	text, _, _ := bytes.Cut(d[tag].Data, []byte{0})
	return string(text)
}

// partSize is the unit in which bytes are ordered.
func (e Entry) partSize() int {
	if e.kind == typeRational || e.kind == typeSigned {
		return 4
	}
	return max(1, sizes[e.kind])
}

// Detached is a copy of the entry that has its high bytes first and holds no part of its file.
func (e Entry) Detached() Entry {
	data := slices.Clone(e.Data)
	if e.lowFirst {
		parts, size := data, e.partSize()
		if text, ok := bytes.CutPrefix(data, []byte("UNICODE\x00")); ok && e.kind == typeUndefined {
			parts, size = text, 2 // an EXIF comment follows the order of its file
		}
		for part := range slices.Chunk(parts, size) {
			slices.Reverse(part)
		}
	}
	return Entry{kind: e.kind, Data: data, Child: e.Child}
}
