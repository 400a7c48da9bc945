// Package confedit changes single values in other programs' configuration
// files. An edit splices the text, so every other byte stays: comments, order,
// indentation, line ends and encoding.
package confedit

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// Path leads to a value. An array's elements are named by their decimal index.
type Path []string

// To returns a longer path and leaves p as it is.
func (p Path) To(more ...string) Path { return slices.Concat(p, Path(more)) }

// At returns the path of element i of the array at p.
func (p Path) At(i int) Path { return p.To(strconv.Itoa(i)) }

func (p Path) String() string { return strings.Join(p, ".") }

func (p Path) split() (parent Path, last string) { return p[:len(p)-1], p[len(p)-1] }

// syntax is a file format. Its edits return new text, which Doc then verifies.
type syntax interface {
	decode(text string) (map[string]any, error)
	set(text string, path Path, value any) (string, error)
	remove(text string, path Path) string
}

// Doc is a configuration file being edited. After a failure every further edit
// does nothing, and Bytes reports it.
type Doc struct {
	syntax   syntax
	original []byte
	text     string
	values   map[string]any
	err      error
}

// JSON parses JSON, with or without comments and trailing commas.
func JSON(data []byte) (*Doc, error) { return parse(jsonSyntax{}, data) }

// TOML parses TOML. Only values in tables can be edited.
func TOML(data []byte) (*Doc, error) { return parse(tomlSyntax{}, data) }

func parse(s syntax, data []byte) (*Doc, error) {
	if _, err := typed.Text(data); err != nil {
		return nil, err
	}
	text := string(plaintext.Decode(data))
	values, err := s.decode(text)
	if err != nil {
		return nil, err
	}
	return &Doc{syntax: s, original: data, text: text, values: values}, nil
}

// Bytes returns the file as edited, in the encoding that it came in.
func (d *Doc) Bytes() ([]byte, error) {
	if d.err != nil {
		return nil, d.err
	}
	return plaintext.EncodeLike(d.original, d.text)
}

// Blank reports whether the file holds neither a value nor a comment.
func (d *Doc) Blank() bool { return strings.Trim(d.text, space+"{}") == "" }

// Get returns the value at path as encoding/json would decode it, or nil.
func (d *Doc) Get(path Path) any {
	var value any = d.values
	for _, step := range path {
		switch v := value.(type) {
		case map[string]any:
			value = v[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(v) {
				return nil
			}
			value = v[i]
		default:
			return nil
		}
	}
	return value
}

// String returns the string at path, or "".
func (d *Doc) String(path Path) string {
	s, _ := d.Get(path).(string)
	return s
}

// Len returns the number of elements or members at path.
func (d *Doc) Len(path Path) int {
	list, _ := d.Get(path).([]any)
	object, _ := d.Get(path).(map[string]any)
	return len(list) + len(object)
}

// Strings returns the strings of the array at path. One string is a list of one.
func (d *Doc) Strings(path Path) []string {
	if s, ok := d.Get(path).(string); ok {
		return []string{s}
	}
	var list []string
	for i := range d.Len(path) {
		list = append(list, d.String(path.At(i)))
	}
	return list
}

// Set puts value at path, and creates the objects that lead there.
func (d *Doc) Set(path Path, value any) {
	want := plain(value)
	if d.err != nil || reflect.DeepEqual(d.Get(path), want) {
		return
	}
	text, err := d.syntax.set(d.text, path, value)
	d.err = err
	if err == nil {
		d.accept(text, path, func() bool { return reflect.DeepEqual(d.Get(path), want) })
	}
}

// Append adds value to the array at path, which it creates if need be.
func (d *Doc) Append(path Path, value any) {
	switch list := d.Get(path).(type) {
	case nil:
		d.Set(path, []any{value})
	case []any:
		d.Set(path.At(len(list)), value)
	default:
		d.err = wrongKind(path, "a list")
	}
}

// Delete removes the value at path, and then the containers that this leaves
// with neither values nor comments.
func (d *Doc) Delete(path Path) {
	if d.err != nil || d.Get(path) == nil {
		return
	}
	before := d.values
	d.accept(d.syntax.remove(d.text, path), path, func() bool { return !reflect.DeepEqual(d.values, before) })
}

// accept takes edited text only if it parses and the edit took effect.
func (d *Doc) accept(text string, path Path, worked func() bool) {
	values, err := d.syntax.decode(text)
	d.text, d.values = text, values
	if err != nil || !worked() {
		d.err = memex.Errorf(memex.CodeInvalid, "%s is written in a form that cannot be edited safely", path).
			WithHint("change it by hand; `open-memex mcp --print-config CLIENT` shows the entry")
	}
}

// plain returns value as decoding its JSON would.
func plain(value any) (out any) {
	_ = json.Unmarshal([]byte(marshal(value, "", "")), &out) // marshal's output parses
	return out
}

// marshal renders one of our own values; an empty indent gives one line.
func marshal(value any, prefix, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	_ = encoder.Encode(value) // callers pass only strings, numbers, lists and objects
	return strings.TrimSuffix(out.String(), "\n")
}

func wrongKind(path Path, want string) error {
	return memex.Errorf(memex.CodeInvalid, "%s is not %s", path, want).WithHint("make it %s, or delete it", want)
}

func syntaxError(format string, line int, cause string) error {
	err := memex.Errorf(memex.CodeInvalid, "not valid %s: %s", format, cause).WithHint("repair the file, and run this again")
	err.Line = line
	return err
}
