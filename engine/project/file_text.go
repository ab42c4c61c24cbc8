package project

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// fileVersion rises when an older release would misread a file. Every release reads all earlier versions.
const fileVersion = 1

// header opens a project file, and says what it is.
type header struct {
	Version int `json:"monge_project"`
}

func encode(p Project) ([]byte, error) {
	// An empty list reads better than null.
	p.Images, p.References, p.Labels = append([]Image{}, p.Images...), append([]Reference{}, p.References...), append([]Label{}, p.Labels...)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(struct {
		header
		Project
	}{header{fileVersion}, p})
	return foldPoints(text.Bytes()), err
}

// foldPoints puts each stroke's points on one line. No name can be mistaken for them, since its quotes are escaped.
func foldPoints(text []byte) []byte {
	key := []byte(`"points": [`)
	var folded []byte
	for {
		before, after, found := bytes.Cut(text, key)
		folded = append(folded, before...)
		if !found {
			return folded
		}
		folded = append(folded, key...)
		for depth := 1; depth > 0; after = after[1:] {
			switch after[0] {
			case ' ', '\n':
				continue
			case '[':
				depth++
			case ']':
				depth--
			}
			folded = append(folded, after[0])
		}
		text = after
	}
}

var errNotProject = errors.New("it is not a Monge project")

func decode(text []byte) (Project, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), text)
	if err != nil {
		return Project{}, err
	}
	var head header
	err = json.Unmarshal(text, &head)
	switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
	case len(bytes.TrimSpace(text)) == 0:
		return Project{}, errors.New("the file is empty")
	case !bytes.Contains(text, []byte("monge_project")):
		return Project{}, errNotProject
	case isSyntax:
		return Project{}, fmt.Errorf("it is damaged at line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case err != nil || head.Version < 1:
		return Project{}, fmt.Errorf("%w: monge_project must be a version number", errNotProject)
	case head.Version > fileVersion:
		return Project{}, fmt.Errorf("a newer Monge saved it, in format %d, and this one reads up to format %d; update Monge to open it", head.Version, fileVersion)
	case !utf8.Valid(text):
		return Project{}, errors.New("it is not UTF-8 text; save it again as UTF-8")
	}

	// The lists wait, so that each item can start from its own defaults.
	file := struct {
		header
		Project
		Images     []json.RawMessage `json:"images"`
		References []json.RawMessage `json:"references"`
		Labels     []json.RawMessage `json:"labels"`
	}{Project: New()}
	err = decodeStrictly(text, &file)
	p := file.Project
	err = cmp.Or(err,
		each("image", file.Images, func(text json.RawMessage) error { return decodeOnto(&p.Images, NewImage(Picture{}), text) }),
		each("reference", file.References, func(text json.RawMessage) error { return decodeOnto(&p.References, NewReference(Picture{}), text) }),
		each("label", file.Labels, func(text json.RawMessage) error {
			var keyed struct {
				Label
				Key *Color `json:"key"`
			}
			if err := decodeStrictly(text, &keyed); err != nil || keyed.Key == nil {
				return cmp.Or(err, errors.New("it has no key"))
			}
			return decodeOnto(&p.Labels, NewLabel(*keyed.Key, ""), text)
		}),
	)
	return p, cmp.Or(err, p.Validate())
}

func decodeOnto[T any](list *[]T, defaults T, text []byte) error {
	*list = append(*list, defaults)
	return decodeStrictly(text, &(*list)[len(*list)-1])
}

// decodeStrictly refuses a name that it doesn't know, since ignoring a setting would change the result unseen.
func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := cmp.Or(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], "it")
		return fmt.Errorf("%s must be %s, not this %s", name, describe(wrong.Type), wrong.Value)
	}
	if name, ok := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); ok {
		return fmt.Errorf("%s is unknown: it is misspelled, or a newer Monge saved it", name)
	}
	return err
}

func describe(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Color]() || kind == reflect.String:
		return "text in quotes"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Int:
		return "a whole number"
	case kind == reflect.Float64:
		return "a number"
	case kind == reflect.Struct:
		return "a group in { }"
	default:
		return "a list in [ ]"
	}
}
