package corpus

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/open-memex/open-memex/index/internal/segment"
)

// Place is where a turn stands in an imported transcript, in one byte, so that a
// search can afford to ask for each posting. It is 0 for any other memory.
type Place uint8

// Sessions mostly lie in runs of documents, so the first four say all there is to say.
const (
	// TwoBefore says that the session's memory two places earlier is the document two numbers lower, and so on.
	TwoBefore Place = 1 << iota
	OneBefore
	OneAfter
	TwoAfter
	// Scattered is set in their stead if any neighbour lies elsewhere; Around finds them.
	Scattered
	// Asking is segment.Asking. It too is set only within a session, where an answer may follow.
	Asking
)

// threads chains the findable turns of each transcript in the order in which they were saved.
type threads struct {
	places []Place
	// scattered has the neighbours of those whose Place does not tell.
	scattered map[Doc][4]Doc
}

// IsTurn reports whether d is a turn of an imported transcript.
func (c *Corpus) IsTurn(d Doc) bool {
	p, _ := c.locate(d)
	return c.sets[p.set].threads().places[d-p.base] != 0
}

// Around returns the two memories saved before a Scattered one in its session
// and the two saved after it, in that order, with None for those that there are not.
func (c *Corpus) Around(d Doc) [4]Doc {
	p, _ := c.locate(d)
	around := c.sets[p.set].threads().scattered[d-p.base]
	for i, doc := range around {
		if doc != None {
			around[i] += p.base
		}
	}
	return around
}

func (s *Set) linkSessions() threads {
	c, t := Of(s), threads{make([]Place, len(s.lengths)), map[Doc][4]Doc{}}
	for _, members := range s.sessions() {
		if slices.ContainsFunc(members, func(m member) bool { return m.flags&segment.Labelled != 0 }) {
			continue // notes that stand alone, and no transcript
		}
		slices.SortFunc(members, func(a, b member) int {
			if a.created != b.created {
				return cmp.Compare(a.created, b.created)
			}
			x, y := c.Name(a.doc), c.Name(b.doc)
			return cmp.Or(len(x)-len(y), bytes.Compare(x, y)) // turn-9 before turn-10
		})
		for i, m := range members {
			around, place := [4]Doc{None, None, None, None}, Place(0)
			for j, step := range [...]int{-2, -1, 1, 2} {
				if i+step < 0 || i+step >= len(members) {
					continue
				}
				around[j] = members[i+step].doc
				if around[j] != m.doc+Doc(step) {
					place |= Scattered
				}
				place |= TwoBefore << j
			}
			if place&Scattered != 0 {
				place, t.scattered[m.doc] = Scattered, around
			}
			if place != 0 && m.flags&segment.Asking != 0 {
				place |= Asking
			}
			t.places[m.doc] = place
		}
	}
	return t
}

type member struct {
	created int64
	doc     Doc
	flags   segment.Flags
}

// sessions groups the findable memories by session.
func (s *Set) sessions() (sessions [][]member) {
	// The map is asked once for each run.
	numbers, last, number := map[uint64]int{}, uint64(0), 0
	for p, part := range s.parts {
		for i, current := range part.Current {
			session := part.Session(i)
			if session == 0 || !current || part.Flags(i)&segment.Findable == 0 {
				continue
			}
			if session != last {
				var known bool
				if number, known = numbers[session]; !known {
					number, sessions = len(sessions), append(sessions, make([]member, 0, 8))
					numbers[session] = number
				}
				last = session
			}
			sessions[number] = append(sessions[number], member{part.Created(i), docOf(p, i), part.Flags(i)})
		}
	}
	return sessions
}
