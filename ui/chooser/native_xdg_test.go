//go:build !windows && !darwin

package chooser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlusesComeBack(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "Ann + Bo")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	want := filepath.Join(folder, "new file.monge")
	if got := withPluses(strings.ReplaceAll(want, "+", " ")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
