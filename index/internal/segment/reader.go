package segment

import (
	"cmp"
	"errors"
	"io"

	api "github.com/blugelabs/bluge_segment_api"
	"github.com/blugelabs/ice"
)

// Reader reads a segment's postings for one goroutine. After a failure it
// reads nothing more, and Err tells why.
type Reader interface {
	// Postings returns the documents that have a term, in order. The result is
	// valid until the next call.
	Postings(f Field, term string) []Posting
	// WithPrefix appends the terms that begin with prefix.
	WithPrefix(terms []string, f Field, prefix string) []string
	// OneEditFrom appends the terms that one slip of a finger turns into word.
	OneEditFrom(terms []string, f Field, word string) []string
	Err() error
}

// Reader returns a reader of s.
func (s *Segment) Reader() Reader {
	if s.unpacked != nil {
		return s.unpacked
	}
	return s.blugeReader()
}

func (s *Segment) loadPostings() (api.Segment, error) {
	return ice.Load(api.NewDataBytes(s.sections[postings]))
}

// blugeReader decodes only what it is asked for, and reuses its buffers.
type blugeReader struct {
	dictionaries [fieldCount]api.Dictionary
	list         api.PostingsList
	iterator     api.PostingsIterator
	postings     []Posting
	err          error
}

func (s *Segment) blugeReader() *blugeReader {
	r := new(blugeReader)
	loaded, err := s.bluge()
	for f := Field(0); f < fieldCount && err == nil; f++ {
		r.dictionaries[f], err = loaded.Dictionary(f.name())
	}
	r.err = err
	return r
}

func (r *blugeReader) Err() error { return r.err }

func (r *blugeReader) Postings(f Field, term string) []Posting {
	if r.err != nil {
		return nil
	}
	if r.list, r.err = r.dictionaries[f].PostingsList([]byte(term), nil, r.list); r.err != nil || r.list.Count() == 0 {
		return nil
	}
	if r.iterator, r.err = r.list.Iterator(true, false, false, r.iterator); r.err != nil {
		return nil
	}
	r.postings = r.postings[:0]
	for range r.list.Count() {
		next, err := r.iterator.Next()
		if next == nil {
			r.err = cmp.Or(err, io.ErrUnexpectedEOF)
			return nil
		}
		r.postings = append(r.postings, postingOf(int(next.Number()), next.Frequency()))
	}
	return r.postings
}

func (r *blugeReader) WithPrefix(terms []string, f Field, prefix string) []string {
	return r.search(terms, f, nil, []byte(prefix), []byte(prefix+"\xff"))
}

func (r *blugeReader) OneEditFrom(terms []string, f Field, word string) []string {
	return r.search(terms, f, oneEdit(word), nil, nil)
}

func (r *blugeReader) search(terms []string, f Field, accept api.Automaton, from, to []byte) []string {
	if r.err != nil {
		return terms
	}
	entries := r.dictionaries[f].Iterator(accept, from, to)
	for {
		entry, err := entries.Next()
		if entry == nil {
			r.err = errors.Join(err, entries.Close())
			return terms
		}
		terms = append(terms, entry.Term())
	}
}
