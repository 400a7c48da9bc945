package ops

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// WithWarnings returns a result, which is a JSON object, with "warnings" as its last key.
func WithWarnings(result any, problems []memex.Problem) (json.RawMessage, error) {
	warnings := make([]string, len(problems))
	for i, problem := range problems {
		warnings[i] = problem.String()
	}
	object, err := Marshal(result)
	if err != nil {
		return nil, err
	}
	added, err := Marshal(map[string][]string{"warnings": warnings})
	if err != nil || string(object) == "{}" {
		return added, err
	}
	return slices.Concat(object[:len(object)-1], []byte(","), added[1:]), nil
}

// Marshal is json.Marshal that leaves <, > and & as they are.
func Marshal(value any) (json.RawMessage, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
