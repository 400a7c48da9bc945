package index

import (
	"iter"

	"github.com/open-memex/open-memex/index/internal/text"
)

// Term is a word or an identifier as the index holds it: folded and stemmed.
type Term struct {
	Text string
	// Compound marks several words as one, such as retry_job or retryJob. It follows its words.
	Compound bool
	token    text.Token
}

// Rarity says how much the term tells in any text, from 0 to 1: less for everyday words.
func (t Term) Rarity() float64 {
	return [...]float64{text.Specific: 1, text.Common: 0.5, text.Light: 0.2}[t.token.Usage()]
}

// Analyzer splits texts as the index does. The zero value is ready; it is not
// safe for concurrent use.
type Analyzer struct{ analyzer text.Analyzer }

// Terms yields the terms of s in order, without those that are only grammar.
func (a *Analyzer) Terms(s string) iter.Seq[Term] {
	return func(yield func(Term) bool) {
		for _, t := range a.analyzer.Tokens(s) {
			if t.Kind == text.Stop || t.Kind == text.Piece {
				continue
			}
			// In a script without spaces, a pair of characters is the best guess at a word.
			term := Term{Text: t.Term, Compound: t.Kind == text.Joined && !text.IsChar(t.Term), token: t}
			if t.Kind != text.Char && !yield(term) {
				return
			}
		}
	}
}
