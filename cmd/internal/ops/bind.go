package ops

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// Bind fills a request from the values of a JSON object. Clients send numbers,
// switches, lists and objects as strings, and mean no harm by it. A misspelt
// key is refused, since ignoring it would answer another question than was asked.
func Bind(request any, fields []Field, object []byte) error {
	if err := json.Unmarshal(object, new(json.RawMessage)); err != nil {
		return memex.Errorf(memex.CodeInvalid, "cannot read the request: %w", err).WithHint("send one JSON object")
	}
	given, _ := decodeJSON(object)
	return set(request, Field{Kind: Object, Fields: fields}, "arguments", given)
}

// SetText is Set for a value as it is written in an address.
func (f Field) SetText(request any, text string) error { return set(request, f, f.Name, text) }

func decodeJSON(data []byte) (value any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	ok = json.Valid(data) && decoder.Decode(&value) == nil
	return value, ok
}

// set gives a parameter of the request its value; path names it in an error.
func set(request any, param Field, path string, value any) error {
	if text, ok := value.(string); ok && param.Kind != Text {
		value = fromString(param, strings.TrimSpace(text))
	}
	if param.Verbatim {
		data, err := json.Marshal(value)
		param.Set(request, data)
		return err
	}
	if object, ok := value.(map[string]any); ok && param.Kind == Object {
		return setFields(request, param, object)
	}
	typed, err := coerce(param.Kind, path, value)
	if err == nil {
		param.Set(request, typed)
	}
	return err
}

func fromString(param Field, text string) any {
	if b, err := strconv.ParseBool(text); err == nil && param.Kind == Switch {
		return b
	}
	if value, ok := decodeJSON([]byte(text)); ok && (param.Kind != List || strings.HasPrefix(text, "[")) {
		return value
	}
	if param.Kind == List {
		return param.Split(text)
	}
	return text
}

func coerce(kind Kind, path string, value any) (any, error) {
	switch v := value.(type) {
	case string:
		if kind == Text {
			return v, nil
		}
	case bool:
		if kind == Switch {
			return v, nil
		}
	case json.Number:
		if kind == Text {
			return v.String(), nil
		}
		if f, err := v.Float64(); kind == Number && err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return int(f), nil
		}
	case []string:
		return v, nil
	case []any:
		if kind == List {
			return coerceItems(path, v)
		}
	}
	shown, _ := json.Marshal(value) // it came from JSON
	return nil, memex.Errorf(memex.CodeInvalid, "%s must be of type %s, not %.60s", path, kind, shown).
		WithHint("correct %s and call again", path)
}

func coerceItems(path string, items []any) ([]string, error) {
	texts := make([]string, len(items))
	for i, item := range items {
		text, err := coerce(Text, "each of "+path, item)
		if err != nil {
			return nil, err
		}
		texts[i] = text.(string)
	}
	return texts, nil
}

// leftOut reports whether a value says "none", as clients and models spell that.
func leftOut(field Field, value any) bool {
	switch value {
	case nil:
		return true
	case "null":
		return field.Kind != Text || field.Arg == "" && !field.Required // a query may be that word
	case "", "None", "undefined":
		return field.Kind != Text
	}
	return false
}

func setFields(request any, object Field, given map[string]any) error {
	if len(object.Fields) == 0 { // some clients make up an argument for a tool that has none
		return nil
	}
	var names, found []string
	for _, field := range object.Fields {
		names = append(names, field.Name)
	}
	pathOf := func(name string) string { return strings.TrimPrefix(object.Name+"."+name, ".") }
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name, err := memex.Choose(strings.TrimSpace(object.Name+" parameter"), key, names)
		if err != nil {
			return err
		}
		field := object.Fields[slices.Index(names, name)]
		if leftOut(field, given[key]) {
			continue
		}
		if err := set(request, field, pathOf(name), given[key]); err != nil {
			return err
		}
		found = append(found, name)
	}
	for _, field := range object.Fields {
		if field.Required && !slices.Contains(found, field.Name) {
			path := pathOf(field.Name)
			return memex.Errorf(memex.CodeInvalid, "%s is required", path).WithHint("add %s and call again", path)
		}
	}
	return nil
}
