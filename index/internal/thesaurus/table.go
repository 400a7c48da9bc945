package thesaurus

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/open-memex/open-memex/index/internal/text"
)

// Analysing the whole table would take longer than a search. So a look-up
// finds the few entries that are spelled like its term, and analyses only those.
//
//go:embed groups.txt
var table string

// separators end an entry.
const separators = ",|>\n"

// openings lists where the entries begin in the table, by their first byte.
var openings = sync.OnceValue(func() (offsets [256][]int32) {
	for i := range len(table) - 2 {
		switch table[i] {
		case '\n':
			offsets[table[i+1]] = append(offsets[table[i+1]], int32(i+1))
		case ',', '|', '>':
			offsets[table[i+2]] = append(offsets[table[i+2]], int32(i+2))
		}
	}
	return offsets
})

type entry struct {
	terms []string
	// set counts the bars before the entry; instance is set after a '>'.
	set      int
	instance bool
}

// generalSet holds the entries before a '>', which share instances but need not mean the same.
const generalSet = -1

// linesWith returns the lines with an entry that terms begin with.
func linesWith(a *text.Analyzer, terms []string) (lines []string) {
	start := terms[0]
	switch n := len(start); {
	case text.IsStop(start) && len(terms) < 2:
		return nil
	case text.IsStop(start): // it counts only in an entry such as "on call"
		start += " " + terms[1][:1]
	case n > 2 && (start[n-1] == 'i' || start[n-1] == 'e' || strings.HasSuffix(start, "bl")): // a stem may end unlike its word: retri, retry
		start = start[:n-1]
	}
	for _, offset := range openings()[start[0]] {
		before, rest := table[:offset], table[offset:]
		if !strings.HasPrefix(rest, start) || !hasPrefix(terms, termsOf(a, rest[:strings.IndexAny(rest, separators)])) {
			continue
		}
		line := table[strings.LastIndexByte(before, '\n')+1 : len(before)+strings.IndexByte(rest, '\n')]
		if line[0] != '#' && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func groupOf(a *text.Analyzer, line string) []entry {
	var group []entry
	add := func(entries string, set int, instance bool) {
		for words := range strings.SplitSeq(entries, ",") {
			group = append(group, entry{termsOf(a, words), set, instance})
		}
	}
	sets := line
	general, instances, hasInstances := strings.Cut(line, ">")
	if hasInstances {
		add(general, generalSet, false)
		sets = instances
	}
	for set, entries := range strings.Split(sets, "|") {
		add(entries, set, hasInstances)
	}
	return group
}
