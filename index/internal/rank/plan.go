// Package rank scores the memories of a corpus against a query.
//
// Each word of the query becomes a clause: the ways in which a memory may have
// that word, from the word itself down to a related one. A memory earns, for
// each clause, the BM25 score of the best way that it has.
package rank

import (
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/period"
	"github.com/open-memex/open-memex/index/internal/text"
)

// Request is a query, and what it takes to read it.
type Request struct {
	Text             string
	AllWords, Prefix bool
	Synonyms         [][]string
	Now              time.Time
	// Files has, for each file that is to be favoured, the memories about it.
	Files [][]About
	// Closeness is index.Query's, by the hash of a text.
	Closeness func(text uint64) (float32, bool)
}

// Kind names a reason for points.
type Kind string

// The kinds. A Fragment adds to a memory that matches otherwise, but makes no hit.
const (
	Word       Kind = "word"
	Stem       Kind = "stem"
	Identifier Kind = "identifier"
	Phrase     Kind = "phrase"
	Synonym    Kind = "synonym"
	Related    Kind = "related"
	Prefix     Kind = "prefix"
	Typo       Kind = "typo"
	Fragment   Kind = "fragment"
	Neighbour  Kind = "neighbour"
	Date       Kind = "date"
	Nearness   Kind = "nearness"
	Breadth    Kind = "breadth"
	Opening    Kind = "opening"
	Subject    Kind = "subject"
	File       Kind = "file"
	Meaning    Kind = "meaning"
)

// clause is one word of the query, however often the query repeats it.
type clause struct {
	token text.Token
	// typed is the word as the query has it.
	typed  string
	weight float32
	ways   []way
	// quoted clauses match only through their phrase; dated ones name the period.
	quoted, dated bool
	// rarity is the clause's IDF.
	rarity float32
}

func (c *clause) isChar() bool { return c.token.Kind == text.Char }

// way is one way to have a word.
type way struct {
	kind     Kind
	terms    []string
	weight   float32
	postings []corpus.Posting
	// sameAs, if set, is how many memories have the word in any form.
	sameAs int
	// worth is the points for one occurrence in a text of average length.
	worth float32
}

// plan is a query, read against one corpus.
type plan struct {
	Request
	*scratch
	reader *corpus.Reader
	// tokens are all of the query's. terms and at have an item for each
	// position; at is nil where the word is only grammar.
	tokens  []text.Token
	terms   []string
	at      []*clause
	clauses []*clause
	period  *period.Period
}

func newPlan(c *corpus.Corpus, req Request) *plan {
	p := &plan{Request: req, scratch: takeScratch(c), reader: c.Reader()}
	p.tokens = slices.Clone(p.analyzer.Tokens(req.Text))
	var words []text.Token
	for _, t := range p.tokens {
		if t.Positional() {
			words, p.terms = append(words, t), append(p.terms, t.Term)
		}
	}
	p.at = make([]*clause, len(words))
	phrases := p.phrases(words)
	p.makeClauses(words, phrases)
	for _, ph := range phrases {
		p.offer(ph.first, ph.last, way{kind: Phrase, terms: p.terms[ph.first : ph.last+1], weight: phraseWeight, postings: ph.postings})
	}
	p.expand()
	return p
}

// phrase is the positions between two quotes.
type phrase struct {
	first, last int
	postings    []corpus.Posting
}

// phrases returns the quoted parts of the query. One that no memory has is read
// as loose words, unless the user plainly wants nothing else: people quote
// titles and error messages from memory.
func (p *plan) phrases(words []text.Token) []phrase {
	var phrases []phrase
	quoted, open := 0, -1
	for i, r := range p.Text {
		if !strings.ContainsRune(`"“”「」`, r) {
			continue
		}
		next, _ := slices.BinarySearchFunc(words, i, func(t text.Token, offset int) int { return t.Start - offset })
		if open < 0 {
			open = next
			continue
		}
		if next > open {
			phrases = append(phrases, phrase{open, next - 1, p.reader.Phrase(p.terms[open:next])})
			quoted += next - open
		}
		open = -1
	}
	if quoted == len(words) || p.AllWords {
		return phrases
	}
	return slices.DeleteFunc(phrases, func(ph phrase) bool { return len(ph.postings) == 0 })
}

func (p *plan) makeClauses(words []text.Token, phrases []phrase) {
	if found, ok := period.Find(p.Text, p.Now); ok {
		p.period = &found
	}
	grammar := p.grammar(words)
	quoted := make([]bool, len(words))
	for _, ph := range phrases {
		onlyGrammar := !slices.Contains(grammar[ph.first:ph.last+1], false)
		for i := ph.first; i <= ph.last; i++ {
			quoted[i], grammar[i] = true, grammar[i] && !onlyGrammar
		}
	}
	if !slices.Contains(grammar, false) {
		clear(grammar)
	}
	known := map[string]*clause{}
	for i, t := range words {
		if grammar[i] {
			continue
		}
		c := known[t.Term]
		if c == nil {
			c = &clause{token: t, typed: p.Text[t.Start:t.End], weight: 1, quoted: true}
			c.dated = p.period != nil && p.period.Start <= t.Start && t.End <= p.period.End && !quoted[i]
			switch {
			case t.Kind == text.Char:
				c.weight = charWeight
			case t.Usage() == text.Light:
				c.weight = lightWeight
			case t.Usage() == text.Common:
				c.weight = commonWeight
			}
			known[t.Term], p.clauses = c, append(p.clauses, c)
		}
		p.at[i], c.quoted = c, c.quoted && quoted[i]
	}
}

// grammar reports, for each position, whether its word says nothing by itself.
func (p *plan) grammar(words []text.Token) []bool {
	grammar := make([]bool, len(words))
	shouted := p.Text == strings.ToUpper(p.Text)
	for i := 0; i < len(words); i++ {
		switch t := words[i]; t.Kind {
		case text.Stop:
			typed := p.Text[t.Start:t.End]
			acronym := len(typed) == 2 && !shouted && (typed == "IT" || typed == "US")
			grammar[i] = !acronym && !p.beingTyped(t)
		case text.Char:
			n := min(text.GrammarChars(p.Text[t.Start:]), len(words)-i)
			for j := range n {
				grammar[i+j] = true
			}
			i += max(0, n-1)
		}
	}
	return grammar
}

func (p *plan) beingTyped(t text.Token) bool { return p.Prefix && t.End == len(p.Text) }

// offer gives w to the clauses of a range of positions.
func (p *plan) offer(first, last int, w way) {
	if len(w.postings) == 0 {
		return
	}
	for _, c := range p.at[first : last+1] {
		if c != nil && (!c.quoted || w.kind == Phrase) {
			c.add(w)
		}
	}
}

// add keeps the better of two ways to the same terms.
func (c *clause) add(w way) {
	i := slices.IndexFunc(c.ways, func(known way) bool { return known.sameAs == w.sameAs && slices.Equal(known.terms, w.terms) })
	switch {
	case i < 0:
		c.ways = append(c.ways, w)
	case c.ways[i].weight < w.weight:
		c.ways[i] = w
	}
}
