package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// value is one JSON value, with the line on which it starts.
type value struct {
	data []byte
	line int
}

// json reads JSON Lines, and the documents that tools make of the same objects.
func (s *Source) json(path string, data []byte) {
	values, err := topValues(withoutRemarks(plaintext.Lines(data)))
	if len(values) == 1 {
		members := values[0].members()
		switch {
		case members["content"].data != nil:
		case members["observations"].data != nil && members["name"].data == nil:
			s.engram(path, members)
			return
		case members["entities"].data != nil:
			s.graph(path, append(members["entities"].elements(), members["relations"].elements()...))
			return
		case members["memories"].isList():
			values = members["memories"].elements()
		case values[0].isList():
			values = values[0].elements()
		}
	}
	if isGraph(values) {
		s.graph(path, values)
	} else {
		s.lines(path, values)
	}
	if err != nil {
		s.refuse(Position{Path: path}, err)
	}
}

// withoutRemarks blanks comment lines, and the code fence around JSON that was
// copied from a chat. No line of JSON starts like those.
func withoutRemarks(text []byte) []byte {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("```")) {
			copy(line, bytes.Repeat([]byte(" "), len(line)))
		}
	}
	return text
}

// topValues cuts text into lines, unless its values are indented over several.
// Only there does a syntax error hide what follows.
func topValues(text []byte) ([]value, error) {
	if !isIndented(text) {
		var values []value
		n := 0
		for line := range bytes.Lines(text) {
			n++
			// Joining files leaves byte order marks inside.
			if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
				values = append(values, value{line, n})
			}
			if len(values) > maxRecords { // which is enough to be refused
				break
			}
		}
		return values, nil
	}
	var values []value
	c := newCursor(value{text, 1})
	for {
		v, err := c.next()
		if errors.Is(err, io.EOF) || len(values) > maxRecords {
			return values, nil
		}
		if err != nil {
			return values, c.syntaxError()
		}
		values = append(values, v)
	}
}

// isIndented reports whether the first value goes on past its first line.
func isIndented(text []byte) bool {
	text = bytes.TrimSpace(text)
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	first = bytes.TrimSpace(first)
	if len(rest) == 0 || json.Valid(first) {
		return false
	}
	return string(first) == "{" || string(first) == "[" ||
		json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)) == nil
}

func (v value) isList() bool { return bytes.HasPrefix(v.data, []byte("[")) && json.Valid(v.data) }

// members returns the values of an object by their keys in lower case.
func (v value) members() map[string]value {
	members := map[string]value{}
	for key, member := range v.children('{') {
		members[strings.ToLower(key)] = member
	}
	return members
}

// elements returns the items of a list.
func (v value) elements() []value {
	var elements []value
	for _, element := range v.children('[') {
		elements = append(elements, element)
	}
	return elements
}

// children yields nothing unless v is valid and opens with that delimiter.
func (v value) children(opening json.Delim) iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		c := newCursor(v)
		if token, _ := c.decoder.Token(); token != opening || !json.Valid(v.data) {
			return
		}
		for n := 0; c.decoder.More() && n <= maxRecords; n++ {
			var key string
			if opening == '{' {
				token, _ := c.decoder.Token()
				key, _ = token.(string)
			}
			if child, err := c.next(); err != nil || !yield(key, child) {
				return
			}
		}
	}
}

// cursor is a JSON decoder that counts lines.
type cursor struct {
	decoder      *json.Decoder
	data         []byte
	offset, line int
}

func newCursor(v value) *cursor {
	return &cursor{decoder: json.NewDecoder(bytes.NewReader(v.data)), data: v.data, line: v.line}
}

func (c *cursor) next() (value, error) {
	var raw json.RawMessage
	if err := c.decoder.Decode(&raw); err != nil {
		return value{}, err
	}
	end := int(c.decoder.InputOffset())
	c.advance(end - len(raw))
	return value{c.data[c.offset:end], c.line}, nil
}

func (c *cursor) advance(to int) {
	c.line += bytes.Count(c.data[c.offset:to], []byte("\n"))
	c.offset = to
}

// syntaxError says why next failed. The decoder's own offsets skip the space between values.
func (c *cursor) syntaxError() error {
	c.advance(int(c.decoder.InputOffset()))
	cause := json.Unmarshal(c.data[c.offset:], new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](cause); ok {
		c.advance(c.offset + max(int(syntax.Offset)-1, 0))
	}
	err := memex.Errorf(memex.CodeInvalid, "invalid JSON: %w", cause).WithHint("repair the file, or export it again")
	err.Line = c.line
	return err
}

// decodeObject reads a foreign tool's record into a struct.
func decodeObject(v value, into any) error {
	if !utf8.Valid(v.data) {
		return memex.Errorf(memex.CodeInvalid, "the text is not valid UTF-8").WithHint("save the file as UTF-8")
	}
	err := json.Unmarshal(v.data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return memex.Errorf(memex.CodeInvalid, "%s must not be a JSON %s", cmp.Or(wrong.Field, "the record"), wrong.Value).
			WithHint("repair the record, or export it again")
	}
	if err != nil {
		return memex.Errorf(memex.CodeInvalid, "invalid JSON: %w", err).WithHint("repair the record, or export it again")
	}
	return nil
}
