package corpus

import (
	"bytes"
	"cmp"
	"iter"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
)

// Corpus is the sets that one search covers. It is safe for concurrent use.
type Corpus struct {
	sets  []*Set
	parts []placed
}

// placed is a part, with the number of its set and of that set's first document.
type placed struct {
	Part
	set  int
	base Doc
}

// Of joins sets.
func Of(sets ...*Set) *Corpus {
	c := &Corpus{sets: sets}
	for i, set := range sets {
		base := c.End()
		for _, part := range set.parts {
			c.parts = append(c.parts, placed{part, i, base})
		}
	}
	return c
}

// End is greater than every Doc of c.
func (c *Corpus) End() Doc { return docOf(len(c.parts), 0) }

// Ranges yields the first number of each run of documents, and the one after its last.
func (c *Corpus) Ranges() iter.Seq2[Doc, Doc] {
	return func(yield func(first, end Doc) bool) {
		for p := range c.parts {
			if first := docOf(p, 0); !yield(first, first+Doc(c.parts[p].Len())) {
				return
			}
		}
	}
}

func (c *Corpus) locate(d Doc) (*placed, int) {
	part, local := d.split()
	return &c.parts[part], local
}

// SetOf returns the number of the set that holds d.
func (c *Corpus) SetOf(d Doc) int { p, _ := c.locate(d); return p.set }

// Name returns the name of d's file.
func (c *Corpus) Name(d Doc) []byte { p, i := c.locate(d); return p.Name(i) }

// ID returns the stem of d's file.
func (c *Corpus) ID(d Doc) string {
	name := string(c.Name(d))
	return name[:len(name)-len(filepath.Ext(name))]
}

// Stamp returns the version of d's file.
func (c *Corpus) Stamp(d Doc) uint64 { p, i := c.locate(d); return p.Stamp(i) }

// Flags returns d's flags.
func (c *Corpus) Flags(d Doc) segment.Flags { p, i := c.locate(d); return p.Flags(i) }

// Record returns d's record.
func (c *Corpus) Record(d Doc) []byte { p, i := c.locate(d); return p.Record(i) }

// Copy returns what the index keeps of d's file.
func (c *Corpus) Copy(d Doc) []byte { p, i := c.locate(d); return p.Copy(i) }

// Sequence returns d's words in order.
func (c *Corpus) Sequence(d Doc) text.Sequence { p, i := c.locate(d); return p.Sequence(i) }

// Created returns when d was saved, in Unix microseconds.
func (c *Corpus) Created(d Doc) int64 { p, i := c.locate(d); return p.Created(i) }

// Texts yields every memory that a search may match, with the hash of its text.
// Ids mostly rise with time, so it starts with the last.
func (c *Corpus) Texts() iter.Seq2[Doc, uint64] {
	return func(yield func(Doc, uint64) bool) {
		for p := len(c.parts) - 1; p >= 0; p-- {
			part := &c.parts[p]
			for i := part.Len() - 1; i >= 0; i-- {
				if part.has(i, segment.Findable) && !yield(docOf(p, i), part.Text(i)) {
					return
				}
			}
		}
	}
}

// Text returns the hash of d's text.
func (c *Corpus) Text(d Doc) uint64 { p, i := c.locate(d); return p.Text(i) }

// Compare orders documents by set, then by name: the same way, however they are
// spread over segments.
func (c *Corpus) Compare(a, b Doc) int {
	return cmp.Or(c.SetOf(a)-c.SetOf(b), bytes.Compare(c.Name(a), c.Name(b)))
}

// NewestFirst is an order that is as independent of segments.
func (c *Corpus) NewestFirst(a, b Doc) int {
	if order := cmp.Compare(c.Created(b), c.Created(a)); order != 0 {
		return order
	}
	return cmp.Or(c.SetOf(a)-c.SetOf(b), bytes.Compare(c.Name(b), c.Name(a)))
}

// Size returns the number of findable memories and their mean length.
func (c *Corpus) Size() (memories int, meanLength float32) {
	length := 0
	for _, set := range c.sets {
		memories, length = memories+set.findable, length+set.length
	}
	return memories, max(1, float32(length)/float32(max(1, memories)))
}

func (p *placed) has(local int, flag segment.Flags) bool {
	return p.Current[local] && p.Flags(local)&flag != 0
}

// Memories yields every readable memory.
func (c *Corpus) Memories() iter.Seq[Doc] { return c.all(segment.Memory, nil) }

// MemoriesOf is Memories in the sets whose numbers are wanted.
func (c *Corpus) MemoriesOf(wanted func(set int) bool) iter.Seq[Doc] {
	return c.all(segment.Memory, wanted)
}

// Findable yields every memory that a search may match.
func (c *Corpus) Findable() iter.Seq[Doc] { return c.all(segment.Findable, nil) }

func (c *Corpus) all(flag segment.Flags, wanted func(set int) bool) iter.Seq[Doc] {
	return func(yield func(Doc) bool) {
		for p := range c.parts {
			if wanted != nil && !wanted(c.parts[p].set) {
				continue
			}
			for i := range c.parts[p].Current {
				if c.parts[p].has(i, flag) && !yield(docOf(p, i)) {
					return
				}
			}
		}
	}
}

// Troubled returns the files with errors or warnings.
func (c *Corpus) Troubled() []Doc { return c.listed(func(s *Set) []Doc { return s.troubled }) }

// Aliasing returns the memories by which one name stands for another.
func (c *Corpus) Aliasing() []Doc { return c.listed(func(s *Set) []Doc { return s.aliasing }) }

func (c *Corpus) listed(list func(*Set) []Doc) (docs []Doc) {
	base := Doc(0)
	for _, set := range c.sets {
		for _, doc := range list(set) {
			docs = append(docs, base+doc)
		}
		base += docOf(len(set.parts), 0)
	}
	return docs
}

// Find returns the memory with that id in the first set that has one, or None.
func (c *Corpus) Find(id string) Doc {
	for p := range c.parts {
		for i := range c.parts[p].WithStem(id) {
			if c.parts[p].has(i, segment.Memory) {
				return docOf(p, i)
			}
		}
	}
	return None
}

// Keyed returns the first limit, by Compare, of the memories that were filed
// under key. Now and then another is among them.
func (c *Corpus) Keyed(key uint64, limit int) (docs []Doc) {
	for p := range c.parts {
		taken := 0
		for i := range c.parts[p].Keyed(key) {
			if taken == limit {
				break
			}
			if c.parts[p].has(i, segment.Memory) {
				docs, taken = append(docs, docOf(p, i)), taken+1
			}
		}
	}
	slices.SortFunc(docs, c.Compare)
	return docs[:min(limit, len(docs))]
}
