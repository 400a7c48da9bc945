package segment

import (
	"cmp"
	"errors"
	"io"

	api "github.com/blugelabs/bluge_segment_api"
	"github.com/blugelabs/ice"
)

func (s *Segment) loadPostings() (api.Segment, error) {
	return ice.Load(api.NewDataBytes(s.sections[postings]))
}

// Reader reads a segment's postings for one goroutine. After a failure it
// reads nothing more, and Err tells why.
type Reader struct {
	dictionary api.Dictionary
	list       api.PostingsList
	iterator   api.PostingsIterator
	postings   []Posting
	err        error
}

// Reader returns a new reader of s.
func (s *Segment) Reader() *Reader {
	loaded, err := s.bluge()
	if err != nil {
		return &Reader{err: err}
	}
	dictionary, err := loaded.Dictionary(fieldName)
	return &Reader{dictionary: dictionary, err: err}
}

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Postings returns the documents that have a term, in order. The result is
// valid until the next call.
func (r *Reader) Postings(term string) []Posting {
	if r.err != nil {
		return nil
	}
	r.list, r.err = r.dictionary.PostingsList([]byte(term), nil, r.list)
	if r.err != nil || r.list.Count() == 0 {
		return nil
	}
	r.iterator, r.err = r.list.Iterator(true, false, false, r.iterator)
	if r.err != nil {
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

// WithPrefix appends the terms that begin with prefix.
func (r *Reader) WithPrefix(terms []string, prefix string) []string {
	return r.search(terms, nil, []byte(prefix), []byte(prefix+"\xff"))
}

// OneEditFrom appends the terms that one slip of a finger turns into word.
func (r *Reader) OneEditFrom(terms []string, word string) []string {
	return r.search(terms, oneEdit(word), nil, nil)
}

func (r *Reader) search(terms []string, accept api.Automaton, from, to []byte) []string {
	if r.err != nil {
		return terms
	}
	entries := r.dictionary.Iterator(accept, from, to)
	for {
		entry, err := entries.Next()
		if entry == nil {
			r.err = errors.Join(err, entries.Close())
			return terms
		}
		terms = append(terms, entry.Term())
	}
}
