package rank

import (
	"slices"
	"sync"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/text"
)

// cell is what a search knows of one document. Its sum does not depend on the
// order in which one clause's postings come, and so not on the segments.
type cell struct {
	// best is the points for the last clause that gave any, and earlier the sum for those before.
	earlier, best float32
	clause        uint16
	reasons       reasons
}

// reasons say why a document is a hit.
type reasons uint8

const (
	direct reasons = 1 << iota
	// nearby is next to a direct match in a session.
	nearby
)

func (c *cell) total() float32 { return c.earlier + c.best }

func (c *cell) isHit() bool { return c.reasons != 0 }

// raise offers points for a clause. Clauses must come in order.
func (c *cell) raise(clause uint16, points float32, why reasons) {
	if c.clause != clause {
		c.earlier, c.best, c.clause = c.earlier+c.best, points, clause
	} else if points > c.best {
		c.best = points
	}
	c.reasons |= why
}

// scratch is what one search hands on to the next. A long-lived process would
// otherwise allocate a megabyte, and stem the same words, for each.
type scratch struct {
	cells    []cell
	inBand   [1 << (31 - bandShift)]int32
	analyzer text.Analyzer
}

var spareScratch = sync.Pool{New: func() any { return new(scratch) }}

func takeScratch(c *corpus.Corpus) *scratch {
	s := spareScratch.Get().(*scratch)
	s.cells = slices.Grow(s.cells[:0], int(c.End()))[:c.End()]
	for first, end := range c.Ranges() {
		clear(s.cells[first:end])
	}
	return s
}
