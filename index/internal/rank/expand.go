package rank

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/open-memex/open-memex/index/internal/text"
	"github.com/open-memex/open-memex/index/internal/thesaurus"
)

const (
	// mostGuessed is the number of words past which a query is a pasted text,
	// whose words need no help and would take long to guess at.
	mostGuessed = 48
	// mostCompletions bounds the words that one prefix or typo stands for.
	mostCompletions = 12
	leastPrefix     = 4
	leastStart      = 6
	leastTypo       = 4
)

// expand gives each clause its ways.
func (p *plan) expand() {
	for _, t := range p.tokens {
		p.literally(t)
	}
	declared := thesaurus.Declare(&p.analyzer, p.Synonyms)
	for i := range p.terms {
		for _, s := range declared {
			if n := len(s.From); i+n <= len(p.terms) && slices.Equal(p.terms[i:i+n], s.From) {
				p.offerSynonym(i, i+n-1, s)
			}
		}
	}
	if len(slices.DeleteFunc(slices.Clone(p.at), func(c *clause) bool { return c == nil })) > mostGuessed || len(p.at) > 4*mostGuessed {
		return
	}
	understood := p.builtInSynonyms(declared)
	for i, c := range p.at {
		if c == nil || c.quoted || c.token.Kind == text.Char {
			continue
		}
		p.joinWithNext(i)
		if c.token.First == i {
			p.guess(c, understood[i])
		}
	}
	if last := len(p.tokens) - 1; last >= 0 && p.beingTyped(p.tokens[last]) {
		t := p.tokens[last]
		p.offerTerms(t.First, t.Last, Prefix, typedWeight, p.reader.Completions(&p.analyzer, t.Form, 4*mostCompletions))
	}
}

func (p *plan) way(kind Kind, weight float32, terms ...string) way {
	return way{kind: kind, terms: terms, weight: weight, postings: p.reader.Phrase(terms)}
}

func (p *plan) offerTerms(first, last int, kind Kind, weight float32, terms []string) {
	for _, term := range terms {
		p.offer(first, last, p.way(kind, weight, term))
	}
}

// literally offers a token of the query as it stands.
func (p *plan) literally(t text.Token) {
	c := p.at[t.First]
	switch {
	case t.Kind == text.Joined && p.isChar(t.First):
		p.offer(t.First, t.Last, p.way(Word, 1, t.Term))
	case t.Kind == text.Joined:
		p.offer(t.First, t.Last, p.way(Identifier, identifierWeight, t.Term))
		p.offer(t.First, t.Last, p.way(Identifier, (1+identifierWeight)/2, p.terms[t.First:t.Last+1]...))
		parts := slices.DeleteFunc(slices.Clone(p.at[t.First:t.Last+1]), func(c *clause) bool { return c == nil })
		for _, part := range parts {
			if len(parts) > 1 {
				part.weight = min(part.weight, partWeight)
			}
		}
	case c == nil:
	case t.Kind == text.Piece && t.Term[0] == '.':
		p.offer(t.First, t.Last, p.way(Identifier, identifierWeight, t.Term))
	case t.Kind == text.Piece && c.token.Form == "v"+t.Form:
		p.offer(t.First, t.Last, p.way(Word, 1, t.Term))
	case t.Kind == text.Piece:
		p.offer(t.First, t.Last, p.way(Fragment, fragmentWeight, t.Term))
		if rest, ok := strings.CutPrefix(c.token.Form, t.Form); ok && rest != "" {
			p.offer(t.First, t.Last, p.way(Synonym, joinedWeight, t.Term, p.analyzer.Stem(rest))) // postgres15, as two words
		}
	case t.Kind == text.Char && (p.isWordChar(t.First-1) || p.isWordChar(t.First+1)):
		p.offer(t.First, t.Last, p.way(Fragment, loneCharWeight, t.Term))
	case t.Term == t.Form:
		p.offer(t.First, t.Last, p.way(Word, 1, t.Term))
	case c.token.First == t.First:
		stem := p.way(Stem, 1, t.Term)
		p.offer(t.First, t.Last, stem)
		p.offer(t.First, t.Last, way{kind: Word, terms: stem.terms, weight: exactWeight, postings: p.reader.Form(t.Form), sameAs: len(stem.postings)})
	}
}

