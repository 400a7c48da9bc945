package guard

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// pattern puts off compiling. A hook tries every guard on every edit, and
// compiling them all would take longer than the rest of its work.
type pattern struct {
	source string
	// clues are texts of which every match holds one; none if nothing is certain.
	clues            []clue
	re               *regexp.Regexp
	parsed, compiled bool
}

type clue struct {
	text    string
	anyCase bool
}

// mayMatch is false only if no part of text matches.
func (p *pattern) mayMatch(text string) bool {
	if p.source == "" || len(p.source) > memex.MaxPatternBytes {
		return false
	}
	if !p.parsed {
		p.parsed = true
		if tree, err := syntax.Parse(p.source, syntax.Perl); err == nil {
			p.clues = cluesOf(tree)
		}
	}
	return len(p.clues) == 0 || slices.ContainsFunc(p.clues, func(c clue) bool { return c.in(text) })
}

func (p *pattern) matches(line string) bool {
	if !p.mayMatch(line) {
		return false
	}
	if !p.compiled {
		p.compiled = true
		p.re, _ = memex.CompilePattern("", p.source) // reading the file has reported a bad one
	}
	return p.re != nil && p.re.MatchString(line)
}

func (c clue) in(text string) bool {
	if c.anyCase {
		text = strings.ToLower(strings.ToUpper(text))
	}
	return strings.Contains(text, c.text)
}

func cluesOf(re *syntax.Regexp) (clues []clue) {
	switch re.Op {
	case syntax.OpLiteral:
		return literalClues(re)
	case syntax.OpCapture, syntax.OpPlus:
		return cluesOf(re.Sub[0])
	case syntax.OpConcat:
		for _, part := range re.Sub {
			if other := cluesOf(part); shortest(other) > shortest(clues) {
				clues = other
			}
		}
	case syntax.OpAlternate:
		for _, choice := range re.Sub {
			other := cluesOf(choice)
			if len(other) == 0 {
				return nil
			}
			clues = append(clues, other...)
		}
	}
	return clues
}

// literalClues takes the longest word, since a command is also tried with its spaces evened out.
// U+FFFD is no clue: it also matches any byte that is not UTF-8.
func literalClues(re *syntax.Regexp) []clue {
	words := strings.Fields(strings.ReplaceAll(string(re.Rune), "\ufffd", " "))
	if len(words) == 0 {
		return nil
	}
	c := clue{text: slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })}
	if re.Flags&syntax.FoldCase != 0 {
		c = clue{strings.ToLower(strings.ToUpper(c.text)), true}
	}
	return []clue{c}
}

func shortest(clues []clue) int {
	if len(clues) == 0 {
		return 0
	}
	return len(slices.MinFunc(clues, func(a, b clue) int { return len(a.text) - len(b.text) }).text)
}
