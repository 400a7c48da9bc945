package rank

import (
	"cmp"
	"math"
	"slices"
)

// withMeaning returns the best memories by words and the closest by meaning,
// each with points for both.
func (s *Scores) withMeaning(byWords []weighed, closest *shortlist) []Candidate {
	for doc, text := range s.reader.Texts() {
		closeness, known := s.Closeness(text)
		if !known {
			continue
		}
		if s.cells[doc].isHit() || closeness >= K("floor", 0.25) && !s.exact() {
			closest.consider(doc, closeness)
		}
	}
	both := byWords
	for _, near := range closest.best {
		if !slices.ContainsFunc(byWords, func(w weighed) bool { return w.doc == near.doc }) {
			both = append(both, weighed{near.doc, s.cells[near.doc].total(), near.factor})
		}
	}
	candidates := s.examine(both)
	if len(closest.best) > 0 {
		s.creditMeaning(candidates)
	}
	return candidates
}

// exact reports whether the query wants its own words, so that meaning may only reorder.
func (s *Scores) exact() bool {
	return s.AllWords || !slices.ContainsFunc(s.clauses, func(c *clause) bool { return !c.quoted })
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func (s *Scores) creditMeaning(candidates []Candidate) {
	best := slices.MaxFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Points, b.Points) })
	var ideal float32
	for _, c := range s.clauses {
		ideal += c.weight * c.rarity
	}
	worth := K("w", 5) * ideal * pow(min(1, K("k", 8)/float32(len(s.clauses))), K("e", 1))
	if s.reader.IsTurn(best.Doc) {
		worth *= K("turn", 0.2)
	}
	var most float32
	for i := range candidates {
		c := &candidates[i]
		if closeness, known := s.Closeness(s.reader.Text(c.Doc)); known {
			c.meaning = worth * pow(max(0, closeness), K("p", 2))
			c.meaning *= 1 + K("fmm", 0)*s.shares[c.Doc]
			c.Direct = c.Direct || closeness >= K("floor", 0.25)
			most = max(most, c.meaning)
		}
	}
	for i := range candidates {
		c := &candidates[i]
		if _, known := s.Closeness(s.reader.Text(c.Doc)); !known {
			c.meaning = most * c.Points / best.Points
		}
		c.Points += c.meaning
	}
}
