package jpegstrip

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// photo has ramps, which make DC predictions large, and noise, which makes long codes.
func photo(width, height int) *image.RGBA {
	img, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for i := range img.Pix {
		x, y := i/4%width, i/4/width
		img.Pix[i] = [4]byte{byte(255 * y / height), byte(x + y), byte(random.IntN(1 + x%200)), 255}[i%4]
	}
	return img
}

func standard(t testing.TB, img image.Image) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 95}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func inStrips(t testing.TB, img *image.RGBA, rows int) []byte {
	var file []byte
	encoder := Encoder{Height: img.Rect.Dy(), StripHeight: rows, Quality: 95, Applications: []Segment{{App0 + 1, []byte("note")}}}
	for top := 0; top < encoder.Height; top += rows {
		strip, err := encoder.Strip(top/rows, img.SubImage(image.Rect(0, top, img.Rect.Dx(), top+rows)))
		if err != nil {
			t.Fatal(err)
		}
		file = append(file, strip...)
	}
	return file
}

// expectSame decodes a file in pieces, with no fallback, and another with the standard library.
func expectSame(t *testing.T, data, reference []byte) {
	t.Helper()
	want, err := jpeg.Decode(bytes.NewReader(reference))
	if err != nil {
		t.Fatal(err)
	}
	file, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	got, err := file.decodeInPieces(t.Context())
	if err != nil || got.Bounds() != want.Bounds() {
		t.Fatalf("%v, for %v", err, want.Bounds())
	}
	for y := range file.Height {
		for x := y % 3; x < file.Width; x += 3 {
			if got.At(x, y) != want.At(x, y) {
				t.Fatalf("at (%d, %d): got %v, want %v", x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}

func TestStripsGiveThePixelsOfTheWhole(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {17, 33}, {901, 707}} {
		img := photo(size.X, size.Y)
		whole, joined := standard(t, img), inStrips(t, img, 32)
		expectSame(t, whole, whole)
		expectSame(t, joined, whole)
		expectSame(t, whole, joined)
		expectSame(t, whole[:len(whole)-2], whole) // as some cameras leave out the end marker
	}
}

func TestEveryLayoutOfLibjpegIsCut(t *testing.T) {
	if _, err := exec.LookPath("cjpeg"); err != nil {
		t.Skip("cjpeg, of libjpeg, is not installed")
	}
	img := photo(691, 427)
	ppm := fmt.Appendf(nil, "P6 %d %d 255\n", img.Rect.Dx(), img.Rect.Dy())
	for i := 0; i < len(img.Pix); i += 4 {
		ppm = append(ppm, img.Pix[i:i+3]...)
	}
	encode := func(options string) []byte {
		command := exec.Command("cjpeg", strings.Fields(options)...)
		command.Stdin = bytes.NewReader(ppm)
		file, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	for _, pixels := range []string{"-sample 2x2 -quality 98", "-sample 2x1", "-sample 1x1", "-sample 4x1 -quality 5"} {
		plain := encode(pixels)
		for _, coding := range []string{"-optimize", "-restart 7B", "-progressive", "-progressive -restart 1"} {
			t.Run(pixels+" "+coding, func(t *testing.T) { expectSame(t, encode(pixels+" "+coding), plain) })
		}
	}
	for _, options := range []string{"-grayscale -optimize", "-rgb"} {
		t.Run(options, func(t *testing.T) { expectSame(t, encode(options), encode(options)) })
	}
}

func TestLostDataIsAnError(t *testing.T) {
	img := photo(64, 200)
	for _, data := range [][]byte{standard(t, img), inStrips(t, img, 16)} {
		for _, damaged := range [][]byte{data[:len(data)-20], append(bytes.Clone(data[:len(data)/2]), 0xff, endOfImage)} {
			file, err := Parse(damaged)
			if err == nil {
				_, err = file.Decode(t.Context())
			}
			if err == nil {
				t.Errorf("%d of %d bytes gave a picture", len(damaged), len(data))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(standard(f, photo(20, 20)))
	f.Add(inStrips(f, photo(9, 40), 16))
	f.Add(bytes.Replace(bytes.Replace(standard(f, photo(20, 20)), []byte{0xff, baselineFrame}, []byte{0xff, progressiveFrame}, 1), []byte{0x11, 0, 63, 0}, []byte{0x11, 0, 0, 0}, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		if err != nil || file.Width*file.Height > 1<<20 {
			return
		}
		if img, err := file.Decode(t.Context()); err == nil && img.Bounds().Size() != image.Pt(file.Width, file.Height) {
			t.Errorf("got %v from a header of %d x %d", img.Bounds(), file.Width, file.Height)
		}
	})
}