func (p *plan) isChar(i int) bool { return i >= 0 && i < len(p.terms) && text.IsChar(p.terms[i]) }

func (p *plan) isWordChar(i int) bool { return p.isChar(i) && p.at[i] != nil }

// builtInSynonyms offers them, and reports which positions the thesaurus knows.
func (p *plan) builtInSynonyms(declared []thesaurus.Synonym) []bool {
	understood := make([]bool, len(p.terms))
	offer := func(first, last int, s thesaurus.Synonym) {
		p.offerSynonym(first, last, s)
		for i := first; i <= last; i++ {
			understood[i] = true
		}
	}
	for _, t := range p.tokens {
		switch {
		case t.Positional():
			for _, s := range thesaurus.Lookup(&p.analyzer, p.terms[t.First:]) {
				offer(t.First, t.First+len(s.From)-1, s)
			}
		case t.Kind == text.Joined && !p.isChar(t.First), t.Kind == text.Piece && t.Term[0] == '.':
			for _, s := range slices.Concat(thesaurus.Lookup(&p.analyzer, []string{t.Term}), declared) {
				if slices.Equal(s.From, []string{t.Term}) {
					offer(t.First, t.Last, s)
				}
			}
		}
	}
	return understood
}

func (p *plan) offerSynonym(first, last int, s thesaurus.Synonym) {
	if !slices.ContainsFunc(p.at[first:last+1], func(c *clause) bool { return c != nil }) {
		return
	}
	kind := Related
	if s.Closeness <= thesaurus.Same {
		kind = Synonym
	}
	weight := [...]float32{
		thesaurus.Declared: declaredWeight, thesaurus.Same: sameWeight, thesaurus.Instance: instanceWeight,
		thesaurus.Related: relatedWeight, thesaurus.General: generalWeight,
	}[s.Closeness]
	p.offer(first, last, p.way(kind, weight, s.To...))
	if len(s.To) > 1 && s.Closeness == thesaurus.Declared && !text.IsChar(s.To[0]) {
		p.offer(first, last, p.way(kind, weight, strings.Join(s.To, ""))) // PayCore, also as paycore
	}
}

// joinWithNext lets "time out" find "timeout".
func (p *plan) joinWithNext(i int) {
	c := p.at[i]
	next := slices.IndexFunc(p.tokens, func(t text.Token) bool { return t.First == i+1 && t.Positional() })
	if next < 0 || c.token.First != i || len(c.token.Form)+len(p.tokens[next].Form) < 5 {
		return
	}
	if joined := p.analyzer.Stem(c.token.Form + p.tokens[next].Form); joined != c.token.Term {
		p.offer(i, i+1, p.way(Synonym, joinedWeight, joined))
	}
}

// guess offers the words that c's word begins, and, if nothing else has
// matched, those that it may be a slip for.
func (p *plan) guess(c *clause, understood bool) {
	form, i := c.token.Form, c.token.First
	if c.token.Kind == text.Stop || c.token.Usage() == text.Light || c.dated {
		return
	}
	if len(form) >= leastPrefix {
		p.offerTerms(i, i, Prefix, prefixWeight, p.reader.Completions(&p.analyzer, form, mostCompletions))
	}
	if len(c.ways) > 0 && (understood || c.ways[0].weight >= joinedWeight) || len(form) < leastTypo || strings.ContainsAny(form, "0123456789") {
		return
	}
	for cut := 2; cut <= len(form)-2; cut++ {
		if !text.IsStop(form[:cut]) {
			p.offer(i, i, p.way(Synonym, joinedWeight, p.analyzer.Stem(form[:cut]), p.analyzer.Stem(form[cut:])))
		}
	}
	if !understood && len(c.ways) == 0 && c.token.Usage() == text.Specific {
		p.offerTerms(i, i, Typo, typoWeight, p.reader.Corrections(&p.analyzer, form, mostCompletions))
	}
	// A long word is still known by its start when its end is wrong.
	if start := len(form) * 3 / 4; len(c.ways) == 0 && !understood && start >= leastStart && utf8.RuneStart(form[start]) {
		p.offerTerms(i, i, Fragment, fragmentWeight, p.reader.Completions(&p.analyzer, form[:start], mostCompletions))
	}
}
