package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/open-memex/open-memex/index/internal/corpus"
)

// Candidate is one of the best memories.
type Candidate struct {
	Doc corpus.Doc
	// Factor is what one of its points is worth.
	Points, Factor float32
	// Direct is false if only the memory's neighbours match.
	Direct bool

	// found has an item for each clause.
	found  []match
	closer closerLook
	// meaning is its share of Points.
	meaning float32
}

// Score is the candidate's points at their worth.
func (c Candidate) Score() float64 { return float64(c.Points) * float64(c.Factor) }

// match is the best way in which a memory has a clause's word. Its points are 0 if there is none.
type match struct {
	way    int32
	points float32
}

type weighed struct {
	doc            corpus.Doc
	points, factor float32
}

// Admit says whether a memory may be listed, and what one of its points is worth.
type Admit func(corpus.Doc) (factor float32, ok bool)

// Best returns at least the limit admitted memories with the highest scores, in
// order. No factor may be above heaviest.
func (s *Scores) Best(limit int, heaviest float32, admit Admit) []Candidate {
	best := s.bestByWords(s.shortlist(limit, heaviest, admit))
	var candidates []Candidate
	if s.Closeness == nil || s.onlyDate() {
		candidates = s.examine(best)
	} else {
		candidates = s.withMeaning(best, s.shortlist(limit, heaviest, admit))
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score(), a.Score()) })
	return candidates
}

// shortlist keeps the best of the memories that are put to it.
type shortlist struct {
	*corpus.Corpus
	limit    int
	heaviest float32
	admit    Admit
	best     []weighed
}

func (s *Scores) shortlist(limit int, heaviest float32, admit Admit) *shortlist {
	return &shortlist{Corpus: s.reader.Corpus, limit: limit, heaviest: heaviest, admit: admit}
}

func (l *shortlist) order(a, b weighed) int {
	if x, y := a.points*a.factor, b.points*b.factor; x != y {
		return cmp.Compare(y, x)
	}
	return l.NewestFirst(a.doc, b.doc)
}

// open reports whether a memory with so many points could still make the list.
func (l *shortlist) open(points float32) bool {
	return len(l.best) < l.limit || points*l.heaviest >= l.best[l.limit-1].points*l.best[l.limit-1].factor
}

// consider puts to admit, which is slow, only a memory that could make the list.
func (l *shortlist) consider(doc corpus.Doc, points float32) {
	next := weighed{doc, points, l.heaviest}
	if len(l.best) == l.limit && l.order(l.best[l.limit-1], next) < 0 {
		return
	}
	var ok bool
	if next.factor, ok = l.admit(doc); ok {
		i, _ := slices.BinarySearchFunc(l.best, next, l.order)
		l.best = slices.Insert(l.best, i, next)[:min(l.limit, len(l.best)+1)]
	}
}

func (s *Scores) bestByWords(list *shortlist) []weighed {
	// The highest totals come first, so that the list is hard to enter, and mostly settle it.
	promising, floor := s.highest(2 * list.limit)
	for _, next := range promising {
		list.consider(next.doc, next.points)
	}
	if floor == 0 || !list.open(floor) {
		return list.best
	}
	for first, end := range s.reader.Ranges() {
		for doc := first; doc < end; doc++ {
			if at := &s.cells[doc]; at.isHit() && at.total() < floor {
				list.consider(doc, at.total())
			}
		}
	}
	return list.best
}

// bandShift leaves the leading bits of a float, which make bands that are each 3% to 6% wide.
const bandShift = 19

// highest returns the hits whose totals are floor or more, the highest first:
// at least n of them, or all if floor is 0.
func (s *Scores) highest(n int) (hits []weighed, floor float32) {
	inBand := &s.inBand
	clear(inBand[:])
	lowest, above := uint32(0), 0
	hits = make([]weighed, 0, 8*n)
	for first, end := range s.reader.Ranges() {
		cells := s.cells[first:end]
		for i := range cells {
			total := cells[i].total()
			if total < floor || !cells[i].isHit() {
				continue
			}
			hits = append(hits, weighed{doc: first + corpus.Doc(i), points: total})
			inBand[math.Float32bits(total)>>bandShift]++
			for above++; above-int(inBand[lowest]) >= n; lowest++ {
				above -= int(inBand[lowest])
			}
			floor = math.Float32frombits(lowest << bandShift)
		}
	}
	hits = slices.DeleteFunc(hits, func(hit weighed) bool { return hit.points < floor })
	slices.SortFunc(hits, func(a, b weighed) int { return cmp.Compare(b.points, a.points) })
	return hits, floor
}

// examine does for a few memories what is too costly for all: it finds how they
// have each word, and looks at where those stand.
func (s *Scores) examine(best []weighed) []Candidate {
	candidates, byDoc := make([]Candidate, len(best)), make([]*Candidate, len(best))
	found := make([]match, len(best)*len(s.clauses))
	for i, b := range best {
		candidates[i] = Candidate{
			Doc: b.doc, Points: b.points, Factor: b.factor, Direct: s.cells[b.doc].reasons&direct != 0,
			found: found[i*len(s.clauses):][:len(s.clauses)],
		}
		byDoc[i] = &candidates[i]
	}
	slices.SortFunc(byDoc, func(a, b *Candidate) int { return cmp.Compare(a.Doc, b.Doc) })
	byDoc = append(byDoc, &Candidate{Doc: math.MaxInt32}) // which ends every search of it
	for j, c := range s.clauses {
		for i := range c.ways {
			s.find(byDoc, j, i)
		}
	}
	for i := range candidates {
		s.lookCloser(&candidates[i])
	}
	return candidates
}

// find notes the candidates for which one way of a clause is the best so far.
func (s *Scores) find(byDoc []*Candidate, clause, way int) {
	w, next := &s.clauses[clause].ways[way], byDoc[0].Doc
	for _, p := range w.postings {
		for next < p.Doc {
			byDoc = byDoc[1:]
			next = byDoc[0].Doc
		}
		if next != p.Doc {
			continue
		}
		if m, points := &byDoc[0].found[clause], w.points(p, s.gain(p)); points > m.points {
			*m = match{int32(way), points}
		}
	}
}
