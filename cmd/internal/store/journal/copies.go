package journal

import (
	"slices"
	"strings"
	"sync"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Text is split into words once, however many memories it is compared with.
type Text struct {
	raw, folded, spaced string
	// terms are found when they are first needed.
	terms terms
}

// TextOf prepares a text.
func TextOf(text string) *Text {
	return &Text{raw: text, folded: memex.Fold(text), spaced: spaced(textutil.Words(text))}
}

// Wording is what a memory says, ready to be looked for in texts.
type Wording struct {
	folded   string
	phrases  []string
	analyzer *index.Analyzer
	claims   func() []terms
}

// WordingOf takes a fact's value too, which is often quoted without its name.
func WordingOf(m memex.Memory) Wording {
	w := Wording{folded: memex.Fold(m.Content), analyzer: new(index.Analyzer)}
	w.claims = sync.OnceValue(func() []terms { return claimsOf(w.analyzer, m) })
	texts := []string{m.Content}
	if m.Fact != nil {
		texts = append(texts, m.Fact.Value)
	}
	for _, text := range texts {
		if words := textutil.Words(text); len(words) >= runLength {
			w.phrases = append(w.phrases, spaced(words))
		}
	}
	return w
}

// In reports whether text is the memory's, or has it word for word if it is long enough to tell.
func (w Wording) In(text *Text) bool {
	return w.folded != "" && text.folded == w.folded ||
		slices.ContainsFunc(w.phrases, func(phrase string) bool { return strings.Contains(text.spaced, phrase) })
}

// CopiedIn reports whether text says most of what the memory says. It leans
// the other way than Quotes, since what it finds is refused or named.
func (w Wording) CopiedIn(text *Text) bool {
	const short = 3
	if text.terms == nil {
		text.terms = termsOf(w.analyzer, text.raw)
	}
	return w.In(text) || slices.ContainsFunc(w.claims(), func(claim terms) bool {
		shared := claim.in(text.terms).count
		if len(claim) <= short { // so few words also meet by chance in a longer text
			return shared > 0 && shared == len(claim) && 2*shared >= len(text.terms)
		}
		return 3*shared >= 2*len(claim)
	})
}

// Adds reports whether text has any of m's terms that earlier lacks.
func Adds(m memex.Memory, text, earlier string) bool {
	analyzer := new(index.Analyzer)
	said, known := termsOf(analyzer, text), termsOf(analyzer, earlier)
	for term := range termsOf(analyzer, m.Content) {
		if said[term] > 0 && known[term] == 0 {
			return true
		}
	}
	return false
}
