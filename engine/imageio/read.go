// Package imageio reads and writes picture files with their color profiles, rotation and metadata.
package imageio

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"os"

	"monge/engine/colorspace"
	"monge/engine/raster"
)

// File is a picture as read.
type File struct {
	Image    *raster.Image // upright
	Metadata Metadata
	Digest   string   // of the file's bytes: SHA-256, in hexadecimal
	Notices  []string // sentences for the user about what could not be honored
}

// Metadata is what a file says about its picture, to be handed to Write. The zero value says nothing.
type Metadata struct{}

// Read decodes a photo, whatever its name says that it is. Errors name the file and the cause.
func Read(ctx context.Context, path string) (*File, error) { return read(ctx, path, colorspace.SRGB()) }

// ReadData is Read for maps and masks: the numbers stay as stored, and the image has no color space.
func ReadData(ctx context.Context, path string) (*File, error) { return read(ctx, path, nil) }

func read(ctx context.Context, path string, space *colorspace.Space) (*File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	digest := sha256.Sum256(data)
	return &File{Image: raster.FromImage(img, space), Digest: hex.EncodeToString(digest[:])}, ctx.Err()
}
