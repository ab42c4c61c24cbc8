package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/raster"
)

// call runs a command line whose words have no spaces.
func call(line string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = Run(strings.Fields(line), Host{Stdout: &out, Stderr: &errs, Version: "1.2.3"})
	return status, out.String(), errs.String()
}

func mustCall(t *testing.T, line string) (stdout string) {
	t.Helper()
	status, stdout, stderr := call(line)
	if status != succeeded {
		t.Fatalf("%s: status %d, %s", line, status, stderr)
	}
	return stdout
}

// inFolderOfPhotos works in a new folder that holds two photos and their masks.
func inFolderOfPhotos(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, src := range map[string]raster.Source{
		"day.png": example.Day.Picture(120, 80), "day-mask.png": example.Day.Mask(120, 80),
		"sun,set.jpg": example.Sunset.Picture(120, 80), "sunset-mask.png": example.Sunset.Mask(120, 80),
	} {
		if _, err := imageio.Write(t.Context(), name, src, imageio.Options{}); err != nil {
			t.Fatal(err)
		}
	}
}

func contentOf(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

const colorCall = "color day.png -r sun,set.jpg --colors 64 "

func TestRenderRepeatsASavedCommand(t *testing.T) {
	inFolderOfPhotos(t)
	stdout := mustCall(t, colorCall+"-o a.png --json --save-project job.monge --strength 0.8 --crop 0,0,0.1,0 --method cramer "+
		"--labels day-mask.png --reference-labels sunset-mask.png --label 2f8cff=0.5 --label ff8a1f=keep")
	var r report
	if err := json.Unmarshal([]byte(stdout), &r); err != nil || !strings.HasSuffix(r.Output, "a.png") {
		t.Errorf("report %q: %v", stdout, err)
	}
	mustCall(t, "render job.monge -o b.png")
	if !bytes.Equal(contentOf(t, "a.png"), contentOf(t, "b.png")) {
		t.Error("the project renders other bytes")
	}
	mustCall(t, "render job.monge -o day.png --overwrite")
	if status, _, stderr := call("render job.monge -o c.png"); status != failed || !strings.Contains(stderr, "day.png has changed") {
		t.Errorf("grading twice gave status %d, %q", status, stderr)
	}
}

func TestEveryColorFlagChangesTheResult(t *testing.T) {
	inFolderOfPhotos(t)
	mustCall(t, colorCall+"-o plain.png")
	for _, flags := range []string{
		"--strength 0.5", "--method wasserstein", "--method cramer", "--smoothness 1", "--proportions 0", "--keep-brightness 1",
		"--colors 16", "--k 0 --theta 2", "--k 0 --auxiliary pixels", "--crop 0,0.5,0,0", "-r day-mask.png --weight 1 --weight 0.2", "--depth 16",
	} {
		mustCall(t, colorCall+"-o other.png --overwrite "+flags)
		if bytes.Equal(contentOf(t, "plain.png"), contentOf(t, "other.png")) {
			t.Errorf("%s changed nothing", flags)
		}
	}
}

func TestBadInputIsNamedAndNothingIsLost(t *testing.T) {
	inFolderOfPhotos(t)
	day := contentOf(t, "day.png")
	for name, content := range map[string][]byte{"cut.png": day[:len(day)/2], "notes.jpg": []byte("some notes")} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"color gone.png -r day.png -o out.png", failed, "gone.png"},
		{"color cut.png -r day.png -o out.png", failed, "cut.png"},
		{"color day.png -r notes.jpg -o out.png", failed, "notes.jpg"},
		{colorCall + "-o day.png", failed, "--overwrite"},
		{colorCall + "-o out.png --labels day-mask.png --label 123456=keep", failed, "#123456"},
		{colorCall + "-o out.png --weight 0", failed, "weight of 0"},
		{colorCall + "-o out.png --strength 2", wrongCall, "strength"},
		{colorCall + "-o out.png --theta NaN", wrongCall, "theta"},
		{colorCall + "-o out.png --crop 0.6,0,0.6,0", wrongCall, "crop"},
		{colorCall + "-o out.png --crop 1,2", wrongCall, "four fractions"},
		{colorCall + "-o out.png --label ff0000=hide", wrongCall, "action"},
		{colorCall + "-o out.png --weight 1 --weight 2", wrongCall, "references"},
		{"color day.png -o out.png", wrongCall, "--reference"},
	} {
		if status, stdout, stderr := call(c.line); status != c.status || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: status %d, %q, %q", c.line, status, stdout, stderr)
		}
	}
	if _, err := os.Stat("out.png"); err == nil || !bytes.Equal(day, contentOf(t, "day.png")) {
		t.Error("a failed job wrote something")
	}
}

func TestFilesAloneOpenTheWindow(t *testing.T) {
	for _, want := range [][]string{nil, {"a.jpg", "b,c.jpg"}} {
		got := []string{"no window"}
		if status := Run(want, Host{OpenWindow: func(files []string) error { got = files; return nil }}); status != succeeded || !slices.Equal(got, want) {
			t.Errorf("%q: status %d, opened %q", want, status, got)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	for line, want := range map[string]string{"--version": "monge 1.2.3", "--help": "Examples:", "color --help": "From 0 to 1."} {
		if got := mustCall(t, line); !strings.Contains(got, want) {
			t.Errorf("%s: %q", line, got)
		}
	}
}
