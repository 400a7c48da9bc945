package rank

import "github.com/open-memex/open-memex/index/internal/corpus"

// About says how much a memory is about a file, from 0 to 1.
type About struct {
	Doc   corpus.Doc
	Share float32
}

// creditFiles favours the memories about the query's files. A file of which few
// memories speak counts for more. The points are relative to a good match, so
// that they weigh the same beside one word as beside a paragraph.
func (s *Scores) creditFiles() {
	const good = 10
	best := s.idf(1)
	if top, _ := s.highest(good); len(top) > 0 {
		best = max(best, top[min(len(top), good)-1].points)
	}
	s.placed = map[corpus.Doc]float32{}
	var most float32
	for _, about := range s.Files {
		var memories float32
		for _, a := range about {
			memories += a.Share
		}
		rarity := s.idf(min(max(1, memories), float32(s.memories))) / s.idf(1)
		for _, a := range about {
			s.placed[a.Doc] += a.Share * rarity
			most = max(most, s.placed[a.Doc])
		}
	}
	for doc, share := range s.placed {
		s.placed[doc] = (fileWeight*best + ownFileWeight*s.cells[doc].total()) * share / max(1, most)
		s.cells[doc].earlier += s.placed[doc]
		s.cells[doc].reasons |= direct
	}
}
