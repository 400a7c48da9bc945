package journal

import (
	"strings"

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
