package journal

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// terms are a text's stems, which a rewording keeps, each with how much it tells.
type terms map[string]float64

func termsOf(analyzer *index.Analyzer, text string) terms {
	found := terms{}
	for term := range analyzer.Terms(text) {
		if !term.Compound {
			found[term.Text] = term.Rarity()
		}
	}
	return found
}

// claimsOf returns the terms of a memory, and of each sentence or value in it that can stand alone.
func claimsOf(analyzer *index.Analyzer, m memex.Memory) []terms {
	const leastTerms = 3
	claims := []terms{termsOf(analyzer, m.Content)}
	lines := strings.NewReplacer(". ", "\n", "! ", "\n", "? ", "\n", "。", "\n").Replace(m.Content)
	if m.Fact != nil {
		lines += "\n" + m.Fact.Value
	}
	for sentence := range strings.SplitSeq(lines, "\n") {
		if claim := termsOf(analyzer, sentence); len(claim) >= leastTerms && len(claim) < len(claims[0]) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// overlap is how much of a claim a text has.
type overlap struct {
	count         int
	weight, whole float64
}

func (claim terms) in(said terms) (o overlap) {
	for term, weight := range claim {
		o.whole += weight
		if said[term] > 0 {
			o.count++
			o.weight += weight
		}
	}
	return o
}

// suggests asks for half of a claim, or a third of one that the speaker is known to have been shown.
func (o overlap) suggests(shown bool) bool {
	const rounding = 1e-9
	least := max(o.whole/2, min(o.whole, 1.5))
	if shown {
		least = max(o.whole/3, min(o.whole/2, 1.5))
	}
	return o.count > 0 && o.weight+rounding >= least
}

// Copies returns a test for the texts that say most of what m says. It leans
// the other way than Quotes, since what it finds is refused or named.
func Copies(m memex.Memory) func(text string) bool {
	const short = 3
	analyzer := new(index.Analyzer)
	claims, contains := claimsOf(analyzer, m), Contains(m)
	return func(text string) bool {
		said := termsOf(analyzer, text)
		return contains(text) || slices.ContainsFunc(claims, func(claim terms) bool {
			shared := claim.in(said).count
			if len(claim) <= short { // so few words also meet by chance in a longer text
				return shared > 0 && shared == len(claim) && 2*shared >= len(said)
			}
			return 3*shared >= 2*len(claim)
		})
	}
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

// Contains returns a test for the texts that are m's, or have it word for word if it is long enough to tell.
func Contains(m memex.Memory) func(text string) bool {
	phrases, folded := phrasesOf(m), memex.Fold(m.Content)
	return func(text string) bool {
		said := spaced(textutil.Words(text))
		return folded != "" && memex.Fold(text) == folded ||
			slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
	}
}

// phrasesOf has a fact's value too, which is often quoted without its name.
func phrasesOf(m memex.Memory) (phrases []string) {
	texts := []string{m.Content}
	if m.Fact != nil {
		texts = append(texts, m.Fact.Value)
	}
	for _, text := range texts {
		if words := textutil.Words(text); len(words) >= runLength {
			phrases = append(phrases, spaced(words))
		}
	}
	return phrases
}
