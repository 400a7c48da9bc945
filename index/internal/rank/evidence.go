package rank

import (
	"slices"

	"github.com/open-memex/open-memex/index/internal/segment"
)

// Evidence measures a memory against a question, leaving out its neighbours.
type Evidence struct {
	// Covered is the share of the question that the memory has, by rarity.
	Covered float32
	// Unknown is the share of the question that no memory has.
	Unknown float32
	// Strength is the memory's own points, in units of one word that no other memory has.
	Strength float32
	// LacksFigure is set if the question asks for a number, and the memory has none.
	LacksFigure bool
	// Closeness is how close the two are in meaning, if HasCloseness.
	Closeness    float32
	HasCloseness bool
}

// certainty is how surely w means the word. A prefix scores little beside the
// word itself, but where it is all there is, it is mostly what was meant.
func (w way) certainty() float32 {
	if w.kind == Prefix {
		return max(w.weight, typoWeight)
	}
	return min(1, w.weight)
}

// Evidence says how much of the query a candidate itself accounts for.
func (s *Scores) Evidence(of Candidate) Evidence {
	e := Evidence{LacksFigure: s.asksForFigure() && s.reader.Flags(of.Doc)&segment.Numeric == 0}
	byDate := s.period != nil && !s.spellsPeriod(of)
	var whole float32
	for j, c := range s.clauses {
		if c.dated && byDate {
			continue
		}
		share := c.weight * c.rarity
		whole += share
		if m := of.found[j]; m.points > 0 {
			e.Covered += share * c.ways[m.way].certainty()
			e.Strength += m.points
		}
		known := float32(0)
		for _, w := range c.ways {
			known = max(known, w.certainty())
		}
		e.Unknown += share * max(0, 1-known)
	}
	if byDate {
		whole += s.dateRarity
		e.Covered += s.dateRarity * s.timeliness(of.Doc)
		e.Strength += s.dateRarity * s.timeliness(of.Doc)
	}
	if whole > 0 {
		e.Covered /= whole
		e.Unknown /= whole
	}
	e.Strength /= s.idf(1)
	if s.Closeness != nil {
		e.Closeness, e.HasCloseness = s.Closeness(s.reader.Text(of.Doc))
	}
	return e
}

// spellsPeriod reports whether a memory has the words that read as a date. They
// may well be none, as in "from 2048 bits".
func (s *Scores) spellsPeriod(of Candidate) bool {
	for j, c := range s.clauses {
		if c.dated && of.found[j].points == 0 {
			return false
		}
	}
	return true
}

func (s *Scores) asksForFigure() bool {
	stems := []string{"many", "much", "long", "often", "big", "larg", "fast", "quick", "soon"}
	for i := 1; i < len(s.terms); i++ {
		if s.terms[i-1] == "how" && slices.Contains(stems, s.terms[i]) {
			return true
		}
	}
	return false
}
