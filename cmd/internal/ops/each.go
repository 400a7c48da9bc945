package ops

import "encoding/json"

// Each is the result of an operation that takes one memory or several. In JSON,
// one result stands alone, as it did when the operation took only one.
type Each[Result any] []Result

// MarshalJSON gives the only result, or {"memories": […]}.
func (e Each[Result]) MarshalJSON() ([]byte, error) {
	if len(e) == 1 {
		return json.Marshal(e[0])
	}
	return json.Marshal(map[string][]Result{"memories": e})
}
