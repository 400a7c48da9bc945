package journal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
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
}

const runLength = 4

func echoOf(m memex.Memory) echo {
	e := echo{id: m.ID, runs: map[string]bool{}, rare: map[string]bool{}, words: map[string]bool{}}
	for _, text := range statementsOf(m) {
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

// Quotes reports whether text has a run of m's words, or a rare one. If the
// speaker was shown m, a third of its longer words count too.
func Quotes(text string, m memex.Memory, shown bool) bool {
	e := echoOf(m)
	said := textutil.Words(text)
	long, shared := 0, 0
	for word, isLong := range e.words {
		if isLong {
			long++
		}
		if isLong && slices.Contains(said, word) {
			shared++
		}
	}
	return e.in(text, false) || shown && shared >= 2 && 3*shared >= long
}

func statementsOf(m memex.Memory) []string {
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
	return slices.ContainsFunc(e.statements, func(statement string) bool { return strings.Contains(whole, statement) })
}

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }
