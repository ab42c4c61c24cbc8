package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestLUTFlags(t *testing.T) {
	inFolderOfPhotos(t)
	for _, wrong := range []string{"--lut-size 17", "--lut a.png", "--lut a.3dl", "--lut a.cube --lut-size 130", "--lut h.png --lut-size 33"} {
		if status, _, stderr := call(colorCall + "-o a.png " + wrong); status != wrongCall {
			t.Errorf("%s: status %d, %s", wrong, status, stderr)
		}
	}
	if out := mustCall(t, colorCall+"-o a.png --lut a.cube --lut-size 17"); !strings.HasSuffix(out, "a.cube\n") || !bytes.Contains(contentOf(t, "a.cube"), []byte("\nLUT_3D_SIZE 17\n")) {
		t.Errorf("printed %q", out)
	}
	status, _, stderr := call(colorCall + "-o b.png --lut a.cube")
	if _, err := os.Stat("b.png"); status != failed || !strings.Contains(stderr, "--overwrite") || err == nil {
		t.Errorf("with a LUT in the way: status %d, %s", status, stderr)
	}
	if status, _, stderr := call("apply day.png a.png -o c.png"); status != failed || !strings.Contains(stderr, "day.png: it is 120 x 80") {
		t.Errorf("with a photo for a LUT: status %d, %s", status, stderr)
	}
}
