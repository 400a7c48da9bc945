package thesaurus

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/open-memex/open-memex/index/internal/text"
)

// Analysing the whole table would take longer than a search. So a look-up
// finds the few entries that are spelled like its term and analyses only those,
// and a long-lived process remembers what it has needed.
//
//go:embed groups.txt
var table string

var (
	openings [256]atomic.Pointer[[]opening]
	analysed sync.Map // line → []entry
	termsAt  sync.Map // offset of an entry → []string
)

// opening is where an entry begins. Its next two bytes rule most entries out without a look at the table.
type opening struct {
	offset int32
	next   [2]byte
}

// openingsWith lists the entries that begin with a byte.
func openingsWith(first byte) []opening {
	if known := openings[first].Load(); known != nil {
		return *known
	}
	var found []opening
	for i := 2; ; i++ {
		skip := strings.IndexByte(table[i:len(table)-2], first)
		if skip < 0 {
			openings[first].Store(&found)
			return found
		}
		if i += skip; table[i-1] == '\n' || table[i-1] == ' ' && strings.IndexByte(",|>", table[i-2]) >= 0 {
			found = append(found, opening{int32(i), [2]byte{table[i+1], table[i+2]}})
		}
	}
}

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
	for _, at := range openingsWith(start[0]) {
		if len(start) > 2 && at.next != [2]byte{start[1], start[2]} {
			continue
		}
		before, rest := table[:at.offset], table[at.offset:]
		if !strings.HasPrefix(rest, start) || !hasPrefix(terms, entryAt(a, at.offset)) {
			continue
		}
		line := table[strings.LastIndexByte(before, '\n')+1 : len(before)+strings.IndexByte(rest, '\n')]
		if line[0] != '#' && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func entryAt(a *text.Analyzer, offset int32) []string {
	if known, ok := termsAt.Load(offset); ok {
		return known.([]string)
	}
	rest := table[offset:]
	terms := termsOf(a, rest[:strings.IndexAny(rest, ",|>\n")])
	termsAt.Store(offset, terms)
	return terms
}

func groupOf(a *text.Analyzer, line string) []entry {
	if known, ok := analysed.Load(line); ok {
		return known.([]entry)
	}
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
	analysed.Store(line, group)
	return group
}
