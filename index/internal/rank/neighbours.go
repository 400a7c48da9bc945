package rank

import "github.com/open-memex/open-memex/index/internal/corpus"

// spread credits the turns around p in its transcript.
func (s *Scores) spread(p corpus.Posting, round uint16, points float32) {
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
