package mapset

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// roleOfWord knows the words of ambientCG, Poly Haven, Substance and plain names, run together and in lower case.
var roleOfWord = func() map[string]string {
	roles := map[string]string{}
	for role, words := range map[string]string{
		RoleColor:      "color colour col basecolor basecolour basemap albedo alb albedotransparency diffuse diff dif diffusecolor", //nolint:misspell // others' file names
		RoleNormal:     "normal normals nor norm nrm nml normalmap",
		RoleNormalGL:   "normalgl norgl nrmgl normalogl normalopengl",
		RoleNormalDX:   "normaldx nordx nrmdx normaldirectx",
		RoleRoughness:  "roughness rough rgh specularroughness",
		RoleGloss:      "gloss glossiness smoothness",
		RoleMetalness:  "metalness metallic metal mtl",
		RoleHeight:     "height heightmap displacement displace disp bump",
		RoleOcclusion:  "ao occlusion occ ambientocclusion mixedao",
		RoleORM:        "arm orm occlusionroughnessmetallic occlusionroughnessmetalness aoroughmetal",
		RoleMetalRough: "metallicroughness",
		RoleMetalGloss: "metallicsmoothness",
		RoleCopy: "opacity alpha mask maskmap emission emissive emissioncolor emissivecolor specular spec specularcolor specularlevel " +
			"refl reflection translucency translucent transmission subsurface subsurfacecolor cavity curvature bentnormal roughao " +
			"coatnormal coatroughness coatcolor sheencolor sheenroughness anisotropy",
		RoleSkip: "preview thumb thumbnail",
	} {
		for word := range strings.FieldsSeq(words) {
			roles[word] = role
		}
	}
	return roles
}()

// wordPattern splits at punctuation, digits and capitals: "Tiles07_NormalGL" is Tiles, 07, Normal, GL. As it cannot look ahead,
// "GLNormal" stays one word.
var wordPattern = regexp.MustCompile(`\p{Lu}*[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)

// name is a file name, taken apart around the last word that names a map.
type name struct {
	before, word, after string // together, the name without its extension; all is in before if no word names a map
	role                string // RoleSkip if no word does
}

func parseName(path string) name {
	const longestPhrase = 3 // as in Occlusion Roughness Metallic
	stem := stemOf(path)
	spans := wordPattern.FindAllStringIndex(stem, -1)
	words := wordsOf(stem)
	for end := len(words); end > 0; end-- {
		for first := max(0, end-longestPhrase); first < end; first++ {
			role, known := roleOfWord[strings.Join(words[first:end], "")]
			from, to := spans[first][0], spans[end-1][1]
			// A pair of words apart is a material's name and a map, as in rusty_metallic_roughness.
			if !known || role == RoleMetalRough && strings.ContainsAny(stem[from:to], "_- ") {
				continue
			}
			if role == RoleNormal {
				role = conventionIn(words[end:])
			}
			return name{stem[:from], stem[from:to], stem[to:], role}
		}
	}
	return name{before: stem, role: RoleSkip}
}

// conventionIn finds a convention that stands apart from its word, as in normal_4k_dx.
func conventionIn(words []string) string {
	for _, word := range words {
		if role := roleOfWord["normal"+word]; role != "" {
			return role
		}
	}
	return RoleNormal
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func wordsOf(text string) []string {
	words := wordPattern.FindAllString(text, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

// namesTheMaterial reports whether all of n is how the other's name starts, as with the preview Metal049.png of Metal049_Color.png.
func (n name) namesTheMaterial(other name) bool {
	words, start := wordsOf(n.before+n.word+n.after), wordsOf(other.before)
	return other.role != RoleSkip && len(words) <= len(start) && slices.Equal(words, start[:len(words)])
}
