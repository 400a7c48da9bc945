// Package typed reads text and YAML as people really save and type them.
package typed

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	isUTF16 := bytes.HasPrefix(raw, []byte{0xff, 0xfe}) || bytes.HasPrefix(raw, []byte{0xfe, 0xff})
	if err != nil || isUTF16 && len(raw)%2 != 0 {
		return nil, errorAt(1, "save the file as UTF-8", "the file is damaged UTF-16")
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if !utf8.Valid(data) {
		return nil, errorAt(firstLine(data, func(l []byte) bool { return !utf8.Valid(l) }),
			"save the file as UTF-8", "the text is neither UTF-8 nor UTF-16")
	}
	return data, nil
}

// marked gives UTF-16 the byte order mark that it lacks, going by a first
// character in ASCII. Only YAML is read so, since stored files must always open.
func marked(data []byte) []byte {
	switch {
	case len(data) < 2:
	case data[0] != 0 && data[1] == 0:
		return append([]byte{0xff, 0xfe}, data...)
	case data[0] == 0 && data[1] != 0:
		return append([]byte{0xfe, 0xff}, data...)
	}
	return data
}

// firstLine returns the number of the first line that matches, or 0.
func firstLine(text []byte, match func(line []byte) bool) int {
	n := 0
	for line := range bytes.Lines(text) {
		if n++; match(line) {
			return n
		}
	}
	return 0
}
