package index

import (
	"slices"

	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/memex"
)

// Result is the answer to a Query.
type Result struct {
	// Hits are the most relevant live memories: reviewed ones first, then the
	// others, then deprecated ones, and by score within those tiers. Last come
	// those that match only through their neighbours in a transcript.
	Hits []Hit

	matched [][]string
}

// Highlights returns the parts of content that the search matched, in order.
func (r Result) Highlights(content string) []Span {
	var analyzer text.Analyzer
	terms, tokens := analyzer.Terms(content), analyzer.Tokens(content)
	words := slices.DeleteFunc(slices.Clone(tokens), func(t text.Token) bool { return !t.Positional() })
	beginning := map[string][][]string{}
	for _, phrase := range r.matched {
		beginning[phrase[0]] = append(beginning[phrase[0]], phrase)
	}
	var spans []Span
	for _, t := range tokens {
		for _, phrase := range beginning[t.Term] {
			if end := t.First + len(phrase); len(phrase) == 1 {
				spans = append(spans, Span{t.Start, t.End})
			} else if end <= len(terms) && slices.Equal(terms[t.First:end], phrase) {
				spans = append(spans, Span{t.Start, words[end-1].End})
			}
		}
	}
	return union(spans)
}

func union(spans []Span) (merged []Span) {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// Hit is a memory that a search found.
type Hit struct {
	Entry
	// Score is the sum of the points of Reasons. It compares only within a Result.
	Score   float64
	Reasons []Reason
	// Confidence says how likely the memory is to answer the query, read as a question.
	Confidence Confidence
	// Covered is the share of the query's words that the memory has, by their weight.
	Covered float64
	// Replaces is set if the words were found in a memory that this one superseded.
	Replaces memex.ID
	// File is what reading the memory's file would give, or nil if the index cannot tell.
	File *memex.File
}

// Reason is one share of a score.
type Reason struct {
	// Kind is word, stem, identifier, phrase, synonym, related, prefix, typo,
	// fragment, neighbour, date, nearness, opening, breadth, subject, file,
	// meaning or salience. More may be added.
	Kind string `json:"kind"`
	// Query is the part of the query that earned the points, if one did.
	Query string `json:"query,omitempty"`
	// Match is the term that stood for it in the memory.
	Match  string  `json:"match,omitempty"`
	Points float64 `json:"points"`
}

// Span is a range of bytes in a text.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}
