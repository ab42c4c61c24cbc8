package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"monge/engine/example"
	"monge/engine/imageio"
	"monge/engine/raster"
)

// inFolderOfMaterials works in a new folder that holds two materials and a photo.
func inFolderOfMaterials(t *testing.T) {
	const side = 64
	t.Chdir(t.TempDir())
	for name, src := range map[string]raster.Source{
		"bricks/b_diff.jpg": example.Bricks.Color(side), "bricks/b_nor_gl.png": example.Bricks.Normal(side),
		"bricks/b_rough.png": example.Bricks.Roughness(side), "bricks/b_disp.png": example.Bricks.Height(side),
		"bricks/b_metal.png": example.Bricks.Height(side), "bricks/b_ao.png": example.Bricks.Height(side),
		"scan/1.png": example.Cobbles.Color(side), "scan/2.png": example.Cobbles.Normal(side), "photo.jpg": example.Cobbles.Photo(side),
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if _, err := imageio.Write(t.Context(), name, src, imageio.Options{}); err != nil {
			t.Fatal(err)
		}
	}
}

// differing lists the maps of the bricks that two exports disagree on.
func differing(t *testing.T, a, b string) (maps []string) {
	for _, name := range []string{"diff", "nor_gl", "rough", "metal", "disp", "ao"} {
		if file := "b_" + name + ".png"; !bytes.Equal(contentOf(t, filepath.Join(a, file)), contentOf(t, filepath.Join(b, file))) {
			maps = append(maps, name)
		}
	}
	return maps
}

func TestEveryMaterialFlagActs(t *testing.T) {
	inFolderOfMaterials(t)
	const line = "material bricks -r photo.jpg --overwrite -o "
	mustCall(t, line+"usual")
	mustCall(t, line+"original --strength 0")
	for _, flag := range []string{"--layout 0.9", "--scale 0.5", "--relief 2", "--loss cramer", "--seed 2", "--strength 0.5", "--crop 0,0,0.5,0"} {
		if mustCall(t, line+"out "+flag); differing(t, "usual", "out") == nil {
			t.Errorf("%s changes nothing", flag)
		}
	}
	for lock, name := range map[string]string{"color": "diff", "normal": "nor_gl", "roughness": "rough", "metalness": "metal", "height": "disp", "occlusion": "ao"} {
		mustCall(t, line+"out --lock-"+lock)
		if slices.Contains(differing(t, "original", "out"), name) || !slices.Contains(differing(t, "original", "usual"), name) {
			t.Errorf("--lock-%s does not decide whether %s changes", lock, name)
		}
	}
}

func TestRenderRepeatsAMaterial(t *testing.T) {
	inFolderOfMaterials(t)
	mustCall(t, "material bricks -r scan --map 1.png=color --map scan/2.png=normal-gl --lock-height -o a --save-project job.monge")
	if mustCall(t, "render job.monge -o b"); differing(t, "a", "b") != nil {
		t.Errorf("the project renders other %v", differing(t, "a", "b"))
	}
	if err := os.WriteFile("bricks/b_rough.png", contentOf(t, "bricks/b_disp.png"), 0o666); err != nil {
		t.Fatal(err)
	}
	if status, _, stderr := call("render job.monge -o c"); status != failed || !strings.Contains(stderr, "b_rough.png has changed") {
		t.Errorf("a changed map gave status %d, %q", status, stderr)
	}
}

func TestMaterialComplaints(t *testing.T) {
	inFolderOfMaterials(t)
	if err := os.WriteFile("scan/height.exr", []byte("v/1\x01\x02\x00\x00\x00"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line, want string
		status     int
	}{
		{"material scan -r photo.jpg -o out", "height.exr", failed},
		{"material scan -r photo.jpg --map height.exr=copy -o out", "--map", failed},
		{"material bricks -r photo.jpg -o bricks", "--overwrite", failed},
		{"material bricks -r photo.jpg -o photo.jpg", "photo.jpg", failed},
		{"material nowhere -r photo.jpg -o out", "nowhere", failed},
		{"material bricks -r photo.jpg --map b_ao.png=shiny -o out", "normal-dx", wrongCall},
		{"material bricks -r photo.jpg --map other.png=color -o out", "other.png", wrongCall},
	} {
		if status, _, stderr := call(c.line); status != c.status || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: status %d, %q", c.line, status, stderr)
		}
	}
	if _, err := os.Stat("out"); err == nil {
		t.Error("a failed job left its folder")
	}
}
