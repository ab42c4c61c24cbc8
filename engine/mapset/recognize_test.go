package mapset

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"monge/engine/material"
)

func folderOf(t *testing.T, names ...string) string {
	folder := t.TempDir()
	for _, name := range names {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte("no picture"), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestRecognize(t *testing.T) {
	for scheme, files := range map[string]string{
		"ambientCG": `Metal049A_1K-JPG_Color.jpg=color Metal049A_1K-JPG_NormalDX.jpg=normal-dx Metal049A_1K-JPG_NormalGL.jpg=normal-gl
			Metal049A_1K-JPG_Roughness.jpg=roughness Metal049A_1K-JPG_Metalness.jpg=metalness Metal049A_1K-JPG_Displacement.jpg=height
			Metal049A_1K-JPG_AmbientOcclusion.jpg=occlusion Metal049A_1K-JPG_Opacity.jpg=copy Metal049A.png=skip Metal049A_PREVIEW.jpg=skip
			Metal049A_1K-JPG.usdc= Metal049A_1K-JPG.mtlx=`,
		"Poly Haven": `textures/metal_plate_02_diff_1k.jpg=color textures/metal_plate_02_nor_gl_1k.exr=normal-gl
			textures/metal_plate_02_nor_dx_1k.png=normal-dx textures/metal_plate_02_nor_dx_1k.exr=skip textures/metal_plate_02_arm_1k.jpg=orm
			textures/metal_plate_02_rough_1k.jpg=roughness textures/metal_plate_02_metal_1k.jpg=metalness textures/metal_plate_02_ao_1k.jpg=occlusion
			textures/metal_plate_02_disp_1k.png=height textures/metal_plate_02_bump_1k.png=copy textures/metal_plate_02.png=skip metal_plate_02.blend=`,
		"Substance": `Rough_Wood_Base_Color.png=color Rough_Wood_Normal_OpenGL.png=normal-gl Rough_Wood_Normal_DirectX.png=normal-dx
			Rough_Wood_Normal.png=normal Rough_Wood_Mixed_AO.png=occlusion Rough_Wood_OcclusionRoughnessMetallic.png=orm Rough_Wood_Height.png=height
			Rough_Wood_Glossiness.png=gloss Rough_Wood_MetallicSmoothness.png=metal-gloss Rough_Wood_EmissiveColor.png=copy`,
		"plain": `ALBEDO.JPG=color normal.png=normal normal_4k_dx.png=normal-dx metal.png=metalness bump.tif=height ao.jpg=occlusion
			sphere.png=skip ._normal.png= readme.txt=`,
		"names that hold other words": `rusty-metallic_roughness.png=roughness rusty-metallic_basecolor.png=color rusty-metallic_metallic.png=metalness
			rusty-metallic.png=skip`,
		"glTF and other scripts": `木材_baseColor.png=color 木材_metallicRoughness.png=metal-rough Béton_NRM.png=normal`,
	} {
		want := map[string]string{}
		var names []string
		for pair := range strings.FieldsSeq(files) {
			name, role, _ := strings.Cut(pair, "=")
			names, want[filepath.Base(name)] = append(names, name), role
		}
		picture, err := Recognize(folderOf(t, names...))
		if err != nil || !IsSet(picture) || want[filepath.Base(picture.Path)] != RoleColor {
			t.Fatalf("%s: %v, %v", scheme, picture, err)
		}
		got := map[string]string{}
		for _, m := range picture.Maps {
			got[filepath.Base(m.Path)] = m.Role
		}
		for name, role := range want {
			if got[name] != role {
				t.Errorf("%s: %s is %q, not %q", scheme, name, got[name], role)
			}
		}
	}
}

func TestPhotosAreNoSet(t *testing.T) {
	if picture, err := Recognize(folderOf(t, "IMG_0001.jpg", "wall.png")); err != nil || HasMaps(picture) {
		t.Errorf("got %v, %v", picture, err)
	}
	if picture, err := Recognize(folderOf(t, "rusty metal.jpg", "autumn color.jpg")); err != nil || IsSet(picture) {
		t.Errorf("got %v, %v", picture, err)
	}
}

func TestAssignKeepsTheColorMapAsTheFile(t *testing.T) {
	picture, err := Recognize(folderOf(t, "normal.png", "orm.png", "scan.png"))
	if err != nil {
		t.Fatal(err)
	}
	Assign(&picture, 2, RoleColor)
	holder, _ := Holder(picture.Maps, material.Metalness)
	if _, hasHeight := Holder(picture.Maps, material.Height); filepath.Base(picture.Path) != "scan.png" || holder.Role != RoleORM || hasHeight {
		t.Errorf("the file is %s, metalness is in %v, and height: %v", picture.Path, holder, hasHeight)
	}
}

func FuzzParseName(f *testing.F) {
	for _, name := range []string{"albedo.jpg", "Tiles07_2K_Color.png", "wood_diff_1k.jpg", "a_nor_dx_4k.png", "normal_2k_dx.png", "scan.tif"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, file string) {
		model := parseName(file)
		if model.before+model.word+model.after != stemOf(file) {
			t.Fatalf("%q came apart as %q", file, model)
		}
		if name := nameLike(model, material.Roughness) + ".png"; !strings.Contains(strings.ToLower(name), "rough") {
			t.Fatalf("%q gave %q", file, name)
		}
	})
}
