package doubt

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// Use is how a text uses a term.
type Use int

// The uses, weakest first.
const (
	Absent Use = iota
	Mentioned
	// Called is a use that only code makes: name(.
	Called
)

// Lexicon finds thousands of terms in one pass over a text. It is safe for concurrent use.
type Lexicon struct {
	// byWord holds each term under its longest word, and sieve the hashes of those words.
	byWord map[string][]entry
	sieve  []bool
	// byLastName holds the terms that may be paths.
	byLastName map[string][]Term
}

type entry struct {
	Term
	// offset is where the word starts in the term.
	offset int
}

// NewLexicon prepares the search for terms.
func NewLexicon(terms []Term) *Lexicon {
	l := &Lexicon{byWord: map[string][]entry{}, byLastName: map[string][]Term{}}
	l.sieve = make([]bool, 1<<min(len(terms)/8+8, 17))
	for _, t := range terms {
		word, offset := keyOf(t)
		l.byWord[word] = append(l.byWord[word], entry{t, offset})
		_, hash := nextWord([]byte(word), 0)
		l.sieve[int(hash)&(len(l.sieve)-1)] = true
		if t.MayBePath() {
			name := strings.TrimLeft(path.Base(t.Text), ".@")
			l.byLastName[name] = append(l.byLastName[name], t)
		}
	}
	return l
}

// keyOf returns the word by which a term is found. The first of a version may have a v before it.
func keyOf(t Term) (word string, offset int) {
	for start := 0; start < len(t.Text); {
		end, _ := nextWord([]byte(t.Text), start)
		if end-start >= len(word) || t.Kind == Version {
			word, offset = t.Text[start:end], start
		}
		start = end + 1
	}
	return word, offset
}

func isWordByte(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' }

// nextWord returns the end and the hash of the word at start.
func nextWord(text []byte, start int) (end int, hash uint32) {
	for end = start; end < len(text) && isWordByte(text[end]); end++ {
		hash = hash*33 + uint32(text[end])
	}
	return end, hash ^ hash>>15
}

// In returns the strongest use of each term that the file at path has.
func (l *Lexicon) In(path string, text []byte) map[Term]Use {
	var uses map[Term]Use
	for start := 0; start < len(text); start++ {
		if !isWordByte(text[start]) {
			continue
		}
		end, hash := nextWord(text, start)
		if l.sieve[int(hash)&(len(l.sieve)-1)] {
			for _, e := range l.byWord[string(text[start:end])] {
				if use := e.useAt(path, text, start-e.offset); use != Absent && use > uses[e.Term] {
					if uses == nil {
						uses = map[Term]Use{}
					}
					uses[e.Term] = use
				}
			}
		}
		start = end
	}
	return uses
}

// LinesWith returns the lines of the file at path that have t.
func (l *Lexicon) LinesWith(t Term, path, text string) (lines []string) {
	for line := range strings.Lines(text) {
		if l.In(path, []byte(line))[t] != Absent {
			lines = append(lines, line)
		}
	}
	return lines
}

func (t Term) useAt(path string, text []byte, start int) Use {
	end := start + len(t.Text)
	if start < 0 || end > len(text) || string(text[start:end]) != t.Text {
		return Absent
	}
	var before, after byte
	if start > 0 {
		before = text[start-1]
	}
	if end < len(text) {
		after = text[end]
	}
	switch {
	case t.Kind == Version && (before == '.' || before-'0' < 10):
		return Absent
	case t.Kind != Version && isWordByte(before) || isWordByte(after):
		return Absent
	case t.Subject != "" && (!isBuildFile(path) || !strings.Contains(lineAround(text, start), t.Subject)):
		return Absent
	case after == '(':
		return Called
	}
	return Mentioned
}

// lineAround returns the near part of the line at i, in lower case.
func lineAround(text []byte, i int) string {
	const near = 80
	before, after := text[max(i-near, 0):i], text[i:min(i+near, len(text))]
	after, _, _ = bytes.Cut(after, []byte("\n"))
	return strings.ToLower(string(before[bytes.LastIndexByte(before, '\n')+1:]) + string(after))
}

// Naming returns the terms that name the file at path, or a folder above it.
func (l *Lexicon) Naming(path string) (terms []Term) {
	end := 0
	for name := range strings.SplitSeq(path, "/") {
		end += len(name)
		// A leading dot is no part of a term, nor is the @ of a package's scope.
		for _, t := range l.byLastName[strings.TrimLeft(name, ".@")] {
			above, ok := strings.CutSuffix(path[:end], t.Text)
			above = strings.TrimRight(above, ".@")
			if ok && (above == "" || strings.HasSuffix(above, "/")) {
				terms = append(terms, t)
			}
		}
		end++
	}
	return terms
}

// NamingFile returns the terms that name the file itself.
func (l *Lexicon) NamingFile(path string) []Term {
	return slices.DeleteFunc(l.Naming(path), func(t Term) bool { return !strings.HasSuffix(path, t.Text) })
}
