package journal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// echo recognises a memory's words in a prompt or an answer, which may quote
// only a part of them. Erasing too much costs a line of a digest, so it leans that way.
type echo struct {
	id memex.ID
	// statements are the memory's texts in spaced form.
	statements []string
	// runs are their runs of runLength words, and rare their unusual words.
	runs, rare, words map[string]bool
	claims            []terms
	analyzer          *index.Analyzer
}

const runLength = 4

func echoOf(m memex.Memory) echo {
	e := echo{id: m.ID, runs: map[string]bool{}, rare: map[string]bool{}, words: map[string]bool{}}
	e.analyzer = new(index.Analyzer)
	e.claims = claimsOf(e.analyzer, m)
	for _, text := range Statements(m) {
		words := textutil.Words(text)
		if len(words) == 0 {
			continue
		}
		e.statements = append(e.statements, spaced(words))
		for i, word := range words {
			e.words[word] = len(word) >= 5
			e.rare[word] = len(word) >= 14 || len(word) >= 5 && strings.ContainsFunc(word, unicode.IsDigit)
			if i+runLength <= len(words) {
				e.runs[spaced(words[i:i+runLength])] = true
			}
		}
	}
	return e
}

// Repeats reports whether text, said just after m was saved, shares words with it.
func Repeats(text string, m memex.Memory) bool { return echoOf(m).in(text, true) }

// Quotes reports whether text has a run of m's words, a rare one, or enough of them in any order.
func Quotes(text string, m memex.Memory, shown bool) bool {
	e := echoOf(m)
	return e.in(text, false) || shown && e.rewordedIn(text, true)
}

func (e echo) rewordedIn(text string, shown bool) bool {
	said := termsOf(e.analyzer, text)
	return slices.ContainsFunc(e.claims, func(claim terms) bool { return claim.in(said).suggests(shown) })
}

// Statements returns a memory's text and, of a fact slot, every value and quote.
func Statements(m memex.Memory) []string {
	texts := []string{m.Content}
	if f := m.Fact; f != nil {
		texts = append(texts, f.Value, f.Source.Text)
		for _, claim := range slices.Concat(f.Conflicts, f.History) {
			texts = append(texts, claim.Value, claim.Source.Text)
		}
	}
	return texts
}

// in reports whether text repeats the memory. In a session that saved or
// recalled it, one shared word is enough.
func (e echo) in(text string, involved bool) bool {
	words := textutil.Words(text)
	for i, word := range words {
		if e.rare[word] || involved && e.words[word] || i+runLength <= len(words) && e.runs[spaced(words[i:i+runLength])] {
			return true
		}
	}
	whole := spaced(words)
	return slices.ContainsFunc(e.statements, func(statement string) bool { return strings.Contains(whole, statement) }) ||
		e.rewordedIn(text, false) || e.cutShortIn(text)
}

// cutShortIn reports whether a line that was clipped ends in the start of a quote, of which too little is left to tell.
func (e echo) cutShortIn(text string) bool {
	const lastWords = 5
	for line := range strings.SplitSeq(text, "\n") {
		words := textutil.Words(line)
		if strings.HasSuffix(line, "…") && slices.ContainsFunc(words[max(0, len(words)-lastWords):], func(word string) bool { return e.words[word] }) {
			return true
		}
	}
	return false
}

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }
