package rank

import (
	"math"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
)

// Scores is a query's points for every memory. Close it after use.
type Scores struct {
	*plan
	memories int
	// perWord is what each word of a text adds to the divisor of BM25.
	perWord float32
	cells   []cell
	// dateRarity is what being saved within the query's period is worth.
	dateRarity float32
	asks       intent
}

// Score matches req against c.
func Score(c *corpus.Corpus, req Request) (*Scores, error) {
	p := newPlan(c.Reader(), req)
	if err := p.reader.Err(); err != nil {
		return nil, err
	}
	memories, meanLength := c.Size()
	s := &Scores{plan: p, memories: memories, perWord: saturation * lengthWeight / meanLength, cells: takeCells(c), asks: p.intent()}
	for n, clause := range s.clauses {
		s.weigh(clause)
		for i := range clause.ways {
			s.credit(n, &clause.ways[i])
		}
	}
	if s.period != nil {
		s.creditPeriod()
	}
	s.creditIntent()
	if s.AllWords {
		s.requireAll()
	}
	return s, nil
}

// Close hands s's buffers to the next search.
func (s *Scores) Close() {
	returnCells(s.reader.Corpus, s.cells)
	s.cells = nil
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

// spread credits the memories around p in its session.
func (s *Scores) spread(p corpus.Posting, round uint16, points float32) {
	if p.Place&corpus.Labelled != 0 {
		points *= labelledShare
	}
	if p.Place&corpus.Scattered != 0 {
		weights := [...]float32{secondLastWeight, lastWeight, nextWeight, secondNextWeight}
		for i, doc := range s.reader.Around(p.Doc) {
			if doc != corpus.None {
				s.cells[doc].raise(round, weights[i]*points, nearby)
			}
		}
		return
	}
	if p.Place&corpus.TwoBefore != 0 {
		s.cells[p.Doc-2].raise(round, secondLastWeight*points, nearby)
	}
	if p.Place&corpus.OneBefore != 0 {
		s.cells[p.Doc-1].raise(round, lastWeight*points, nearby)
	}
	if p.Place&corpus.OneAfter != 0 {
		s.cells[p.Doc+1].raise(round, nextWeight*points, nearby)
	}
	if p.Place&corpus.TwoAfter != 0 {
		s.cells[p.Doc+2].raise(round, secondNextWeight*points, nearby)
	}
}

// requireAll keeps only the memories that have every required clause themselves.
func (s *Scores) requireAll() {
	had, required := make([]uint16, len(s.cells)), uint16(0)
	for _, c := range s.clauses {
		if !c.required() {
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

// creditPeriod counts the time when a memory was saved like one more word. A
// query that says little else finds what was saved then.
func (s *Scores) creditPeriod() {
	onlyDate := true
	for _, c := range s.clauses {
		onlyDate = onlyDate && (c.dated || c.weight == lightWeight)
	}
	within := 0
	for doc := range s.reader.Findable() {
		if s.timeliness(doc) < 1 {
			continue
		}
		within++
		if onlyDate {
			s.cells[doc].reasons |= direct
		}
	}
	s.dateRarity = dateWeight * s.idf(float32(max(1, within)))
	for doc := range s.reader.Findable() {
		if at := &s.cells[doc]; at.isHit() {
			at.earlier += s.dateRarity * s.timeliness(doc)
		}
	}
}

// timeliness is 1 within the query's period, and fades in the days after it,
// since people note a thing some time after it happened.
func (s *Scores) timeliness(doc corpus.Doc) float32 {
	const grace = 10 * 24 * time.Hour
	switch since := s.period.Since(time.UnixMicro(s.reader.Created(doc))); {
	case since == 0:
		return 1
	case since > 0 && since < grace:
		return 0.8 * float32(grace-since) / float32(grace)
	}
	return 0
}
