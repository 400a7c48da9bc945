package rank

import (
	"math"

	"github.com/open-memex/open-memex/index/internal/corpus"
)

// Scores is a query's points for every memory. Close it after use.
type Scores struct {
	*plan
	memories int
	// perWord is what each word of a text adds to the divisor of BM25.
	perWord float32
	// dateRarity is what being saved within the query's period is worth.
	dateRarity float32
	// placed is the points of the memories about the query's files.
	placed map[corpus.Doc]float32
}

// Score matches req against c.
func Score(c *corpus.Corpus, req Request) (*Scores, error) {
	p := newPlan(c, req)
	if err := p.reader.Err(); err != nil {
		return nil, err
	}
	memories, meanLength := c.Size()
	s := &Scores{plan: p, memories: memories, perWord: saturation * lengthWeight / meanLength}
	for n, clause := range s.clauses {
		s.weigh(clause)
		for i := range clause.ways {
			s.credit(n, &clause.ways[i])
		}
	}
	if s.period != nil {
		s.creditPeriod()
	}
	if len(s.Files) > 0 {
		s.creditFiles()
	}
	if s.AllWords {
		s.requireAll()
	}
	return s, nil
}

// Close hands s's buffers to the next search.
func (s *Scores) Close() {
	spareScratch.Put(s.scratch)
	s.scratch = nil
}

// idf is the standard formula, in the form that stays positive.
func (s *Scores) idf(df float32) float32 {
	return float32(math.Log(1 + (float64(s.memories)-float64(df)+0.5)/(float64(df)+0.5)))
}

// gain is BM25's factor for how often, and in how long a text, a term occurs.
func (s *Scores) gain(p corpus.Posting) float32 {
	count := float32(p.Count)
	return count * (saturation + 1) / (count + saturation*(1-lengthWeight) + s.perWord*float32(p.Length))
}

// points is what w is worth to the memory that has it.
func (w *way) points(p corpus.Posting, gain float32) float32 {
	if p.Place&corpus.Asking != 0 {
		gain *= askingShare
	}
	return w.worth * max(leastGain, gain)
}

// weigh fills in c.rarity, and what each of its ways is worth.
func (s *Scores) weigh(c *clause) {
	var own, synonyms float32
	for _, w := range c.ways {
		switch n := float32(len(w.postings)); w.kind {
		case Word, Stem:
			if own == 0 || c.isChar() && n < own { // the rarer of a character's two pairs
				own = n
			}
		case Synonym, Related:
			synonyms += synonymShare * w.weight * w.weight * n
		}
	}
	c.rarity = s.idf(max(1, min(own+synonyms, float32(s.memories))))
	for i, w := range c.ways {
		rarity := s.idf(float32(max(w.sameAs, len(w.postings))))
		if w.kind == Identifier || w.kind == Phrase {
			rarity = (rarity + c.rarity) / 2
		} else {
			rarity = min(rarity, c.rarity) // a stand-in is worth no more than the word
		}
		if own == 0 && w.weight < sameWeight {
			w.weight = min(sameWeight, w.weight*standInBoost)
		}
		c.ways[i].worth = c.weight * w.weight * rarity
	}
}

// credit gives the memories that have a way of the nth clause its points, and less to their neighbours.
func (s *Scores) credit(n int, w *way) {
	round, reason := uint16(n), direct
	if w.kind == Fragment { // points, but no reason to be a hit
		reason = 0
	}
	spreads := reason == direct && !s.AllWords
	for _, p := range w.postings {
		gain := s.gain(p)
		s.cells[p.Doc].raise(round, w.points(p, gain), reason)
		if spreads && p.Place != 0 {
			// Less than the same way is worth to any memory that has it itself.
			s.spread(p, round, w.worth*min(gain, 1))
		}
	}
}

// requireAll keeps only the memories that have every clause themselves, the date aside.
func (s *Scores) requireAll() {
	had, required := make([]uint16, len(s.cells)), uint16(0)
	for _, c := range s.clauses {
		if c.dated {
			continue
		}
		for _, w := range c.ways {
			for _, p := range w.postings {
				if had[p.Doc] == required && w.kind != Fragment && w.kind != Related {
					had[p.Doc]++
				}
			}
		}
		required++
	}
	for doc, count := range had {
		if count < required {
			s.cells[doc] = cell{}
		}
	}
}
