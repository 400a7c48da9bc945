package rank

import (
	"github.com/open-memex/open-memex/index/internal/text"
)

// closerLook is the points that depend on which words a memory has, and where.
type closerLook struct{ nearness, opening, breadth, subject float32 }

func (l closerLook) reasons() [4]Reason {
	return [...]Reason{
		{Kind: Nearness, Points: l.nearness}, {Kind: Opening, Points: l.opening}, {Kind: Breadth, Points: l.breadth},
		{Kind: Subject, Points: l.subject},
	}
}

func (s *Scores) lookCloser(c *Candidate) {
	if !c.Direct {
		return
	}
	add := func(share *float32, points float32) { *share, c.Points = points, c.Points+points }
	words := s.reader.Sequence(c.Doc)
	add(&c.closer.nearness, s.nearness(words, c.found))
	add(&c.closer.opening, s.opening(words, c.found))
	add(&c.closer.breadth, breadthWeight*s.breadth(c.found)*c.Points)
	if s.reader.IsTurn(c.Doc) && s.opensWithQueryWord(words, c.found) {
		add(&c.closer.subject, subjectWeight*c.Points)
	}
}

func (s *Scores) code(clause int, m match) text.Code {
	return text.CodeOf(s.clauses[clause].ways[m.way].terms[0])
}

// nearness rewards each two words of the query that stand close in the memory too.
func (s *Scores) nearness(words text.Sequence, found []match) (points float32) {
	const reach = 4
	previous := -1
	for j, m := range found {
		if m.points == 0 || s.clauses[j].isChar() {
			continue
		}
		if previous >= 0 && j-previous <= 2 {
			if gap := words.Distance(s.code(previous, found[previous]), s.code(j, m)); gap <= reach {
				points += nearnessWeight * min(m.points, found[previous].points) * 2 / float32(1+gap)
			}
		}
		previous = j
	}
	return points
}

// opening rewards each word by how early in the content it first stands.
func (s *Scores) opening(words text.Sequence, found []match) (points float32) {
	const halvedAt = 6
	for j, m := range found {
		if m.points == 0 {
			continue
		}
		code := s.code(j, m)
		for i := 0; i < words.Len() && words.At(i) != text.Break; i++ {
			if words.At(i) == code {
				points += openingWeight * m.points * halvedAt / float32(halvedAt+i)
				break
			}
		}
	}
	return points
}

// breadth returns the share of the query's words that a memory has, however
// common. With one word there is nothing to tell memories apart.
func (s *Scores) breadth(found []match) float32 {
	const leniency = 0.3 // a synonym all but counts as the word
	if len(s.clauses) < 2 {
		return 0
	}
	var all, had float32
	for j, c := range s.clauses {
		all += c.weight
		if m := found[j]; m.points > 0 {
			had += c.weight * min(1, c.ways[m.way].weight+leniency)
		}
	}
	return had / all
}

// opensWithQueryWord reports whether a turn's speaker is someone whom the query names.
func (s *Scores) opensWithQueryWord(words text.Sequence, found []match) bool {
	for j, m := range found {
		if m.points > 0 && words.At(0) == s.code(j, m) {
			return true
		}
	}
	return false
}
