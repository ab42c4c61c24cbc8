package cli

import (
	"bytes"
	"testing"
)

func TestTextureFlagsReachTheResultAndTheProject(t *testing.T) {
	inFolderOfPhotos(t)
	const line = "texture day.png -r sun,set.jpg "
	mustCall(t, line+"-o plain.png")
	mustCall(t, line+"-o a.png --loss cramer --tile --layout 0.8 --scale 2 --save-project job.monge")
	mustCall(t, "render job.monge -o b.png")
	if a := contentOf(t, "a.png"); !bytes.Equal(a, contentOf(t, "b.png")) || bytes.Equal(a, contentOf(t, "plain.png")) {
		t.Error("the project renders other bytes, or the flags did nothing")
	}
	if status, _, stderr := call(line + "-o c.png --scale 0"); status != wrongCall {
		t.Errorf("a scale of 0 gives status %d: %s", status, stderr)
	}
}
