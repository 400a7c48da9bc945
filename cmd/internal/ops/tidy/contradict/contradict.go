// Package contradict finds texts that are likely to contradict each other.
//
// It is rules, not a model, and a false alarm costs more than a miss: two texts
// must open with the same statement, but for a negation or for one value. Each
// text is filed under a few keys and meets only those that share one, so the
// work grows with the number of texts and not with its square.
package contradict

import (
	"cmp"
	"slices"
)

// Pair is two texts, by their index, that seem unable to hold together.
type Pair struct {
	A, B int
	// Values are what A and B give for the same subject. They are empty when
	// one text denies the other.
	Values [2]string
}

// maxValues is how many values one subject may have before they read as a list,
// such as the libraries that a service uses, and no longer as a dispute.
const maxValues = 3

// reading is one answer that a text gives to the question in its key.
type reading struct {
	text int
	// answer is what is compared, and shown is how the text spells it.
	answer, shown string
}

// Find returns the likely contradictions among texts, with A before B, in order.
// Of several texts that give the same answer, the first stands for all.
func Find(texts []string) []Pair {
	answers := map[string][]reading{}
	file := func(key string, r reading) {
		known := answers[key]
		if len(known) <= maxValues && !slices.ContainsFunc(known, func(k reading) bool { return k.answer == r.answer }) {
			answers[key] = append(known, r)
		}
	}
	words := newLexicon()
	for i, text := range texts {
		for _, s := range words.statements(text) {
			if s.negated {
				file(s.key(-1), reading{text: i, answer: "no"})
				continue // "not on port 80" and "not on port 81" agree
			}
			file(s.key(-1), reading{text: i, answer: "yes"})
			for at, w := range s.words {
				if s.isValue(at) {
					file(s.key(at), reading{text: i, answer: w.stem, shown: w.text})
				}
			}
		}
	}
	return pairs(answers)
}

func pairs(answers map[string][]reading) []Pair {
	var found []Pair
	for _, readings := range answers {
		if len(readings) > maxValues {
			continue
		}
		for i, a := range readings {
			for _, b := range readings[i+1:] {
				if a.text != b.text {
					found = append(found, Pair{a.text, b.text, [2]string{a.shown, b.shown}})
				}
			}
		}
	}
	// Of two reasons for one pair, the one with values tells more.
	slices.SortFunc(found, func(x, y Pair) int {
		return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B), slices.Compare(y.Values[:], x.Values[:]))
	})
	return slices.CompactFunc(found, func(x, y Pair) bool { return x.A == y.A && x.B == y.B })
}
