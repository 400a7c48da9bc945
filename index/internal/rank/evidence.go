package rank

import "github.com/open-memex/open-memex/index/internal/segment"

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
	var e Evidence
	var whole float32
	for j, c := range s.clauses {
		if c.dated {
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
	if s.period != nil {
		whole += s.dateRarity
		e.Covered += s.dateRarity * s.timeliness(of.Doc)
		e.Strength += s.dateRarity * s.timeliness(of.Doc)
	}
	return Evidence{e.Covered / whole, e.Unknown / whole, e.Strength / s.idf(1), s.asks.quantity && !s.is(of.Doc, segment.Numeric)}
}
