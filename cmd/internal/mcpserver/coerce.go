package mcpserver

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/memex"
)

// bind checks a call's arguments and returns them as a request. Clients send
// numbers, switches, lists and objects as strings, and mean no harm by it.
func (t tool) bind(arguments json.RawMessage) (request any, err error) {
	var given any = map[string]any{}
	if len(arguments) > 0 && string(arguments) != "null" {
		given, _ = decodeJSON(arguments) // anything but an object is refused below
	}
	request = t.NewRequest()
	return request, set(request, ops.Field{Kind: ops.Object, Fields: t.params}, "arguments", given)
}

func decodeJSON(data []byte) (value any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	ok = json.Valid(data) && decoder.Decode(&value) == nil
	return value, ok
}

// set gives a parameter of the request its value; path names it in an error.
func set(request any, param ops.Field, path string, value any) error {
	if text, ok := value.(string); ok && param.Kind != ops.Text {
		value = fromString(param, strings.TrimSpace(text))
	}
	if param.Verbatim {
		data, err := json.Marshal(value)
		param.Set(request, data)
		return err
	}
	if object, ok := value.(map[string]any); ok && param.Kind == ops.Object {
		return setFields(request, param, object)
	}
	typed, err := coerce(param.Kind, path, value)
	if err == nil {
		param.Set(request, typed)
	}
	return err
}

func fromString(param ops.Field, text string) any {
	if b, err := strconv.ParseBool(text); err == nil && param.Kind == ops.Switch {
		return b
	}
	if value, ok := decodeJSON([]byte(text)); ok && (param.Kind != ops.List || strings.HasPrefix(text, "[")) {
		return value
	}
	if param.Kind == ops.List {
		return param.Split(text)
	}
	return text
}

func coerce(kind ops.Kind, path string, value any) (any, error) {
	switch v := value.(type) {
	case string:
		if kind == ops.Text {
			return v, nil
		}
	case bool:
		if kind == ops.Switch {
			return v, nil
		}
	case json.Number:
		if kind == ops.Text {
			return v.String(), nil
		}
		if f, err := v.Float64(); kind == ops.Number && err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return int(f), nil
		}
	case []string:
		return v, nil
	case []any:
		if kind == ops.List {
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
		text, err := coerce(ops.Text, "each of "+path, item)
		if err != nil {
			return nil, err
		}
		texts[i] = text.(string)
	}
	return texts, nil
}

func setFields(request any, object ops.Field, given map[string]any) error {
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
		if value := given[key]; value == nil || value == "" && field.Kind != ops.Text {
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
