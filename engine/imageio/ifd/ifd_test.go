package ifd

import (
	"bytes"
	"slices"
	"testing"
)

func TestLowFirstEntriesAreRewrittenAndBrokenOnesLeftOut(t *testing.T) {
	data := []byte("II*\x00\x08\x00\x00\x00" + "\x04\x00" +
		"\x01\x00\x03\x00\x02\x00\x00\x00\x01\x02\x03\x04" + // two shorts
		"\x02\x00\x05\x00\x01\x00\x00\x00\x3e\x00\x00\x00" + // a rational
		"\x03\x00\x02\x00\x09\x00\x00\x00\xff\xff\x00\x00" + // text beyond the end
		"\x04\x00\x63\x00\x01\x00\x00\x00\x00\x00\x00\x00" + // an unknown type
		"\x00\x00\x00\x00" + "\x01\x00\x00\x00\xfa\x00\x00\x00")
	for range 2 {
		file, err := Open(data)
		if err != nil {
			t.Fatal(err)
		}
		d, _ := file.Directory(file.First)
		if len(d) != 2 || !slices.Equal(d.Ints(1), []int{0x0201, 0x0403}) || !slices.Equal(d.Ints(2), []int{1, 250}) {
			t.Fatalf("got %v", d)
		}
		data = append(Header(HeaderSize), d.Encode(HeaderSize)...)
	}
}

func FuzzDirectory(f *testing.F) {
	f.Add(append(Header(HeaderSize), Directory{1: Text("odd length"), 2: Pointer(Directory{3: Rational(1, 2)}), 4: Shorts(5)}.Encode(HeaderSize)...))
	f.Add([]byte("II+\x00\x08\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\x01\x00\x03\x00\x01\x00\x00\x00\x00\x00\x00\x00\x07\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(data)
		if err != nil {
			return
		}
		d, _ := file.Directory(file.First)
		file, _ = Open(slices.Concat(Header(HeaderSize), d.Encode(HeaderSize), make([]byte, 2)))
		again, _ := file.Directory(file.First)
		for tag, entry := range d {
			if entry.kind <= typeOffset && !bytes.Equal(again[tag].Data, entry.Detached().Data) {
				t.Errorf("tag %d: %v came back as %v", tag, entry, again[tag])
			}
		}
	})
}
