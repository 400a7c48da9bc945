package formats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// isTypeScript reports whether front matter is a memory's of the TypeScript
// open-memex. It does not parse, so that a broken one is not taken for notes.
func isTypeScript(front string) bool {
	for line := range strings.Lines(front) {
		if _, ok := keyOf(line, "schema_version", "scope_key", "scope_kind", "review_state"); ok {
			return true
		}
	}
	return false
}

// keyOf returns the key that line sets, if it is one of keys.
func keyOf(line string, keys ...string) (string, bool) {
	name, _, ok := strings.Cut(line, ":")
	key, err := memex.Choose("key", strings.Trim(name, `"' `), keys)
	return key, ok && err == nil && name == strings.TrimLeft(name, " \t-")
}

// typeScript reads one such file. Most of its keys are ours, so our codec reads
// them, with the two whose values differ renamed and the lines kept in place.
func (s *Source) typeScript(path, front, body string) {
	s.found(TypeScript)
	var text strings.Builder
	for line := range strings.Lines(front) {
		if key, ok := keyOf(line, "importance", "source"); ok {
			_, rest, _ := strings.Cut(line, ":")
			line = "their_" + key + ":" + rest
		}
		text.WriteString(line)
	}
	r := Record{Position: Position{Path: path}}
	var warnings []memex.Problem
	if r.Memory, warnings, r.Err = memex.Decode([]byte(text.String()+"content: below\n"), unnamed, memex.InOutbox); r.Err == nil {
		r.Err = fromTypeScript(&r, front, body)
	}
	s.add(r)
	s.warnAll(path, warnings)
}

func fromTypeScript(r *Record, front, body string) error {
	m := &r.Memory
	dropStandIn(m)
	m.Content = strings.TrimSpace(body)
	if strings.EqualFold(string(m.Type), "instruction") {
		m.Type = memex.TypeKnowledge
	}
	source, _ := memex.Choose("source", takeExtra(m, "their_source"), memex.Sources())
	m.Source = cmp.Or(source, memex.SourceImport)
	r.Scope = typeScriptScope(m)
	for _, key := range []string{"schema_version", "project_name", "role"} {
		takeExtra(m, key)
	}
	// There an approval names no text. It can only have been for this one.
	if m.ReviewState.Reviewed() && m.ApprovedHash == "" {
		m.ApprovedHash = memex.ContentHash(m.Content)
	}
	importance, err := typeScriptImportance(takeExtra(m, "their_importance"), takeExtra(m, "priority"))
	if err != nil {
		r.Line = memex.LineOf([]byte(front), "importance")
	}
	m.Importance = importance
	return err
}

// typeScriptScope errs on the private side, as that tool does.
func typeScriptScope(m *memex.Memory) memex.Scope {
	var said []string
	for _, key := range []string{"scope", "scope_kind", "scope_key", "visibility"} {
		if value := takeExtra(m, key); value != "" {
			said = append(said, value)
		}
	}
	if len(said) == 0 || slices.ContainsFunc(said, func(s string) bool { return scopeNamed(s) == memex.Personal }) {
		return memex.Personal
	}
	return memex.Project
}

// typeScriptImportance reads a word, or version 1's priority from 1 to 10.
func typeScriptImportance(word, priority string) (int, error) {
	const low, normal, high = 2, 3, 4
	if word != "" {
		words := []string{"low", "normal", "high"}
		word, err := memex.Choose("importance", word, words)
		return low + slices.Index(words, word), err
	}
	switch n, err := strconv.ParseFloat(priority, 64); {
	case err == nil && n <= 3:
		return low, nil
	case err == nil && n >= 8:
		return high, nil
	}
	return normal, nil
}
