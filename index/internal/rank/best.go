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

// Best returns the limit memories with the highest scores, in order, among those
// that admit accepts. It also weighs them, by a factor of at most heaviest; only
// memories that could make the list are put to it.
func (s *Scores) Best(limit int, heaviest float32, admit func(corpus.Doc) (factor float32, ok bool)) []Candidate {
	order := func(a, b weighed) int {
		if x, y := a.points*a.factor, b.points*b.factor; x != y {
			return cmp.Compare(y, x)
		}
		return s.reader.NewestFirst(a.doc, b.doc)
	}
	var best []weighed
	consider := func(next weighed) {
		if next.factor = heaviest; len(best) == limit && order(best[limit-1], next) < 0 {
			return
		}
		var ok bool
		if next.factor, ok = admit(next.doc); ok {
			i, _ := slices.BinarySearchFunc(best, next, order)
			best = slices.Insert(best, i, next)[:min(limit, len(best)+1)]
		}
	}
	// The highest totals come first, so that the list is hard to enter, and mostly settle it.
	promising, floor := s.highest(2 * limit)
	for _, next := range promising {
		consider(next)
	}
	if floor > 0 && (len(best) < limit || floor*heaviest >= best[limit-1].points*best[limit-1].factor) {
		for first, end := range s.reader.Ranges() {
			for doc := first; doc < end; doc++ {
				if at := &s.cells[doc]; at.isHit() && at.total() < floor {
					consider(weighed{doc: doc, points: at.total()})
				}
			}
		}
	}
	return s.examine(best)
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
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score(), a.Score()) })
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
