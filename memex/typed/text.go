// Package typed reads text and YAML as people really save and type them.
package typed

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/plaintext"
)

// Error is a fault at one line of the input, with its repair.
type Error struct {
	Line    int
	Message string
	Hint    string
}

func (e *Error) Error() string { return e.Message }

func errorAt(line int, hint, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...), Hint: hint}
}

// Text returns data as UTF-8 with "\n" line ends and no byte order mark. It
// takes UTF-8, and UTF-16 that has the mark. It guesses at no encoding.
func Text(raw []byte) ([]byte, error) {
	data := plaintext.Lines(raw)
	if !utf8.Valid(data) {
		return nil, errorAt(firstLine(data, func(l []byte) bool { return !utf8.Valid(l) }),
			"save the file as UTF-8", "the text is neither UTF-8 nor UTF-16")
	}
	if bytes.Contains(data, []byte("\ufffd")) && !plaintext.Intact(raw) {
		return nil, errorAt(1, "save the file as UTF-8", "the file is damaged UTF-16")
	}
	return data, nil
}

// firstLine returns the number of the first line that matches, or 0.
func firstLine(text []byte, match func(line []byte) bool) int {
	n := 0
	for line := range bytes.Lines(text) {
		n++
		if match(line) {
			return n
		}
	}
	return 0
}
