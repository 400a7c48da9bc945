package rank

import (
	"slices"

	"github.com/open-memex/open-memex/index/internal/text"
)

// Reason is a share of a candidate's points.
type Reason struct {
	Kind         Kind
	Query, Match string
	Points       float32
}

// Explain returns the reasons for c's points.
func (s *Scores) Explain(c Candidate) []Reason {
	total := s.cells[c.Doc].total()
	rest, reasons := total, make([]Reason, 0, len(c.found)+3)
	var previous *clause
	var previousTerms []string
	for j, m := range c.found {
		if m.points == 0 {
			continue
		}
		clause := s.clauses[j]
		w := clause.ways[m.way]
		rest -= m.points
		// The words of one phrase or identifier make one reason.
		if slices.Equal(w.terms, previousTerms) && clause.token.First == previous.token.First+1 {
			last := &reasons[len(reasons)-1]
			last.Query += s.Text[previous.token.End:clause.token.End]
			last.Points += m.points
		} else {
			reasons = append(reasons, Reason{Kind: w.kind, Query: clause.typed, Points: m.points})
			if len(w.terms) > 1 || w.terms[0] != clause.token.Term {
				reasons[len(reasons)-1].Match = text.Join(w.terms)
			}
		}
		previous, previousTerms = clause, w.terms
	}
	if s.period != nil {
		if points := s.dateRarity * s.timeliness(c.Doc); points > 0 {
			reasons = append(reasons, Reason{Kind: Date, Query: s.Text[s.period.Start:s.period.End], Points: points})
			rest -= points
		}
	}
	if points := s.placed[c.Doc]; points > 0 {
		reasons = append(reasons, Reason{Kind: File, Points: points})
		rest -= points
	}
	if rest > total/1e4 { // more than rounding
		reasons = append(reasons, Reason{Kind: Neighbour, Points: rest})
	}
	for _, r := range c.closer.reasons() {
		if r.Points > 0 {
			reasons = append(reasons, r)
		}
	}
	if c.meaning > 0 {
		reasons = append(reasons, Reason{Kind: Meaning, Points: c.meaning})
	}
	return reasons
}

// Matched returns every term and phrase that may have earned a memory points.
func (s *Scores) Matched() (phrases [][]string) {
	for _, c := range s.clauses {
		for _, w := range c.ways {
			if w.kind != Fragment {
				phrases = append(phrases, w.terms)
			}
		}
	}
	return phrases
}
