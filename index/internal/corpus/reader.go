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
	readers []segment.Reader
	stems   map[string][]Posting
	// found is a buffer, with an item for each reader.
	found [][]segment.Posting
}

// Reader returns a new reader of c.
func (c *Corpus) Reader() *Reader {
	r := &Reader{Corpus: c, readers: make([]segment.Reader, len(c.parts)), stems: map[string][]Posting{}}
	r.found = make([][]segment.Posting, len(c.parts))
	for i, part := range c.parts {
		r.readers[i] = part.Reader()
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
	postings, ok := r.stems[term]
	if !ok {
		postings = r.postings(segment.Stems, term)
		r.stems[term] = postings
	}
	return postings
}

// Form returns the memories that have a word just so, if that is not its stem.
func (r *Reader) Form(form string) []Posting { return r.postings(segment.Forms, form) }

func (r *Reader) postings(f segment.Field, term string) []Posting {
	most := 0
	for p, reader := range r.readers {
		r.found[p] = reader.Postings(f, term)
		most += len(r.found[p])
	}
	postings := make([]Posting, 0, most)
	for p, found := range r.found {
		postings = r.appendFindable(postings, p, found)
	}
	return postings
}

// appendFindable adds those postings of one part that are of findable memories.
func (r *Reader) appendFindable(postings []Posting, part int, found []segment.Posting) []Posting {
	if len(found) == 0 {
		return postings
	}
	first, set := docOf(part, 0), r.sets[r.parts[part].set]
	lengths, places := set.lengths[first-r.parts[part].base:], set.threads().places[first-r.parts[part].base:]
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
		shared = append(shared[:0], reader.Postings(segment.Stems, clues[0])...)
		for i := 1; i < len(clues) && len(shared) > 0; i++ {
			shared = intersect(shared, reader.Postings(segment.Stems, clues[i]))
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
	return r.stemsOf(a, limit, func(reader segment.Reader, words []string, f segment.Field) []string {
		return reader.WithPrefix(words, f, prefix)
	})
}

// Corrections returns the stems of at most limit words one edit away from word.
func (r *Reader) Corrections(a *text.Analyzer, word string, limit int) []string {
	return r.stemsOf(a, limit, func(reader segment.Reader, words []string, f segment.Field) []string {
		return reader.OneEditFrom(words, f, word)
	})
}

// stemsOf passes over the words that only outdated documents have, so that its
// result does not depend on the history of the index.
func (r *Reader) stemsOf(a *text.Analyzer, limit int, find func(segment.Reader, []string, segment.Field) []string) []string {
	var stems []string
	for _, f := range [...]segment.Field{segment.Stems, segment.Forms} {
		var words []string
		for _, reader := range r.readers {
			words = find(reader, words, f)
		}
		slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
		for _, word := range slices.Compact(words) {
			stem := word
			if f == segment.Forms {
				stem = a.Stem(word)
			}
			if len(stems) == limit {
				break
			}
			if !text.IsStop(stem) && !slices.Contains(stems, stem) && len(r.Term(stem)) > 0 && (f == segment.Stems || len(r.Form(word)) > 0) {
				stems = append(stems, stem)
			}
		}
	}
	return stems
}
