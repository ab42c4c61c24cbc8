package imageio

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"

	"monge/engine/imageio/mosaic"
	"monge/engine/raster"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngFile is a PNG file's chunks, other than damaged ones that the picture can do without.
type pngFile struct {
	chunks map[string][]byte // the first of each kind
	texts  [][]byte          // whole, from their kind on
	data   [][]byte
}

func parsePNG(data []byte) (*pngFile, error) {
	f := &pngFile{chunks: map[string][]byte{}}
	for rest := data[len(pngSignature):]; len(rest) >= 12 && f.chunks["IEND"] == nil; {
		end := 8 + int(binary.BigEndian.Uint32(rest))
		if end+4 > len(rest) {
			break
		}
		kind, body := string(rest[4:8]), rest[8:end]
		sound := crc32.ChecksumIEEE(rest[4:end]) == binary.BigEndian.Uint32(rest[end:])
		switch {
		case !sound && slices.Contains([]string{"IHDR", "PLTE", "tRNS", "IDAT"}, kind):
			return nil, errors.New("wrong checksum in " + kind)
		case !sound:
		case kind == "IDAT":
			f.data = append(f.data, body)
		case kind == "tEXt" || kind == "zTXt" || kind == "iTXt":
			f.texts = append(f.texts, rest[4:end])
		case f.chunks[kind] == nil:
			f.chunks[kind] = body
		}
		rest = rest[end+4:]
	}
	return f, nil
}

func readPNG(ctx context.Context, data []byte, d *decoded) error {
	f, err := parsePNG(data)
	if err != nil {
		return err
	}
	if f.chunks["CgBI"] != nil {
		return unsupported("a PNG optimized for an iOS app", "export it as an ordinary PNG")
	}
	header := f.chunks["IHDR"]
	if len(header) != 13 {
		return io.ErrUnexpectedEOF
	}
	if err := checkSize(int(binary.BigEndian.Uint32(header)), int(binary.BigEndian.Uint32(header[4:]))); err != nil {
		return err
	}
	if err := f.readColor(d); err != nil {
		return err
	}
	img, err := f.decode(ctx)
	if err != nil && f.chunks["IEND"] == nil {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	d.image = raster.FromImage(img, nil)
	if header[9]&2 == 0 {
		d.model = gray
	}
	if f.chunks["acTL"] != nil {
		d.notice(onlyFirstFrame)
	}
	f.readMetadata(&d.metadata)
	return nil
}

// decode has one core inflate, while on another the standard decoder undoes the filters of what it takes for
// an uncompressed file. The checksum of the pixels passes through to it.
func (f *pngFile) decode(ctx context.Context) (image.Image, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	file := []byte(pngSignature)
	for _, kind := range []string{"IHDR", "PLTE", "tRNS"} {
		if body := f.chunks[kind]; body != nil {
			file = appendChunk(file, kind, body)
		}
	}
	in := &queue{next: appendChunk(file, "IDAT", []byte(zlibHeader)), more: make(chan []byte, 16)}
	go func() {
		defer close(in.more)
		in.err = f.inflate(func(part []byte) bool {
			select {
			case in.more <- part:
				return true
			case <-ctx.Done():
				return false
			}
		})
	}()
	return mosaic.Decode(ctx, png.Decode, in)
}

// inflate sends the rest of the uncompressed file, for as long as it is wanted.
func (f *pngFile) inflate(send func([]byte) bool) error {
	parts := make([]io.Reader, len(f.data))
	for i, part := range f.data {
		parts[i] = bytes.NewReader(part)
	}
	packed := bufio.NewReaderSize(io.MultiReader(parts...), 1<<16)
	_, _ = packed.Discard(len(zlibHeader)) // if that much is missing, the inflater will say so
	inflater := flate.NewReader(packed)
	var block bytes.Buffer
	for {
		block.Reset()
		n, err := block.ReadFrom(io.LimitReader(inflater, math.MaxUint16))
		if err != nil {
			return err
		}
		if n == 0 {
			sum, _ := packed.Peek(4)
			send(appendChunk(appendChunk(nil, "IDAT", []byte(lastEmptyBlock), sum), "IEND"))
			return nil
		}
		if !send(appendChunk(nil, "IDAT", []byte{0, byte(n), byte(n >> 8), ^byte(n), ^byte(n >> 8)}, block.Bytes())) {
			return nil
		}
	}
}

// queue reads what another goroutine sends, and then the error that it left before it closed the channel.
type queue struct {
	next []byte
	more chan []byte
	err  error
}

func (q *queue) Read(p []byte) (int, error) {
	if len(q.next) == 0 {
		if q.next = <-q.more; q.next == nil {
			return 0, cmp.Or(q.err, io.EOF)
		}
	}
	n := copy(p, q.next)
	q.next = q.next[n:]
	return n, nil
}
