package contradict

import (
	"slices"
	"strings"
)

// A statement needs a subject and something said of it. Past maxWords, two
// that agree word for word are near duplicates, and are reported as such.
const (
	minWords = 2
	maxWords = 40
)

// statement is the words that carry the meaning of a clause, in order.
type statement struct {
	words   []word
	negated bool
}

// statements returns what text opens with. Later sentences are left alone, as
// they lean on the first for their subject. "Use pnpm, not npm" gives two:
// "use pnpm", and the denial of "use npm".
func (l lexicon) statements(text string) []statement {
	var s, rejected statement
	var pending link
	clause := l.firstClause(text)
	for i := 0; i < len(clause); i++ {
		w := clause[i]
		switch {
		case w.role == undecidable:
			return nil
		case w.role == contrast && len(s.words) >= minWords && i+1 < len(clause) && rejected.words == nil:
			i++
			rejected = statement{append(slices.Clone(s.words[:len(s.words)-1]), clause[i]), !s.negated}
			continue
		case w.role == negation || w.role == contrast:
			s.negated = !s.negated
			continue
		case w.role == copula:
			pending = afterCopula
			continue
		case w.role == colon:
			// "Log level: debug" gives a value; "Billing: Ann retries by hand" a topic.
			if i == len(clause)-2 && (len(s.words) >= minWords || clause[i+1].role == quantity) {
				pending = afterCopula
			}
			continue
		}
		s.negated = s.negated != w.opposite
		w.link, pending = pending, unlinked
		s.words = append(s.words, w)
		if w.role == choosing {
			pending = afterChoice
		}
		if rejected.words != nil {
			rejected.words = append(rejected.words, w)
		}
	}
	return slices.DeleteFunc([]statement{s, rejected}, func(s statement) bool {
		return len(s.words) < minWords || len(s.words) > maxWords
	})
}

// key is the statement with the word at blank left open, or whole for -1.
func (s statement) key(blank int) string {
	var key strings.Builder
	for i, w := range s.words {
		switch {
		case i != blank:
			key.WriteString(w.stem)
		case w.role == quantity:
			key.WriteString("\x00" + w.measure)
		default:
			key.WriteString("\x01")
		}
		key.WriteByte(' ')
	}
	return key.String()
}

// isValue reports whether the word at i is what the statement says of its
// subject, so that another word in its place would dispute it.
func (s statement) isValue(i int) bool {
	w := s.words[i]
	switch {
	case w.role == quantity:
		// In "worker 2 uses Redis" the number is part of the subject, and in
		// "the limit is 5 for plan 2" the second is part of a condition.
		if w.link != unlinked {
			return i > 0
		}
		linked := func(w word) bool { return w.link != unlinked }
		if slices.ContainsFunc(s.words[:i], linked) {
			return !slices.ContainsFunc(s.words[:i], func(w word) bool { return w.conditional })
		}
		return i >= minWords && !slices.ContainsFunc(s.words[i:], linked)
	case w.link == afterChoice:
		return true
	case w.link == afterCopula:
		// A thing has many qualities at once: "the API is fast", "the API is public".
		return i > 0 && (w.name || i >= minWords && i == len(s.words)-1 && w.role == plain && !looksLikeQuality(w.text))
	}
	return false
}

func looksLikeQuality(text string) bool {
	return slices.ContainsFunc(
		[]string{"ed", "ing", "less", "ble", "ive", "ful", "al", "ous", "ent", "ant", "ic", "y"},
		func(suffix string) bool { return len(text) > len(suffix)+2 && strings.HasSuffix(text, suffix) })
}
