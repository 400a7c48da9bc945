package redact

import (
	"iter"
	"slices"
	"strings"
)

// columnCues gives each token in a table the cue of its column's heading.
func (p passage) columnCues() map[int]cue {
	cues := map[int]cue{}
	var open table
	for start, row := range p.lines() {
		columns := row.columns(open.separator)
		if len(open.headings) == 0 || columns[len(row)-1] != len(open.headings)-1 {
			open = tableUnder(row)
			continue
		}
		for i, column := range columns {
			cues[start+i] = open.headings[column]
		}
	}
	return cues
}

// table is the head of a Markdown table, a CSV file or a program's aligned output.
type table struct {
	separator string
	headings  []cue
}

// tableUnder reads a row as headings, if it is short names of which one is a cue.
func tableUnder(row passage) table {
	if !slices.ContainsFunc(row, func(t token) bool { return t.cue >= keyCue }) {
		return table{}
	}
	for _, separator := range []string{"|", "\t", ";", ",", "  "} {
		columns := row.columns(separator)
		headings := make([]cue, columns[len(row)-1]+1)
		isCode := slices.ContainsFunc(row[1:], func(t token) bool { return t.mark() != "" && t.mark() != separator })
		if isCode || len(headings) < 2 || len(row) > 3*len(headings) {
			continue
		}
		for i, t := range row {
			if t.cue >= keyCue && !t.qualified && !row.isLabelled(i) {
				headings[columns[i]] = t.cue
			}
		}
		return table{separator, headings}
	}
	return table{}
}

// lines yields each line with the index of its first token.
func (p passage) lines() iter.Seq2[int, passage] {
	return func(yield func(int, passage) bool) {
		start := 0
		for end := 1; end <= len(p); end++ {
			if !p.at(end).startsLine() {
				continue
			}
			if !yield(start, p[start:end]) {
				return
			}
			start = end
		}
	}
}

// columns returns the column of each token in a row.
func (p passage) columns(separator string) []int {
	columns := make([]int, len(p))
	for i := 1; i < len(p); i++ {
		columns[i] = columns[i-1]
		if strings.Contains(p[i].gap, separator) {
			columns[i]++
		}
	}
	return columns
}
