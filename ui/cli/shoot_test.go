package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/raster"
	"monge/engine/shoot"
)

// inFolderWithShoot makes a folder of two good images, a broken one, a raw file and a note.
func inFolderWithShoot(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("shoot", 0o777); err != nil {
		t.Fatal(err)
	}
	for name, src := range map[string]raster.Source{
		"hero.png": example.Sunset.Picture(60, 40), "shoot/a.png": example.Day.Picture(60, 40), "shoot/b.jpg": example.Day.Picture(40, 60),
	} {
		if _, err := imageio.Write(t.Context(), name, src, imageio.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"shoot/c.jpg", "shoot/d.nef", "shoot/notes.txt"} {
		if err := os.WriteFile(name, []byte("text"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func expectShoot(t *testing.T, line string, want int) (stdout, stderr string) {
	t.Helper()
	status, stdout, stderr := call(line)
	if status != want {
		t.Fatalf("%s: status %d, want %d: %s", line, status, want, stderr)
	}
	return stdout, stderr
}

func TestAShootFinishesPastABadFileAndResumes(t *testing.T) {
	inFolderWithShoot(t)
	const line = "color shoot -r hero.png -o graded --colors 32"
	stdout, stderr := expectShoot(t, line, failed)
	if strings.Count(stdout, "\n") != 2 || !strings.Contains(stderr, "c.jpg") || !strings.Contains(stderr, "d.nef") || strings.Contains(stderr, "notes") {
		t.Errorf("printed %q and %q", stdout, stderr)
	}
	if _, stderr := expectShoot(t, line, failed); !strings.Contains(stderr, "--resume") {
		t.Errorf("a second run said %q", stderr)
	}
	stdout, _ = expectShoot(t, line+" --resume --json", failed)
	var report shootReport
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || report.Skipped != 2 || report.Images[2].Status != shoot.Failed {
		t.Errorf("%s: %v", stdout, err)
	}
}

func TestOneLookGoesToAShootALUTAndAProject(t *testing.T) {
	inFolderWithShoot(t)
	const images = " shoot/a.png shoot/b.jpg --format png "
	expectShoot(t, "color"+images+"-r hero.png -o graded --colors 32 --fit-on shoot/b.jpg --lut graded/look.cube --save-project job.monge", succeeded)
	expectShoot(t, "render job.monge -o rendered --format png", succeeded)
	expectShoot(t, "apply graded/look.cube"+images+"-o applied", succeeded)
	for _, name := range []string{"a.png", "b.png"} {
		if !bytes.Equal(contentOf(t, "graded/"+name), contentOf(t, "rendered/"+name)) {
			t.Errorf("%s: the project gives another picture", name)
		}
		if _, err := os.Stat("applied/" + name); err != nil {
			t.Error(err)
		}
	}
}

func TestWrongCallsForAShoot(t *testing.T) {
	inFolderWithShoot(t)
	for _, flags := range []string{
		"shoot -o graded.jpg", "shoot -o graded --lut look.cube", "shoot -o graded --fit-on hero.png", "shoot/a.png -o a.png --format jpg",
	} {
		expectShoot(t, "color -r hero.png "+flags, wrongCall)
	}
	if _, err := os.Stat("graded"); err == nil {
		t.Error("a wrong call made the folder")
	}
}
