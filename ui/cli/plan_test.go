package cli

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
)

// inFolderOfPoints works in a new folder that holds point files.
func inFolderOfPoints(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.csv": "x,y,mass\n0,0,1\n9,9,0\n4,0,3\n", "b.csv": "0,1\n4,2\n", "flat.csv": "x\n\n1\n", "nan.csv": "1,2\n3,NaN\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPlanReportsAndWritesTheOptimum(t *testing.T) {
	inFolderOfPoints(t)
	const optimum = 0.25*1 + 0.25*17 + 0.5*4
	for _, flags := range []string{"--exact", "--overwrite", "--overwrite --sigma 0.1 --k 1 --theta 0.1"} {
		status, stdout, stderr := call("plan a.csv b.csv --json -o plan.csv " + flags)
		var report map[string]any
		if err := json.Unmarshal([]byte(stdout), &report); err != nil || status != succeeded || stderr != "" {
			t.Fatalf("%s: status %d, %q, %v", flags, status, stderr, err)
		}
		bound, _ := report["lower_bound"].(float64)
		if report["cost"] != optimum || math.Abs(bound-optimum) > 1e-9 || report["converged"] != true || report["arcs"] != 3.0 || report["mass_error"] == nil {
			t.Errorf("%s: %s", flags, stdout)
		}
		if rows, err := os.ReadFile("plan.csv"); err != nil || string(rows) != "i,j,mass\n0,0,0.25\n2,0,0.25\n2,1,0.5\n" {
			t.Errorf("%s: %q, %v", flags, rows, err)
		}
	}
	if _, stdout, _ := call("plan a.csv b.csv"); !strings.Contains(stdout, "3 and 2, of dimension 2\ncost         6.5\n") {
		t.Errorf("printed %q", stdout)
	}
}

func TestPlanRefusesWithAReason(t *testing.T) {
	inFolderOfPoints(t)
	for args, want := range map[string]struct {
		status int
		reason string
	}{
		"a.csv b.csv --auxiliary pixels": {wrongCall, "samples from a photo"},
		"a.csv b.csv --theta 3":          {wrongCall, "theta must be from"},
		"a.csv flat.csv":                 {failed, "flat.csv: row 3: the point has dimension 1"},
		"nan.csv b.csv":                  {failed, "nan.csv: row 2: a coordinate"},
		"a.csv missing.csv":              {failed, "missing.csv"},
		"a.csv b.csv -o b.csv":           {failed, "--overwrite"},
	} {
		if status, stdout, stderr := call("plan " + args); status != want.status || stdout != "" || !strings.Contains(stderr, want.reason) {
			t.Errorf("%s: status %d, %q, %q", args, status, stdout, stderr)
		}
	}
}
