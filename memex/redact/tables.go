package redact

import (
	"slices"
	"strings"
)

// table is the head of a Markdown table, a CSV file or a program's aligned output.
type table struct {
	separator string
	headings  []token
}

// tableSecrets finds the values that their column's heading gives away.
func tableSecrets(text string) []span {
	var spans []span
	var open table
	at := 0
	for line := range strings.Lines(text) {
		if row := cells(line, at, open.separator); len(row) > 0 && len(row) == len(open.headings) {
			spans = append(spans, open.secretsIn(row)...)
		} else {
			open = tableUnder(line)
		}
		at += len(line)
	}
	return spans
}

// secretsIn weighs each cell as if it were stated after its heading.
func (t table) secretsIn(row []token) []span {
	var spans []span
	for column, heading := range t.headings {
		if heading.cue >= keyCue && !heading.qualified {
			spans = append(spans, passage{heading, row[column]}.secrets()...)
		}
	}
	return spans
}

// tableUnder reads a line as headings, if it is short names.
func tableUnder(line string) table {
	const longestHeading = 32
	isNoName := func(t token) bool { return len(t.text) > longestHeading || strings.ContainsAny(t.text, "=:{}[]\"'") }
	isSmall := func(t token) bool { return isLower(t.text) }
	for _, separator := range []string{"|", "\t", ";", ",", "  "} {
		headings := cells(line, 0, separator)
		isProse := separator == "," && strings.Contains(line, ", ") || separator == "  " && slices.ContainsFunc(headings, isSmall)
		if len(headings) < 2 || isProse || slices.ContainsFunc(headings, isNoName) {
			continue
		}
		for i := range headings {
			headings[i].meaning = meaningOf(headings[i].text)
		}
		return table{separator, headings}
	}
	return table{}
}

// cells cuts the line that begins at an offset of the text.
func cells(line string, at int, separator string) []token {
	if separator == "" {
		return nil
	}
	var row []token
	for cell := range strings.SplitSeq(line, separator) {
		text := strings.Trim(cell, " \r\n`\"")
		if text != "" || separator != "  " {
			row = append(row, token{text: text, start: at + strings.Index(cell, text), gap: " "})
		}
		at += len(cell) + len(separator)
	}
	return row
}
