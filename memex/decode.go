package memex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"
	"gopkg.in/yaml.v3"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex/typed"
)

// Decode reads a memory file that lies at the given location. A file without
// an id gets fallback, its stem; Decode does not compare the two. The problems
// are warnings, without a path. The error is an *Error with the line.
func Decode(data []byte, fallback ID, at Location) (Memory, []Problem, error) {
	if len(data) > MaxFileBytes {
		return Memory{}, nil, errFileTooLarge()
	}
	doc, err := typed.YAML(marked(data), proseKeys()...)
	if err != nil {
		return Memory{}, nil, located(err, 1)
	}
	m, err := fromDocument(doc, Memory{ID: fallback, ReviewState: at.defaultState()})
	if err != nil {
		return Memory{}, nil, err
	}
	var warnings []Problem
	if plaintext.LooksBinary(data) {
		warnings = append(warnings, Problem{
			Line: 1, Severity: SeverityWarning, Message: "the file is UTF-16, so git shows reviewers none of its text",
			Hint: "save it as UTF-8; in the repository, `open-memex submit " + string(m.ID) + "` does that",
		})
	}
	for _, w := range doc.Warnings {
		warnings = append(warnings, Problem{Line: w.Line, Severity: SeverityWarning, Message: w.Message, Hint: w.Hint})
	}
	for _, extra := range m.Extras[:min(len(m.Extras), mostSpellChecked)] {
		if key, ok := misspelledKey(extra.Key); ok {
			warnings = append(warnings, Problem{
				Line: LineOf(data, extra.Key), Severity: SeverityWarning,
				Message: "the key " + extra.Key + " is kept, but means nothing to open-memex", Hint: "did you mean " + key + "?",
			})
		}
	}
	return m, slices.Concat(warnings, m.appliesToWarnings(data), m.guardWarnings(data)), nil
}

// marked gives UTF-16 the byte order mark that it lacks, going by a first
// character in ASCII. Nothing else is read by a guess, but stored files must always open.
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

// keyWarning reports err, if there is one, at the line of a key.
func keyWarning(data []byte, key string, err error) []Problem {
	if err == nil {
		return nil
	}
	fault := Explain(err)
	return []Problem{{Line: LineOf(data, key), Severity: SeverityWarning, Message: fault.Message, Hint: fault.Hint}}
}

// mostSpellChecked is more unknown keys than a person types.
const mostSpellChecked = 64

// misspelledKey returns the known key that an unknown one was probably meant to be.
func misspelledKey(unknown string) (string, bool) {
	unknown = strings.ToLower(unknown)
	for _, f := range new(Memory).fields() {
		if f.key == unknown+"_at" || len(f.key) > len("id") && levenshtein.Distance(f.key, clip(unknown), nil) == 1 {
			return f.key, true
		}
	}
	return "", false
}

func errFileTooLarge() *Error {
	return Errorf(CodeLimit, "the memory's file is over the limit of %d bytes", MaxFileBytes).
		WithHint("split it into several memories, one statement each")
}

// fromDocument reads doc over the defaults in m.
func fromDocument(doc typed.Document, m Memory) (Memory, error) {
	if len(doc.Pairs) == 0 {
		return Memory{}, located(Errorf(CodeInvalid, "the file is empty").WithHint("write `content: …` in it, or delete it"), 1)
	}
	if err := checkSchema(doc.Pairs); err != nil {
		return Memory{}, err
	}
	fields := append(m.fields(), field{key: "schema", read: func(*yaml.Node) error { return nil }})
	unknown, err := readFields(doc.Pairs, fields)
	if err != nil {
		return Memory{}, err
	}
	for _, pair := range unknown {
		m.Extras = append(m.Extras, extraOf(pair))
	}
	m.Comments = commentsOf(doc, unknown)
	m.Normalize()
	if err := m.Validate(); err != nil {
		return Memory{}, located(err, 1)
	}
	return m, nil
}

// checkSchema comes first, since a newer format may mean anything by the other keys.
func checkSchema(pairs []typed.Pair) error {
	for _, pair := range pairs {
		if pair.Name() != "schema" || isNull(pair.Value) {
			continue
		}
		switch schema, err := strconv.ParseFloat(strings.TrimSpace(pair.Value.Value), 64); {
		case err == nil && schema > Schema:
			return located(Errorf(CodeInvalid, "the file has schema %v, and this open-memex reads up to %d", schema, Schema).
				WithHint("upgrade open-memex; the file is left as it is"), pair.Key.Line)
		case err != nil || schema != Schema:
			return located(Errorf(CodeInvalid, "%q is not a schema number", clip(pair.Value.Value)).
				WithHint("write `schema: %d`, or leave the line out", Schema), pair.Key.Line)
		}
	}
	return nil
}

// readFields gives each pair to its field, and returns the pairs that have none.
func readFields(pairs []typed.Pair, fields []field) (unknown []typed.Pair, err error) {
	seen := make([]bool, len(fields))
	for _, pair := range pairs {
		name := pair.Name()
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == name })
		switch {
		case i < 0, fields[i].foreign != nil && fields[i].foreign(pair.Value):
			unknown = append(unknown, pair)
			continue
		case seen[i]:
			err = Errorf(CodeInvalid, "the key %q is given twice", name).WithHint("keep one of them")
		case !isNull(pair.Value):
			err = fields[i].read(pair.Value)
		}
		if err != nil {
			return nil, located(err, pair.Key.Line)
		}
		seen[i] = true
	}
	return unknown, nil
}

func isNull(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && (n.Value == "" || n.ShortTag() == "!!null")
}

// located returns err as an *Error at line, unless it knows its own.
func located(err error, line int) *Error {
	e := Explain(err)
	e.Line = cmp.Or(e.Line, line)
	return e
}
