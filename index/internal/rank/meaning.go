package rank

import (
	"cmp"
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
		if s.cells[doc].isHit() || closeness >= leastCloseness && !s.exact() {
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

// creditMeaning pays in proportion to what a memory with every word would get. One without
// a vector gets as much as its words suggest, and so loses no rank.
func (s *Scores) creditMeaning(candidates []Candidate) {
	best := slices.MaxFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Points, b.Points) })
	var ideal float32
	for _, c := range s.clauses {
		ideal += c.weight * c.rarity
	}
	worth := meaningWeight * ideal * min(1, meaningWords/float32(len(s.clauses)))
	if s.reader.IsTurn(best.Doc) {
		worth *= turnMeaningShare
	}
	var most float32
	for i := range candidates {
		c := &candidates[i]
		if closeness, known := s.Closeness(s.reader.Text(c.Doc)); known {
			c.meaning = worth * max(0, closeness) * closeness
			c.Direct = c.Direct || closeness >= leastCloseness
			most = max(most, c.meaning)
		}
	}
	for i := range candidates {
		c := &candidates[i]
		if _, known := s.Closeness(s.reader.Text(c.Doc)); !known && c.Points > 0 {
			c.meaning = most * c.Points / best.Points
		}
		c.Points += c.meaning
	}
}
