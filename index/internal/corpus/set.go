// Package corpus shows the current documents of many segments as one collection.
package corpus

import (
	"math"
	"slices"
	"sync"

	"github.com/open-memex/open-memex/index/internal/segment"
)

// Part is a segment, and which of its documents match their files.
type Part struct {
	*segment.Segment
	Current []bool
}

// Count returns the number of current documents.
func (p Part) Count() int {
	n := 0
	for _, current := range p.Current {
		if current {
			n++
		}
	}
	return n
}

// Doc numbers a document: its part in the high bits, its number there in the low.
type Doc int32

// None is no document.
const None Doc = -1

func docOf(part, local int) Doc { return Doc(part<<segment.DocBits | local) }

func (d Doc) split() (part, local int) { return int(d >> segment.DocBits), int(d % segment.MaxDocs) }

// Set is the documents of one directory at one moment. It never changes, so
// what it has worked out serves every search until a file does.
type Set struct {
	parts            []Part
	memories         int
	findable, length int
	// troubled and aliasing list the few documents with those flags.
	troubled, aliasing []Doc
	// lengths has 1 + the length of each findable document, and else 0. It is
	// all that a search needs for each posting, in few enough bytes to stay cached.
	lengths []uint16
	threads func() threads
}

// NewSet returns the set of the current documents of parts.
func NewSet(parts []Part) *Set {
	s := &Set{parts: parts, lengths: make([]uint16, len(parts)*segment.MaxDocs)}
	for p, part := range parts {
		for i, current := range part.Current {
			if current {
				s.count(docOf(p, i), part.Flags(i), int(part.Length(i)))
			}
		}
	}
	s.threads = sync.OnceValue(s.linkSessions)
	return s
}

func (s *Set) count(doc Doc, flags segment.Flags, length int) {
	if flags&segment.Memory != 0 {
		s.memories++
	}
	if flags&segment.Findable != 0 {
		s.findable++
		s.length += length
		s.lengths[doc] = uint16(min(length+1, math.MaxUint16))
	}
	if flags&segment.Troubled != 0 {
		s.troubled = append(s.troubled, doc)
	}
	if flags&segment.Aliasing != 0 {
		s.aliasing = append(s.aliasing, doc)
	}
}

// Memories returns the number of readable memories.
func (s *Set) Memories() int { return s.memories }

// Without returns s less the memories whose ids other has too.
func (s *Set) Without(other *Set) *Set {
	small, large := s, other
	if small.memories > large.memories {
		small, large = large, small
	}
	var parts []Part
	mine, smaller, larger := Of(s), Of(small), Of(large)
	for doc := range smaller.Memories() {
		id := smaller.ID(doc)
		if larger.Find(id) == None {
			continue
		}
		if parts == nil {
			for _, part := range s.parts {
				parts = append(parts, Part{part.Segment, slices.Clone(part.Current)})
			}
		}
		part, local := mine.Find(id).split()
		parts[part].Current[local] = false
	}
	if parts == nil {
		return s
	}
	return NewSet(parts)
}
