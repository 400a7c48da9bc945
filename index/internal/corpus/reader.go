package corpus

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/index/internal/segment"
	"github.com/open-memex/open-memex/index/internal/text"
)

// Posting says how often a findable memory has a term, with all else that scoring it takes.
type Posting struct {
	Doc    Doc
	Length uint16
	Count  uint8
	Place  Place
}

// Reader reads the postings of a corpus for one search.
type Reader struct {
	*Corpus
	readers []*segment.Reader
	// terms are those that the search has read so far.
	terms map[string][]Posting
}

// Reader returns a new reader of c.
func (c *Corpus) Reader() *Reader {
	r := &Reader{Corpus: c, terms: map[string][]Posting{}}
	for _, part := range c.parts {
		r.readers = append(r.readers, part.Reader())
	}
	return r
}

// Err reports whether any read has failed.
func (r *Reader) Err() (err error) {
	for _, reader := range r.readers {
		err = errors.Join(err, reader.Err())
	}
	return err
}

// Term returns the memories that have a term, in the order of their numbers.
func (r *Reader) Term(term string) []Posting {
	postings, known := r.terms[term]
	if known {
		return postings
	}
	for p, reader := range r.readers {
		postings = r.appendFindable(postings, p, reader.Postings(term))
	}
	r.terms[term] = postings
	return postings
}

// Form returns the memories that have a word just so, if that is not its stem.
func (r *Reader) Form(word string) []Posting { return r.Term(segment.Form(word)) }

// appendFindable adds those postings of one part that are of findable memories.
func (r *Reader) appendFindable(postings []Posting, part int, found []segment.Posting) []Posting {
	if len(found) == 0 {
		return postings
	}
	first, set := docOf(part, 0), r.sets[r.parts[part].set]
	lengths, places := set.lengths[first-r.parts[part].base:], set.threads().places[first-r.parts[part].base:]
	postings = slices.Grow(postings, len(found))
	for _, posting := range found {
		if i := posting.Doc(); lengths[i] > 0 {
			postings = append(postings, Posting{first + Doc(i), lengths[i] - 1, uint8(posting.Count()), places[i]})
		}
	}
	return postings
}

// Phrase returns the memories that have the terms one after the other.
func (r *Reader) Phrase(terms []string) (postings []Posting) {
	if len(terms) == 1 {
		return r.Term(terms[0])
	}
	clues, phrase := text.Clues(terms), text.SequenceOf(terms)
	var shared []segment.Posting
	for p, reader := range r.readers {
		shared = append(shared[:0], reader.Postings(clues[0])...)
		for i := 1; i < len(clues) && len(shared) > 0; i++ {
			shared = intersect(shared, reader.Postings(clues[i]))
		}
		postings = r.appendFindable(postings, p, shared)
	}
	for i, p := range postings {
		postings[i].Count = uint8(min(r.Sequence(p.Doc).Count(phrase), math.MaxUint8))
	}
	return slices.DeleteFunc(postings, func(p Posting) bool { return p.Count == 0 })
}

// intersect keeps those of a whose documents are in b.
func intersect(a, b []segment.Posting) []segment.Posting {
	kept := a[:0]
	for _, p := range a {
		for len(b) > 0 && b[0].Doc() < p.Doc() {
			b = b[1:]
		}
		if len(b) > 0 && b[0].Doc() == p.Doc() {
			kept = append(kept, p)
		}
	}
	return kept
}

// Completions returns the stems of at most limit words that begin with prefix,
// the shortest words first.
func (r *Reader) Completions(a *text.Analyzer, prefix string, limit int) []string {
	var terms []string
	for _, reader := range r.readers {
		terms = reader.WithPrefix(terms, prefix)
	}
	return r.stemsOf(a, terms, limit)
}

// Corrections returns the stems of at most limit words one edit away from word.
func (r *Reader) Corrections(a *text.Analyzer, word string, limit int) []string {
	var terms []string
	for _, reader := range r.readers {
		terms = reader.OneEditFrom(terms, word)
	}
	return r.stemsOf(a, terms, limit)
}

// stemsOf passes over the terms that only outdated documents have, so that its
// result does not depend on the history of the index.
func (r *Reader) stemsOf(a *text.Analyzer, terms []string, limit int) (stems []string) {
	slices.SortFunc(terms, stemsThenShortest)
	for _, term := range slices.Compact(terms) {
		if len(stems) == limit {
			break
		}
		stem := term
		if word, isForm := segment.CutForm(term); isForm {
			stem = a.Stem(word)
		}
		if !text.IsStop(stem) && !slices.Contains(stems, stem) && len(r.Term(term)) > 0 {
			stems = append(stems, stem)
		}
	}
	return stems
}

func stemsThenShortest(a, b string) int {
	_, aIsForm := segment.CutForm(a)
	_, bIsForm := segment.CutForm(b)
	switch {
	case aIsForm == bIsForm:
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	case aIsForm:
		return 1
	}
	return -1
}
