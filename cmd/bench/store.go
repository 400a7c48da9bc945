package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// store is a user whose repository holds generated memories, indexed.
type store struct {
	*user
	memories []memex.Memory
	queries  []query
	// database is the same texts in FTS5, once a suite has asked for it.
	database string
}

// store returns the shared store of that size. A suite may add a few memories to it.
func (l *lab) store(size int) (*store, error) {
	if l.stores[size] != nil {
		return l.stores[size], nil
	}
	s, err := l.newStore(size)
	l.stores[size] = s
	return s, err
}

func (l *lab) newStore(size int) (*store, error) {
	l.logf("writing %s memories", thousands(size))
	prose, err := l.paragraphs(size)
	if err != nil {
		return nil, err
	}
	u, err := l.newUser()
	if err != nil {
		return nil, err
	}
	s, random := &store{user: u}, rand.New(rand.NewPCG(3, 4))
	for i := range size {
		text := prose[i%len(prose)]
		if i >= len(prose) {
			text += " " + prose[random.IntN(len(prose))]
		}
		m := s.generate(text, size, random)
		if err := u.write(m); err != nil {
			return nil, err
		}
		s.memories = append(s.memories, m)
	}
	for range 2000 {
		s.queries = append(s.queries, queryFor(s.memories[random.IntN(size)].Content, random))
	}
	time.Sleep(100 * time.Millisecond) // a file that has only just changed is read again by the next command
	_, err = output(u.memex("reindex"))
	return s, err
}

// generate makes the next of size memories that span a year. Half have tags,
// half are in sessions of five, a third are published and a tenth have a link.
func (s *store) generate(text string, size int, random *rand.Rand) memex.Memory {
	i := len(s.memories)
	m := memex.New(text, time.Now().Add(-365*24*time.Hour/time.Duration(size)*time.Duration(size-i)))
	m.Type, m.ReviewState = memex.Types()[random.IntN(9)], memex.Proposed
	if i%2 == 0 {
		m.Tags = []string{fmt.Sprintf("area%d", random.IntN(40))}
	}
	if i/5%2 == 0 {
		m.Session = fmt.Sprintf("session-%d", i/5)
	}
	if i%3 == 0 {
		m.ReviewState, m.ApprovedBy, m.ApprovedHash = memex.Published, "Ann Lee", memex.ContentHash(m.Content)
	}
	if i%10 == 9 {
		m.Links = []memex.Link{{Type: memex.LinkRelatedTo, To: s.memories[random.IntN(i)].ID}}
	}
	return m
}

func (s *store) query(i int) query { return s.queries[i%len(s.queries)] }

// search is the command that the others are compared with.
func (s *store) search(round int) error { return answered(s.memex("search", s.query(round).question)) }

// fts returns the path of the store's texts in SQLite.
func (s *store) fts() (_ string, err error) {
	if s.database == "" {
		s.database, err = s.newDatabase(s.memories, func(m memex.Memory) string { return m.Content })
	}
	return s.database, err
}
