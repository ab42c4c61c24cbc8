// Package imageio reads and writes picture files with their color profiles, rotation and metadata.
//
// The codecs are libraries'. This package handles what lies around the pixels, and shares the work among the cores.
package imageio

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// The largest picture and the largest file that are read.
const (
	MaxPixels   = 300_000_000
	maxSide     = 1_000_000
	maxFileSize = 4 << 30
)

// File is a picture as read.
type File struct {
	Image    *raster.Image // upright
	Metadata Metadata
	Digest   string   // of the file's bytes: SHA-256, in hexadecimal
	Notices  []string // sentences for the user about what could not be honored
}

// Read decodes a photo, whatever its name says that it is. Errors name the file and the cause.
func Read(ctx context.Context, path string) (*File, error) { return read(ctx, path, false) }

// ReadData is Read for maps and masks: the numbers stay as stored, and the image has no color space.
func ReadData(ctx context.Context, path string) (*File, error) { return read(ctx, path, true) }

// Digest is what File.Digest would be, without decoding.
func Digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", readFailure(path, err)
	}
	defer file.Close() //nolint:errcheck // only read
	sum, err := digest(file)
	return sum, readFailure(path, err)
}

func digest(content io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// read works in a goroutine that it abandons on cancellation, as some codecs cannot be interrupted.
func read(ctx context.Context, path string, asData bool) (*File, error) {
	var file *File
	err := abandonable(ctx, func() error {
		data, err := load(path)
		if err != nil {
			return err
		}
		sum := make(chan string, 1)
		go func() {
			text, _ := digest(bytes.NewReader(data))
			sum <- text
		}()
		if file, err = decode(ctx, data, asData); err != nil {
			return err
		}
		file.Digest = <-sum
		return nil
	})
	if err != nil {
		return nil, readFailure(path, err)
	}
	return file, nil
}

func abandonable(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func readFailure(path string, err error) error {
	if err == nil {
		return nil
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// load looks at the start of a file before it takes all of it, so that a film is refused as quickly as a letter.
func load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	buffered := bufio.NewReader(file)
	start, _ := buffered.Peek(signatureSize)
	if _, err := identify(start, path); err != nil {
		return nil, err
	}
	if info.Size() > maxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d GiB", maxFileSize>>30)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(buffered, maxFileSize))
	return data.Bytes(), err
}

// decoded is what a format's reader finds, before it is given meaning.
type decoded struct {
	image       *raster.Image       // plain data, as stored
	model       model               // of its channels
	profile     []byte              // ICC
	space       *colorspace.Space   // what the file says in some other way, if anything
	orientation *raster.Orientation // if the format has its own, which overrules EXIF
	metadata    Metadata
	notices     []string
}

// model is named by the number of channels in a profile for it.
type model int

const (
	gray model = 1
	rgb  model = 3
	cmyk model = 4 // with black in the place of alpha
)

func decode(ctx context.Context, data []byte, asData bool) (*File, error) {
	format, err := identify(data[:min(len(data), signatureSize)], "")
	if err != nil {
		return nil, err
	}
	d := &decoded{model: rgb}
	if err := format.read(ctx, data, d); err != nil {
		return nil, explain(format.name, err)
	}
	if d.image.Format().Gray {
		d.model = gray
	}
	if err := d.interpret(ctx, asData); err != nil {
		return nil, err
	}
	upright, err := d.image.Oriented(ctx, *cmp.Or(d.orientation, &d.metadata.orientation))
	return &File{Image: upright, Metadata: d.metadata, Notices: d.notices}, err
}

func (d *decoded) notice(format string, args ...any) {
	d.notices = append(d.notices, fmt.Sprintf(format, args...))
}

const onlyFirstFrame = "Only the first frame of the animation is used."

// checkSize is called with what a header claims, before anything is allocated.
func checkSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return errors.New("it has no pixels")
	case width > MaxPixels/height:
		return refusal(fmt.Sprintf("it has %d x %d pixels, and the limit is %d megapixels", width, height, MaxPixels/1_000_000))
	case max(width, height) > maxSide:
		return refusal(fmt.Sprintf("it has %d x %d pixels, and the limit for one side is %d", width, height, maxSide))
	}
	return nil
}
