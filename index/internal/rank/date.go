package rank

import (
	"slices"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
)

// creditPeriod counts the time when a memory was saved like one more word. A
// query that says little else finds what was saved then.
func (s *Scores) creditPeriod() {
	onlyDate := s.onlyDate()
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

func (s *Scores) onlyDate() bool {
	says := func(c *clause) bool { return !c.dated && c.weight != lightWeight }
	return s.period != nil && !slices.ContainsFunc(s.clauses, says)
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
