package imageio

import (
	"bytes"
	"hash/adler32"
	"slices"

	"github.com/klauspost/compress/flate"
)

// A zlib stream is this header, blocks of which the last says so, and the Adler checksum of the data.
const (
	zlibHeader     = "\x78\x01"
	lastEmptyBlock = "\x01\x00\x00\xff\xff"
)

// deflater compresses strips, and keeps its memory between them.
type deflater struct {
	packed  bytes.Buffer
	writers [2]*flate.Writer
}

// blocks ends on a whole byte and refers to nothing before it, so the results for several strips make one stream.
// The result is good until the next call.
//
// A photo's grain has no repeats, and codes for single bytes are both quicker and smaller than a search for them.
// The search pays only where those codes are very short, as in flat artwork.
func (d *deflater) blocks(data []byte) []byte {
	for i, level := range [2]int{flate.HuffmanOnly, 4} {
		if d.writers[i] == nil {
			d.writers[i], _ = flate.NewWriter(nil, level)
		}
		d.packed.Reset()
		d.writers[i].Reset(&d.packed)
		_, _ = d.writers[i].Write(data) // a buffer does not fail
		_ = d.writers[i].Flush()
		if d.packed.Len() > len(data)/3 {
			break
		}
	}
	return d.packed.Bytes()
}

// stream is data as a zlib stream of its own.
func (d *deflater) stream(data []byte) []byte {
	return slices.Concat([]byte(zlibHeader), d.blocks(data), []byte(lastEmptyBlock), word(int(adler32.Checksum(data))))
}
