package jpegstrip

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// slack is the room after a stream: more than one block can take, so that overruns are checked once a block.
const slack = 512

// stream is entropy-coded data without its stuffed bytes, and a position in it.
type stream struct {
	data []byte
	at   int // in bits
}

// load starts on new data, in the memory of the old.
func (s *stream) load(stuffed []byte) {
	s.data, s.at = slices.Grow(s.data[:0], len(stuffed)+slack), 0
	for part := range bytes.SplitSeq(stuffed, []byte{0xff, 0}) {
		s.data = append(append(s.data, part...), 0xff)
	}
	s.data = s.data[:len(s.data)-1+slack]
	s.data[len(s.data)-slack] = 0
}

func (s *stream) overrun() bool { return s.at > 8*(len(s.data)-slack) }

// peek has the next 57 bits or more at its top.
func (s *stream) peek(at int) uint64 { return binary.BigEndian.Uint64(s.data[at>>3:]) << (at & 7) }

// difference reads the DC coefficient of a block, relative to the one before.
func (s *stream) difference(table *huffman) (int, bool) {
	next := s.peek(s.at)
	c := table.find(next)
	s.at += int(c.length)
	if c.size == 0 {
		return 0, c.length > 0
	}
	v := int(next << (c.length - c.size) >> (64 - c.size))
	if v>>(c.size-1) == 0 {
		v -= 1<<c.size - 1
	}
	return v, true
}

// skipAC passes over the rest of a sequential block.
func (s *stream) skipAC(table *huffman) bool {
	at, k := s.at, 1
	for k < 64 {
		// Two codes fit in one peek, which halves the wait for memory.
		next := s.peek(at)
		c := table.find(next)
		at, k = at+int(c.length), k+int(c.advance)
		if k >= 64 {
			break
		}
		c = table.find(next << (c.length & 63))
		at, k = at+int(c.length), k+int(c.advance)
	}
	s.at = at
	return k == 64 || k > endOfBlock && k < endOfBlock+64
}

// code is a Huffman code with the bits of its value. One that is not in the table has no length and a fatal advance.
type code struct {
	length, size uint8  // of both together; of the value
	advance      uint16 // through the block's coefficients
}

const (
	endOfBlock = 1 << 8
	fatal      = 1 << 9
	quickBits  = 11
)

type huffman struct {
	quick [1 << quickBits]code // by the next bits; without length where the code is longer
	long  []code               // by the next 16 bits, from start
	start int
}

func newHuffman(table []byte) *huffman {
	h := &huffman{start: 1 << 16}
	if table == nil {
		return h
	}
	symbols, next := table[16:], 0
	for i, count := range table[:16] {
		length, span := i+1, 1<<(15-i)
		for _, symbol := range symbols[:count] {
			run, size := symbol>>4, symbol&15
			c := code{uint8(length) + size, size, uint16(run) + 1}
			switch {
			case next+span > 1<<16:
				return h
			case symbol == 0:
				c.advance = endOfBlock
			case size == 0 && run != 15, size > 11:
				c = code{advance: fatal}
			}
			if length <= quickBits {
				for j := next; j < next+span; j += 1 << (16 - quickBits) {
					h.quick[j>>(16-quickBits)] = c
				}
			} else {
				h.start, h.long = min(h.start, next), append(h.long, slices.Repeat([]code{c}, span)...)
			}
			next += span
		}
		symbols = symbols[count:]
	}
	return h
}

func (h *huffman) find(next uint64) code {
	if c := h.quick[next>>(64-quickBits)]; c.length != 0 {
		return c
	}
	if i := uint(next>>48) - uint(h.start); i < uint(len(h.long)) {
		return h.long[i]
	}
	return code{advance: fatal}
}

// dcCodes can write any DC difference.
type dcCodes struct {
	table []byte // as in a file
	codes [12]struct{ bits, length int }
}

// completed extends a DC table, in the room after its codes, by the sizes that it lacks. It is nil if there is no room.
func completed(table []byte) *dcCodes {
	if table == nil {
		return nil
	}
	d := &dcCodes{table: slices.Clone(table)}
	for size := range byte(len(d.codes)) {
		if !slices.Contains(table[16:], size) {
			d.table = append(d.table, size)
			d.table[15]++
		}
	}
	symbols, next := d.table[16:], 0
	for i, count := range d.table[:16] {
		for _, size := range symbols[:count] {
			if int(size) >= len(d.codes) || next >= 1<<(i+1) {
				return nil
			}
			d.codes[size].bits, d.codes[size].length = next, i+1
			next++
		}
		symbols, next = symbols[count:], next<<1
	}
	if len(symbols) > 0 {
		return nil
	}
	return d
}

// writer makes entropy-coded data.
type writer struct {
	data    []byte
	pending uint64
	count   int // of the pending bits, which are the lowest
}

// put adds the lowest bits of v, at most 32.
func (w *writer) put(v uint64, length int) {
	w.pending, w.count = w.pending<<length|v&(1<<length-1), w.count+length
	if w.count >= 32 {
		w.count -= 32
		w.data = binary.BigEndian.AppendUint32(w.data, uint32(w.pending>>w.count))
	}
}

func (w *writer) putDifference(v int, d *dcCodes) bool {
	size := bits.Len(uint(max(v, -v)))
	if size >= len(d.codes) {
		return false
	}
	if v < 0 {
		v--
	}
	w.put(uint64(d.codes[size].bits), d.codes[size].length)
	w.put(uint64(v), size)
	return true
}

func (w *writer) copy(s *stream, from, to int) {
	w.data = slices.Grow(w.data, (to-from)/8+8)
	for ; from+32 <= to; from += 32 {
		w.put(s.peek(from)>>32, 32)
	}
	w.put(s.peek(from)>>(64-(to-from)), to-from)
}

// finish pads and stuffs the data.
func (w *writer) finish() []byte {
	w.put(1<<32-1, -w.count&31)
	return bytes.ReplaceAll(w.data, []byte{0xff}, []byte{0xff, 0})
}
