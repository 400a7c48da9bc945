package capture

import "slices"

// sign speaks for a statement's lasting or, with a weight below zero, against it.
type sign struct {
	weight int
	// rule is what the sign makes of a statement, if it tells.
	rule Rule
	wording
}

const (
	// enough is the weight from which a statement is kept.
	enough = 6
	// strong is the weight of a sign that the description of a task would not have.
	strong = 4
)

// weigh returns the rule by which s is to be kept, if its signs add up.
func (s sentence) weigh(atWork bool) (Rule, bool) {
	words := s.words()
	total, rule := s.substance(), Statement
	outright := false
	for _, sign := range s.signs() {
		if !sign.in(words) {
			continue
		}
		total += sign.weight
		outright = outright || sign.weight >= strong || sign.rule == Correction
		if sign.rule != "" && sign.rule.precedes(rule) {
			rule = sign.rule
		}
	}
	// Beside a task or a question, a rule may be meant for that occasion only.
	if atWork && !outright {
		total -= 5
	}
	return rule, total >= enough
}

func (s sentence) signs() []sign {
	common := []sign{
		{4, "", s.lang.lasting},
		{4, "", s.lang.here},
		{-8, "", s.lang.passing},
		{-4, "", s.lang.pointing},
		{-3, "", s.lang.task},
		{-3, "", s.lang.trouble},
	}
	return slices.Concat(common, s.lang.signs, otherLanguages())
}

// substance is what a statement weighs for being technical, and for being long
// enough to explain itself.
func (s sentence) substance() int {
	const bytesPerPoint = 32 // about six words, in any script
	length := min(2, len(s.text())/bytesPerPoint)
	if technical(s.text()) {
		return length + 2
	}
	return length
}
