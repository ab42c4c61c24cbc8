package lut

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"monge/engine/imageio"
	"monge/engine/safefile"
)

// The nodes a side of the LUTs that are written.
const (
	MinSize         = 2
	MaxSize         = 129
	DefaultCubeSize = 33
	DefaultHaldSize = 64
)

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// Read opens a .cube file, or a picture as a Hald LUT. It also gives the SHA-256 of the file. Errors name the file.
func Read(ctx context.Context, path string) (l *LUT, digest string, err error) {
	switch {
	case hasExtension(path, ".cube"):
		l, digest, err = readCubeFile(ctx, path)
	case !imageio.IsImageName(path):
		err = errors.New("a LUT must be a .cube file or a Hald picture")
	default:
		file, failure := imageio.Read(ctx, path)
		if failure != nil {
			return nil, "", failure
		}
		digest = file.Digest
		l, err = fromPicture(ctx, file.Image)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot read the LUT %s: %w", path, err)
	}
	return l, digest, nil
}

func readCubeFile(ctx context.Context, path string) (*LUT, string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close() //nolint:errcheck // only read
	hash := sha256.New()
	l, err := readCube(ctx, io.TeeReader(file, hash))
	return l, hex.EncodeToString(hash.Sum(nil)), err
}

// SizeFor is the size of a LUT to be written under a name: the wanted one, if the format allows it, or its default for 0.
func SizeFor(path string, wanted int) (int, error) {
	isHald := hasExtension(path, ".png")
	switch {
	case !isHald && !hasExtension(path, ".cube"):
		return 0, fmt.Errorf("end the name of the LUT %s in .cube, or in .png for a Hald picture", path)
	case wanted == 0 && isHald:
		return DefaultHaldSize, nil
	case wanted == 0:
		return DefaultCubeSize, nil
	case wanted < MinSize || wanted > MaxSize:
		return 0, fmt.Errorf("the size of a LUT must be from %d to %d, not %d", MinSize, MaxSize, wanted)
	case isHald && levelOf(wanted, 2) == 0:
		return 0, fmt.Errorf("the size of a Hald LUT must be a square, such as 36, 64 or 121, not %d", wanted)
	}
	return wanted, nil
}

// Write adds a LUT made by Sample to a group of files, in the format that its name says. The title goes into a .cube file's header.
func (l *LUT) Write(ctx context.Context, group *safefile.Group, path, title string, overwrite bool) error {
	size, err := SizeFor(path, l.cube.Size)
	switch {
	case err != nil:
	case hasExtension(path, ".cube"):
		err = group.Add(path, overwrite, func(w io.Writer) error { return l.writeCube(ctx, w, title) })
	default:
		_, err = imageio.Write(ctx, path, hald{l, size * levelOf(size, 2)}, imageio.Options{Overwrite: overwrite, Group: group})
	}
	return err
}
