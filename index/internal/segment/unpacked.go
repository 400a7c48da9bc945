package segment

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/open-memex/open-memex/index/internal/text"
)

// unpacked is a segment's postings as plain arrays. A search looks up dozens of
// terms in every segment, and bluge takes a microsecond or two to open each; a
// process that will search many times does that once for all terms.
type unpacked [fieldCount]dictionary

// dictionary holds no pointer for each term, so the collector has none to follow.
type dictionary struct {
	// text is the terms in order, and postings their postings.
	text     string
	postings []Posting
	// starts has an item for each term, and a last one for the end.
	starts []start
	// slots is an open-addressed table, half empty, of 1 + a term's number.
	slots []uint32
}

type start struct{ text, postings uint32 }

func (s *Segment) unpack() error {
	r, all := s.blugeReader(), new(unpacked)
	for f := range fieldCount {
		all[f] = newDictionary(r.search(nil, f, nil, nil, nil), func(term string) []Posting { return r.Postings(f, term) })
	}
	if r.err == nil {
		s.unpacked = all
	}
	return r.err
}

// invert returns what unpacking the postings of docs would.
func invert(docs []Doc) *unpacked {
	all := new(unpacked)
	for f := range fieldCount {
		byTerm := map[string][]Posting{}
		for i := range docs {
			for _, t := range docs[i].Terms[f] {
				byTerm[t.Text] = append(byTerm[t.Text], postingOf(i, t.Count))
			}
		}
		all[f] = newDictionary(slices.Sorted(maps.Keys(byTerm)), func(term string) []Posting { return byTerm[term] })
	}
	return all
}

func newDictionary(terms []string, postingsOf func(term string) []Posting) dictionary {
	d := dictionary{text: strings.Join(terms, ""), starts: make([]start, len(terms)+1), slots: make([]uint32, 2*len(terms)+1)}
	for i, term := range terms {
		d.postings = append(d.postings, postingsOf(term)...)
		d.starts[i+1] = start{d.starts[i].text + uint32(len(term)), uint32(len(d.postings))}
		*d.slot(term) = uint32(i + 1)
	}
	d.postings = slices.Clone(d.postings) // without the room that append left
	return d
}

func (d *dictionary) len() int { return len(d.starts) - 1 }

func (d *dictionary) term(i int) string { return d.text[d.starts[i].text:d.starts[i+1].text] }

// slot returns the term's slot, or the empty one where it belongs.
func (d *dictionary) slot(term string) *uint32 {
	at := int(uint32(text.Hash(term)) % uint32(len(d.slots)))
	for d.slots[at] != 0 && d.term(int(d.slots[at]-1)) != term {
		at = (at + 1) % len(d.slots)
	}
	return &d.slots[at]
}

func (*unpacked) Err() error { return nil }

func (u *unpacked) Postings(f Field, term string) []Posting {
	d := &u[f]
	if next := *d.slot(term); next > 0 {
		return d.postings[d.starts[next-1].postings:d.starts[next].postings]
	}
	return nil
}

func (u *unpacked) WithPrefix(terms []string, f Field, prefix string) []string {
	d := &u[f]
	first := sort.Search(d.len(), func(i int) bool { return d.term(i) >= prefix })
	for i := first; i < d.len() && strings.HasPrefix(d.term(i), prefix); i++ {
		terms = append(terms, d.term(i))
	}
	return terms
}

func (u *unpacked) OneEditFrom(terms []string, f Field, word string) []string {
	d := &u[f]
	for i := range d.len() {
		if oneEdit(word).accepts(d.term(i)) {
			terms = append(terms, d.term(i))
		}
	}
	return terms
}
