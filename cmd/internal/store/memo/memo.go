// Package memo keeps a value between runs that could be worked out again. A
// file that is missing, damaged or cannot be written only costs time.
package memo

import (
	"bytes"
	"encoding/json"
	"os"

	"github.com/open-memex/open-memex/memex/durable"
)

// Load returns the value at path, or the zero value.
func Load[T any](path string) (value T) {
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &value) != nil {
		return *new(T)
	}
	return value
}

// Save replaces the value at path, unless it is the same.
func Save[T any](path string, value T) {
	data, err := json.Marshal(value)
	if old, _ := os.ReadFile(path); err == nil && !bytes.Equal(old, data) {
		_ = durable.Write(path, data, durable.Private)
	}
}
